// Draws sentences word by word, and paints spans and the selection on them.

import { shortName } from "./guesses.js";
import { element, sheet, view } from "./sheet.js";

const lines = new WeakMap();

// `theirs` is another person's spans, which can be read but not selected. Without it the sheet's own are shown.
export function drawLine(article, line, theirs) {
  const words = sheet.articles[article][line].words;
  const parts = words.map((word) => [
    element("span", { class: "word" }, word.trimEnd()),
    word.endsWith(" ") && element("span", {}, " "),
  ]);
  const drawn = element("span", { class: theirs ? "line" : "line own" }, parts);
  lines.set(drawn, { article, line, parts, theirs });
  return drawn;
}

export function drawArticle(article) {
  const blocks = [];
  sheet.articles[article].forEach(({ opens_paragraph }, line) => {
    if (opens_paragraph) blocks.push(element(line ? "p" : "h2", {}));
    blocks.at(-1).append(drawLine(article, line), " ");
  });
  return blocks;
}

// The words in a container that can be selected, in reading order, each with its element and its place.
export function wordsIn(container) {
  return [...container.querySelectorAll(".line.own")].flatMap((drawn) => {
    const { article, line, parts } = lines.get(drawn);
    return parts.map(([word], at) => ({ word, place: { article, line, first: at, last: at } }));
  });
}

export const covers = (span, { article, line, first }) =>
  span.article === article && span.line === line && span.first <= first && first <= span.last;

export const tagOf = (span) => `${span.polarity === "positive" ? "+" : "−"}${shortName(span.target)}`;

export function paint(container) {
  for (const drawn of container.querySelectorAll(".line")) {
    const { article, line, parts, theirs } = lines.get(drawn);
    const isHere = (span) => span?.article === article && span.line === line;
    const spans = (theirs ?? Object.values(sheet.spans)).filter(isHere);
    const layers = spans.map((span) => [span.bias_type, span]);
    if (!theirs && isHere(view.selection)) layers.push([view.editing ? "editing" : "selected", view.selection]);
    const classes = (from, to) => layers.filter(([, { first, last }]) => first <= from && to <= last).map(([name]) => name);
    parts.forEach(([word, gap], at) => {
      word.className = ["word", ...classes(at, at), /^\[\w+\]/.test(word.textContent) ? "mask" : ""].join(" ");
      word.dataset.tag = spans.filter((span) => span.last === at).map(tagOf).join(" ");
      if (gap) gap.className = classes(at, at + 1).join(" ");
    });
  }
}
