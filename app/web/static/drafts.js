// Keeps what is typed in an element with data-draft, a field or a group of fields, until it is saved.

import { browserStorage } from "./storage.js";

const FIELDS = "input, select";

const keyOf = (element) => `draft/${element.dataset.draft}`;
const draftsIn = (container) => [...container.querySelectorAll("[data-draft]")];
const fieldsOf = (element) => (element.matches(FIELDS) ? [element] : [...element.querySelectorAll(FIELDS)]);
const valueName = (field) => (field.type === "checkbox" ? "checked" : "value");
const valuesOf = (element) => fieldsOf(element).map((field) => field[valueName(field)]);

export function keepDraft(element) {
  if (element.matches("input") && element.value === element.defaultValue) browserStorage.delete(keyOf(element));
  else browserStorage.set(keyOf(element), valuesOf(element));
}

export const keptDrafts = (container) => draftsIn(container).filter((element) => browserStorage.get(keyOf(element)));

// `addRow` lengthens a group that had more rows when it was typed in.
export function restoreDrafts(container, addRow) {
  for (const element of keptDrafts(container)) {
    const values = browserStorage.get(keyOf(element));
    while (addRow && fieldsOf(element).length < values.length) addRow(element);
    const before = JSON.stringify(valuesOf(element));
    fieldsOf(element).forEach((field, at) => (field[valueName(field)] = values[at] ?? (field.type === "checkbox" || "")));
    element.classList.toggle("restored", JSON.stringify(valuesOf(element)) !== before);
  }
}

// Returns a function that forgets the drafts as they are now, but none that has been typed in since.
export function draftsToForget(container) {
  const textOf = (key) => JSON.stringify(browserStorage.get(key));
  const kept = keptDrafts(container).map(keyOf).map((key) => [key, textOf(key)]);
  return () => kept.forEach(([key, text]) => textOf(key) === text && browserStorage.delete(key));
}

// On the window, so that a page's own script has finished changing the fields.
addEventListener("input", ({ target }) => {
  const element = target.closest("[data-draft]");
  if (element) keepDraft(element);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".discard")) return;
  draftsToForget(target.form)();
  location.reload();
});
