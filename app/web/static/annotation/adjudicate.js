// An adjudicator's page: both annotators' spans and the gold standard side by side, and the pair of spans to settle.

import { change } from "./undoing.js";
import { agreedEntries, pairs, entriesFor, goldKeys, keptSpan, noteOf, openAgreements, rulingOn, SIDES, spanOf } from "./rulings.js";
import { describe, drawEditor } from "./editor.js";
import { button, byId, changed, element, goTo, onChange, onKey, RATINGS, redraw, sheet, view } from "./sheet.js";
import { select } from "./selecting.js";
import { areDuplicates, openSpan, placeOf, quoted, wordsOf } from "./spans.js";
import { startSteps } from "./steps.js";
import { drawLine } from "./text.js";

const unsettled = () => pairs.filter((pair) => !rulingOn(pair));
const isAt = (article, line) => (place) => place.article === article && place.line === line;
const rows = new Map();
let current = null;
let revealed = null;

function showPair(pair) {
  current = pair ?? null;
  goTo(pair ? spanOf(pair).article : RATINGS);
}

function moveOn() {
  showPair(unsettled().find((each) => pairs.indexOf(each) >= pairs.indexOf(current)) ?? unsettled()[0]);
}

function rule(pair, ruling, then) {
  const to = entriesFor([[pair, ruling]]);
  if (rulingOn(pair) !== ruling) change(to, `the ruling on ${quoted(spanOf(pair))}`, { reveal: () => showPair(pair), then });
  else then();
}

function drawText(article) {
  const heads = [...sheet.annotators, "Gold standard"].map((name) => element("strong", {}, name));
  return [element("div", { class: "row heads" }, heads), sheet.articles[article].map((_, line) => drawRow(article, line))];
}

// A sentence that neither marked is shown once, and can be marked all the same.
function drawRow(article, line) {
  const here = pairs.filter((pair) => isAt(article, line)(spanOf(pair)));
  const theirs = SIDES.map((_, side) => drawLine(article, line, here.map((pair) => pair.sides[side])));
  const suggested = sheet.suggestions.filter(isAt(article, line)).map((suggestion) =>
    button(`Suggested: ${suggestion.label}`, null, () => select(placeOf(suggestion)), { class: "suggestion" }));
  const onclick = ({ target }) => {
    if (target.closest(".line:not(.own)")) showPair(here[(here.indexOf(current) + 1) % here.length]);
  };
  const gold = element("div", { class: "gold" }, drawLine(article, line), suggested);
  const row = element("div", { class: line ? "row" : "row title", onclick }, here.length && theirs, gold);
  here.forEach((pair) => rows.set(pair, row));
  return row;
}

// The annotators' spans, and beside them any gold span that has been edited since it was kept.
function comparison(pair) {
  const { sides } = pair;
  const labelsOf = (span) => span && { Words: wordsOf(span), ...describe(span), Notes: span.notes };
  const isEdited = (span, side) => JSON.stringify(labelsOf(span)) !== JSON.stringify(labelsOf(keptSpan(pair, side)));
  const edited = goldKeys(pair).map((key) => sheet.spans[key]).filter((span, side) => span && isEdited(span, side));
  const described = [...sides, ...edited].map(labelsOf);
  const heads = [...sheet.annotators, ...edited.map(() => "Gold, as edited")];
  const names = Object.keys(described.find(Boolean)).filter((name) => described.some((labels) => labels?.[name]));
  const row = (name) => {
    const values = described.map((labels) => labels?.[name] ?? (name === "Words" ? "Not marked" : ""));
    const differs = sides.every(Boolean) && values[0] !== values[1] && name !== "Notes";
    const cells = values.map((value) => element("td", {}, element("div", {}, value)));
    return element("tr", { class: differs && "differs" }, element("th", { class: "faint" }, name), cells);
  };
  const head = element("tr", {}, element("td", {}), heads.map((name) => element("th", {}, name)));
  return element("table", {}, head, names.map(row));
}

function rulingButtons(pair) {
  const options = [
    ...SIDES.map((side, at) => pair.sides[at] && [side, `${sheet.annotators[at]}’s`, `${at + 1}`]),
    pair.sides.every(Boolean) && !areDuplicates(...pair.sides) && ["both", "Both", "b"],
    ["neither", "Neither", "x"],
  ];
  const buttons = options.filter(Boolean).map(([ruling, label, key]) =>
    button(label, key, () => rule(pair, ruling, moveOn), { "aria-pressed": `${rulingOn(pair) === ruling}` }));
  return element("footer", { class: "choices" }, "Keep", buttons, button("Keep and edit", "e", () => keepAndEdit(pair)));
}

function keepAndEdit(pair) {
  const kept = () => goldKeys(pair).find((key) => sheet.spans[key]);
  if (kept()) openSpan(kept());
  else rule(pair, SIDES[pair.sides.findIndex(Boolean)], () => openSpan(kept()));
}

function drawPair() {
  const inArticle = pairs.filter((pair) => spanOf(pair).article === view.step);
  if (!inArticle.includes(current)) current = inArticle.find((pair) => !rulingOn(pair)) ?? inArticle[0] ?? null;
  const isShown = current && !view.editing;
  byId("pair").hidden = !isShown;
  redraw(byId("pair"), isShown && [heading(current), comparison(current), !sheet.is_finished && rulingButtons(current)]);
  for (const [pair, row] of rows) {
    row.classList.toggle("open", unsettled().some((each) => rows.get(each) === row));
    row.classList.toggle("current", row === rows.get(current));
    if (pair === current && revealed !== row) (revealed = row).scrollIntoView({ block: "center" });
  }
}

function heading(pair) {
  const kind = pair.is_agreed ? "They agree" : pair.sides.every(Boolean) ? "They differ" : "Only one marked this";
  const place = `${pairs.indexOf(pair) + 1} of ${pairs.length}, ${unsettled().length} left`;
  const move = (label, key, step) => button(label, key, () => moveBy(step), { class: "quiet" });
  return element("div", { class: "bar" }, element("strong", {}, kind), element("span", { class: "faint grow" }, place), move("Back", "k", -1), move("Next", "j", 1));
}

function moveBy(step) {
  showPair(pairs.at((pairs.indexOf(current) + step) % pairs.length));
}

function drawAgreements() {
  const { spans, questions } = openAgreements();
  const count = spans.length + questions.length;
  const counted = `${count} ${count === 1 ? "agreement" : "agreements"}`;
  const accept = () => change(agreedEntries(), `the acceptance of ${counted}`, { then: moveOn });
  redraw(byId("agreements"), count && button(`Accept ${counted}`, "y", accept, { class: "primary" }));
}

const badge = (article) => {
  const left = unsettled().filter((pair) => spanOf(pair).article === article).length;
  return left ? `${left} left` : "✓";
};

function theirNotes(number) {
  const notes = sheet.their_answers.map((answers, side) => answers[number] && `${sheet.annotators[side]}: ${noteOf(side, answers[number])}`);
  return notes.filter(Boolean);
}

view.step = unsettled().length ? spanOf(unsettled()[0]).article : 0;
startSteps({ drawText, badge, theirNotes });
onKey((key) => view.step !== RATINGS && (key === "j" || key === "k") && moveBy(key === "j" ? 1 : -1));
onChange(() => {
  drawPair();
  drawEditor(!current && element("p", { class: "faint" }, "Neither marked anything in this article."));
  if (!sheet.is_finished) drawAgreements();
});
changed();
