// The steps of annotation and adjudication alike: each article, then the ratings of all three.

import { leaveFor, send } from "../forms.js";
import { tell } from "../notices.js";
import { change } from "./undoing.js";
import { button, byId, element, goTo, lockPage, onChange, onDrawn, onKey, RATINGS, redraw, sheet, view } from "./sheet.js";
import { asked, currentQuestion, drawQuestion, moveWithArrows, showQuestion, unanswered } from "./questions.js";
import { isPageOutdated, sendWaiting } from "./saving.js";
import { problemOf, openSpan, spansInOrder } from "./spans.js";
import { drawArticle, paint } from "./text.js";

const ARTICLES = [0, 1, 2];
const nameOf = (article) => `Article ${sheet.letters[article]}`;
const notesNumber = (article) => sheet.questions.find((each) => each.kind === "notes" && each.article === article).number;

// `drawText` fills the reading pane for an article, `badge` says how its work stands, and `theirNotes` gives
// others' answers to a question of notes.
export function startSteps({ drawText, badge, theirNotes = () => [] }) {
  if (/^#[0-3]$/.test(location.hash)) view.step = Number(location.hash[1]);
  const columns = ARTICLES.map((article) => ratingsColumn(article, theirNotes(notesNumber(article))));
  byId("ratings").append(...columns);
  let drawn = null;
  onChange(() => {
    const isReading = view.step !== RATINGS;
    byId("reading").hidden = !isReading;
    byId("ratings").hidden = isReading;
    if (drawn !== view.step) {
      drawn = view.step;
      history.replaceState(null, "", `#${drawn}`);
      redraw(byId("article"), isReading && drawText(drawn));
      byId("article").scrollTop = 0;
    }
    columns.forEach((column, article) => {
      redraw(column.querySelector(".questions"), !isReading && questionsOn(article));
      column.querySelector("input").value = sheet.answers[notesNumber(article)] ?? "";
    });
    paint(byId(isReading ? "article" : "ratings"));
    drawStepButtons(badge);
  });
  onDrawn(keepInView);
  moveWithArrows(() => view.step === RATINGS);
  onKey((key) => key === "h" && goTo(view.step - 1));
  // Not on "close", which comes later, when the dialog may have been opened again.
  byId("confirm")?.addEventListener("submit", ({ submitter }) => submitter.value === "finish" && finish());
}

let inView = null;

// Scrolls to the selection or the highlighted question when that moves, but never from under the mouse.
function keepInView() {
  const focus = view.step === RATINGS ? currentQuestion() : view.selection;
  const marked = view.step === RATINGS ? ".question[aria-current]" : "#article :is(.selected, .editing)";
  if (focus !== inView && !view.isDragging) document.querySelector(marked)?.scrollIntoView({ block: "nearest" });
  inView = focus;
}

function drawStepButtons(badge) {
  const left = unanswered().length;
  const tabs = [...ARTICLES, RATINGS].map((step) => {
    const [label, note] = step === RATINGS ? ["Ratings", left ? `${left} left` : "✓"] : [nameOf(step), badge(step)];
    const content = [label, " ", note && element("span", { class: "badge" }, note)];
    return button(content, null, () => goTo(step), { "aria-current": step === view.step && "step" });
  });
  redraw(byId("steps"), tabs);
  const onward = view.step < RATINGS
    ? button("Next", "g", () => goTo(view.step + 1))
    : !sheet.is_finished && button("Finish", "enter", askToFinish, { class: left ? null : "primary" });
  redraw(byId("onward"), onward);
}

function ratingsColumn(article, theirNotes) {
  const [number, label] = [notesNumber(article), `Notes on article ${sheet.letters[article]}`];
  const notes = element("input", {
    placeholder: "Notes, if any",
    "aria-label": label,
    maxlength: 2000,
    disabled: sheet.is_finished,
    oninput: ({ target }) =>
      change({ answers: { [number]: target.value } }, `the notes on article ${sheet.letters[article]}`, { field: label }),
  });
  return element(
    "section",
    { class: "column", "aria-label": nameOf(article) },
    element("p", { class: "byline" }, element("strong", {}, nameOf(article))),
    element("div", { class: "text" }, drawArticle(article)),
    element("p", { class: "prompt faint" }, "How does it portray each? Where does it stand?"),
    element("div", { class: "questions" }),
    theirNotes.map((note) => element("p", { class: "faint note" }, note)),
    notes,
  );
}

function questionsOn(article) {
  return asked.filter((question) => question.article === article).map((question) => {
    const label = question.kind === "stance" ? "Stance" : question.subject ?? "The main event";
    const what = `the answer on “${label}” for article ${sheet.letters[article]}`;
    return drawQuestion(question, label, (answers) => change({ answers }, what, { reveal: () => showQuestion(question) }));
  });
}

function askToFinish() {
  const [key, span] = spansInOrder().find(([, each]) => problemOf(each)) ?? [];
  if (unanswered().length) return tell(`Not finished. Answer every question first: ${unanswered().length} left.`, "warning");
  if (span) {
    openSpan(key);
    return tell(`Not finished. The open span ${problemOf(span)}.`, "warning");
  }
  if (!byId("confirm")) return finish();
  byId("confirm").showModal();
}

// One attempt, on a locked page, so that what is finished is what the person had before them when they asked.
async function finish() {
  lockPage(true);
  const isSaved = await sendWaiting();
  const answer = isSaved && (await send(byId("finish")));
  if (answer) return leaveFor(answer.address, answer.message);
  lockPage(isPageOutdated());
  if (!isSaved) tell("Not finished, because some changes are not saved. Press Finish again once they are.", "warning");
}
