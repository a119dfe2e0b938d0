// Brings back a correction that was typed and not saved.

import { restoreDrafts } from "./drafts.js";

restoreDrafts(document);
