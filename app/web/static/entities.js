// Saves a leaning as soon as it is chosen.

import { send } from "./forms.js";

document.addEventListener("change", async ({ target }) => {
  if (target.name !== "leaning") return;
  const shown = target.form.elements.shown_leaning;
  const [saving, chosen] = [send(target.form), target.value];
  // A second choice may be made before this one is saved.
  shown.value = chosen;
  if (await saving) target.dataset.saved = chosen;
  else target.value = shown.value = target.dataset.saved;
});
