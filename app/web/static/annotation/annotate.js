// An annotator's page: the article, the open span, and the list of their spans.

import { drawEditor } from "./editor.js";
import { button, byId, changed, element, onChange, onKey, RATINGS, redraw, sheet, view } from "./sheet.js";
import "./selecting.js";
import { problemOf, inReadingOrder, openSpan, spansInOrder, wordsOf } from "./spans.js";
import { startSteps } from "./steps.js";
import { drawArticle, tagOf } from "./text.js";

const spansIn = (article) => spansInOrder().filter(([, span]) => span.article === article);

function listed([key, span]) {
  const content = [
    element("span", { class: `grow ${span.bias_type}` }, wordsOf(span)),
    problemOf(span) && element("span", { class: "badge rejected" }, problemOf(span)),
    element("span", { class: "faint" }, tagOf(span)),
  ];
  return button(content, null, () => openSpan(key), { "aria-current": key === view.editing && "true" });
}

function hint() {
  const key = (name) => element("kbd", {}, name);
  const words = ["Drag over words, or select with ", key("↓"), " and ", key("→"), ". Then ", key("L"), " marks lexical bias and ", key("I"), " informational."];
  return element("p", { class: "faint" }, sheet.is_finished ? "Click a span to see its labels." : words);
}

function openNeighbour(step) {
  const spans = step > 0 ? spansIn(view.step) : spansIn(view.step).reverse();
  const next = view.editing
    ? spans[spans.findIndex(([key]) => key === view.editing) + 1]
    : spans.find(([, span]) => !view.selection || step * inReadingOrder(span, view.selection) >= 0);
  if (next ?? spans[0]) openSpan((next ?? spans[0])[0]);
}

startSteps({ drawText: drawArticle, badge: (article) => spansIn(article).length || "" });
onKey((key) => view.step !== RATINGS && (key === "j" || key === "k") && openNeighbour(key === "j" ? 1 : -1));
onChange(() => {
  const spans = spansIn(view.step);
  drawEditor(hint());
  byId("span-list").hidden = !spans.length;
  redraw(byId("span-list"), spans.map(listed));
});
changed();
