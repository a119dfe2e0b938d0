// Selects whole words of one sentence, by mouse or keys. While a span is open, moving an end changes the span.

import { byId, changed, onKey, RATINGS, sheet, view } from "./sheet.js";
import { editSpan, inReadingOrder, openSpan, spansInOrder } from "./spans.js";
import { covers, wordsIn } from "./text.js";

const LEAST_DRAG_PX = 5;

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

// The word nearest to the pointer, in the nearest row of text, as its index in `words`. `side` is -1 if the pointer is
// before that word, 1 if it is after it, and 0 if it is on it.
function nearestWord(words, { clientX: x, clientY: y }) {
  const boxes = words.flatMap(({ word }, index) => [...word.getClientRects()].map((box) => ({ index, box })));
  const nearest = (some, distance) => some.reduce((best, each) => (distance(each.box) < distance(best.box) ? each : best));
  const middle = ({ top, bottom }) => (top + bottom) / 2;
  const row = middle(nearest(boxes, (box) => Math.abs(y - middle(box))).box);
  const inRow = boxes.filter(({ box }) => box.top <= row && row <= box.bottom);
  const { index, box } = nearest(inRow, ({ left, right }) => Math.max(left - x, x - right, 0));
  return { index, side: (x > box.right) - (x < box.left) };
}

// The words that a drag has passed over, as far as they are in the sentence where it began.
function draggedOver(words, from, to) {
  const [start, end] = [from, to].map(({ index, side }) => index + side / 2);
  const ends = start <= end ? [Math.ceil(start), Math.floor(end)] : [Math.floor(start), Math.ceil(end)];
  const hasWords = (ends[1] - ends[0]) * (end - start) >= 0 && start !== end;
  const [anchor, { line, first }] = (hasWords ? ends : [from.index, from.index]).map((index) => words[index].place);
  const reached = line === anchor.line ? first : line > anchor.line ? lastWord(anchor.line) : 0;
  return { ...anchor, first: Math.min(anchor.first, reached), last: Math.max(anchor.first, reached) };
}

let drag = null;

byId("article").addEventListener("mousedown", (event) => {
  const article = event.currentTarget;
  const isOnScrollbar = event.target === article && event.offsetX >= article.clientWidth;
  if (event.button !== 0 || isOnScrollbar || event.target.closest("button, .heads, .line:not(.own)")) return;
  event.preventDefault();
  document.activeElement.blur();
  const words = wordsIn(article);
  const from = nearestWord(words, event);
  const { place } = words[from.index];
  view.isDragging = true;
  if (event.shiftKey && view.selection?.line === place.line) {
    const { first, last } = view.selection;
    reshape(place.first < (first + last) / 2 ? { first: place.first } : { last: place.first });
  } else if (event.detail > 1) {
    select(event.detail === 2 ? place : sentence(place.line));
  } else {
    drag = { words, from, x: event.clientX, y: event.clientY, selected: null };
  }
});

addEventListener("mousemove", (event) => {
  if (!drag?.words[0].word.isConnected) return;
  if (!drag.selected && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < LEAST_DRAG_PX) return;
  const selected = draggedOver(drag.words, drag.from, nearestWord(drag.words, event));
  if (!drag.selected || inReadingOrder(selected, drag.selected)) select((drag.selected = selected));
});

addEventListener("mouseup", () => {
  if (drag && !drag.selected && drag.words[0].word.isConnected) clickOn(drag.words[drag.from.index].place);
  drag = null;
  view.isDragging = false;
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
