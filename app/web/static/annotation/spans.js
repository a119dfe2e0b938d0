// Marks, edits and removes the sheet's spans.

import { tell } from "../notices.js";
import { change } from "./undoing.js";
import { guessLabels } from "./guesses.js";
import { changed, randomKey, sheet, view } from "./sheet.js";

export const placeOf = ({ article, line, first, last }) => ({ article, line, first, last });
export const inReadingOrder = (a, b) => a.article - b.article || a.line - b.line || a.first - b.first || a.last - b.last;
export const spansInOrder = () => Object.entries(sheet.spans).sort(([, a], [, b]) => inReadingOrder(a, b));

const hasWordsAndType = (span, other) => !inReadingOrder(span, other) && span.bias_type === other.bias_type;
export const areDuplicates = (span, other) => hasWordsAndType(span, other) && span.target === other.target;

// What keeps a sheet with this span from being finished, if anything.
export function problemOf(span) {
  if (span.aim !== "direct" && !span.intermediary.trim()) return "needs an intermediary";
  return Object.values(sheet.spans).filter((other) => areDuplicates(span, other)).length > 1 && "is marked twice";
}

export function wordsOf({ article, line, first, last }) {
  return sheet.articles[article][line].words.slice(first, last + 1).join("").trim();
}

export function quoted(span) {
  const words = wordsOf(span);
  return `“${words.length > 60 ? `${words.slice(0, 60)}…` : words}”`;
}

export function openSpan(key) {
  const span = sheet.spans[key];
  Object.assign(view, { editing: span ? key : null }, span && { step: span.article, selection: placeOf(span) });
  changed();
}

export function markSelection(biasType) {
  const span = { ...view.selection, ...guessLabels(view.selection, biasType) };
  const [marked] = spansInOrder().find(([, other]) => hasWordsAndType(span, other)) ?? [];
  if (!marked) return replace(randomKey(), span, "the marking of");
  openSpan(marked);
  tell("These words are marked already, so that span is open.", "warning");
}

// The open span toward the first entity for which its words are not marked yet, if there is one.
export function forAnotherTarget() {
  const copies = sheet.entities.map((_, target) => ({ ...sheet.spans[view.editing], target, notes: "" }));
  return copies.find((copy) => !Object.values(sheet.spans).some((other) => areDuplicates(copy, other)));
}

export const copySpan = () => replace(randomKey(), forAnotherTarget(), "the copy of");
export const editSpan = (changes) => replace(view.editing, { ...sheet.spans[view.editing], ...changes }, "the edit of");
export const removeSpan = () => replace(view.editing, null, "the removal of");

// Without redrawing, which would move the caret.
export function typeInSpan(name, text) {
  const [key, span] = [view.editing, sheet.spans[view.editing]];
  const options = { field: `${key}/${name}`, reveal: () => openSpan(key) };
  change({ spans: { [key]: { ...span, [name]: text } } }, `the typing on ${quoted(span)}`, options);
}

function replace(key, span, what) {
  const place = placeOf(span ?? sheet.spans[key]);
  const reveal = () => {
    view.selection = place;
    openSpan(key);
  };
  change({ spans: { [key]: span } }, `${what} ${quoted(place)}`, { reveal, then: reveal });
}
