// Selects whole words of one sentence, by mouse or keys. While a span is open, moving an end changes the span.

import { byId, changed, onKey, RATINGS, sheet, view } from "./sheet.js";
import { editSpan, openSpan, spansInOrder } from "./spans.js";
import { covers, wordAt } from "./text.js";

const lines = () => sheet.articles[view.step];
const lastWord = (line) => lines()[line].words.length - 1;
const sentence = (line) => ({ article: view.step, line, first: 0, last: lastWord(line) });
const word = (line, at) => ({ article: view.step, line, first: at, last: at });

export function select(selection) {
  Object.assign(view, { selection, editing: null });
  changed();
}

function reshape(ends) {
  const place = { ...view.selection, ...ends };
  if (place.first < 0 || place.first > place.last || place.last > lastWord(place.line)) return;
  if (view.editing) editSpan(place);
  else select(place);
}

// Blank sentences, which an imported corpus may have, are passed over.
function neighbour(line, step) {
  for (let at = line + step; lines()[at]; at += step) if (lastWord(at) >= 0) return at;
  return null;
}

function moveSentence(step) {
  const line = neighbour(view.selection?.line ?? -step, step);
  if (line !== null) select(sentence(line));
}

function moveWord(step) {
  const { line, first, last } = view.selection;
  const isWhole = first === 0 && last === lastWord(line) && last > 0;
  const at = isWhole ? (step > 0 ? 0 : last) : step > 0 ? last + 1 : first - 1;
  if (at >= 0 && at <= lastWord(line)) return select(word(line, at));
  const next = neighbour(line, step);
  if (next !== null) select(word(next, step > 0 ? 0 : lastWord(next)));
}

onKey((key, { shiftKey }) => {
  if (view.step === RATINGS) return false;
  const down = { arrowdown: 1, arrowup: -1 }[key];
  const right = { arrowright: 1, arrowleft: -1 }[key];
  if (!view.selection) return Boolean(down || right) && moveSentence(1);
  if (down) moveSentence(down);
  else if (right && shiftKey) reshape({ last: view.selection.last + right });
  else if (right) moveWord(right);
  else if (key === "," || key === ".") reshape({ first: view.selection.first + (key === "." ? 1 : -1) });
  else if (key === "s") reshape(sentence(view.selection.line));
  else if (key === "escape") select(view.editing ? view.selection : null);
  else return false;
});

let drag = null;

byId("article").addEventListener("mousedown", (event) => {
  const place = event.button === 0 && wordAt(event.target);
  if (!place) return;
  event.preventDefault();
  document.activeElement.blur();
  if (event.shiftKey && view.selection?.line === place.line) {
    const { first, last } = view.selection;
    reshape(place.first < (first + last) / 2 ? { first: place.first } : { last: place.first });
  } else if (event.detail > 1) {
    select(event.detail === 2 ? place : sentence(place.line));
  } else {
    drag = { from: place, hasMoved: false };
  }
});

byId("article").addEventListener("mousemove", (event) => {
  const place = drag && wordAt(event.target);
  if (!place) return;
  const { line, first } = drag.from;
  const to = place.line === line ? place.first : place.line > line ? lastWord(line) : 0;
  drag.hasMoved ||= to !== first;
  if (drag.hasMoved) select({ ...drag.from, first: Math.min(first, to), last: Math.max(first, to) });
});

addEventListener("mouseup", () => {
  if (drag && !drag.hasMoved) clickOn(drag.from);
  drag = null;
});

// Opens the shortest span there, and on another click the next.
function clickOn(place) {
  const keys = spansInOrder()
    .filter(([, span]) => covers(span, place))
    .sort(([, a], [, b]) => a.last - a.first - (b.last - b.first))
    .map(([key]) => key);
  if (keys.length) openSpan(keys[(keys.indexOf(view.editing) + 1) % keys.length]);
  else select(place);
}
