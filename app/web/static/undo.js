// The Undo button. The server keeps the stack of what was saved; this adds the actions that were not,
// so that undoing one of those never reaches past it to an older decision.

import { tabStorage } from "./storage.js";

const form = document.querySelector("#undo");
const KEY = `refused/${form?.dataset.screen}`;
let lastSaved = { action_id: form?.elements.action_id.value, label: form?.dataset.label };

const refused = () => tabStorage.get(KEY) ?? [];
const lastRefused = () => refused().findLastIndex(({ after }) => after === lastSaved.action_id);

export function noteSaved(undo) {
  if (undo) lastSaved = undo;
  draw();
}

export function noteRefused({ subject, back }) {
  if (!form) return;
  tabStorage.set(KEY, [...refused(), { subject, back, after: lastSaved.action_id }]);
  draw();
}

// Takes the last action off the stack and returns it, if it is one that was not saved.
export function popRefused() {
  const [at, all] = [lastRefused(), refused()];
  if (at < 0) return null;
  tabStorage.set(KEY, all.toSpliced(at, 1));
  return all[at];
}

function draw() {
  if (!form) return;
  const unsaved = refused()[lastRefused()];
  const label = unsaved ? `what was not saved: ${unsaved.subject}` : lastSaved.label;
  const button = form.querySelector("button");
  form.elements.action_id.value = lastSaved.action_id;
  button.title = button.querySelector("span").textContent = label ? `Undo ${label}` : "Nothing to undo";
}

draw();
