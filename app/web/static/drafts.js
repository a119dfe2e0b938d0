// Keeps what is typed in an element with data-draft until it is saved. Only changes are kept, so a field that the
// person left alone always shows what is stored.

import { browserStorage } from "./storage.js";

const keyOf = (element) => `draft/${element.dataset.draft}`;

export const draftOf = (element) => browserStorage.get(keyOf(element));

export const draftsIn = (container) => [...container.querySelectorAll("[data-draft]")].filter((each) => draftOf(each) !== null);

export const initialValue = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value ?? field.options[0].value;

// A draft of null is forgotten.
export function keepDraft(element, draft) {
  if (draft === null) browserStorage.delete(keyOf(element));
  else browserStorage.set(keyOf(element), draft);
}

export function restoreDrafts(container) {
  for (const field of draftsIn(container).filter((each) => each.matches("input, select"))) {
    field.value = draftOf(field);
    field.classList.toggle("restored", field.value !== initialValue(field));
  }
}

// Returns a function that forgets the drafts as they are now, but none that has been typed in since.
export function draftsToForget(container) {
  const textOf = (element) => JSON.stringify(draftOf(element));
  const kept = draftsIn(container).map((element) => [element, textOf(element)]);
  return () => kept.forEach(([element, text]) => textOf(element) === text && keepDraft(element, null));
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.draft) keepDraft(target, target.value === initialValue(target) ? null : target.value);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".discard")) return;
  draftsToForget(target.form)();
  location.replace(target.closest("[data-back]")?.dataset.back ?? location.href);
});

restoreDrafts(document);
