// The annotator's own feelings. They are sent together, because storing the last one fixes them and opens the articles.

import { browserStorage } from "../storage.js";
import { button, byId, changed, lockPage, onChange, redraw, sheet } from "./sheet.js";
import { asked, drawQuestion, moveWithArrows, unanswered } from "./questions.js";
import { onSaved, save } from "./saving.js";

const KEY = `draft/feelings/${sheet.id}`;
const seen = { answers: { ...sheet.answers } };
const choose = (answers) => browserStorage.set(KEY, Object.assign(sheet.answers, answers));

function read() {
  lockPage(true);
  onSaved(() => {
    browserStorage.delete(KEY);
    location.reload();
  });
  save({ to: { answers: sheet.answers }, seen, label: "your feelings" });
}

Object.assign(sheet.answers, browserStorage.get(KEY));
moveWithArrows(() => true);
onChange(() => {
  redraw(byId("questions"), asked.map((question) => drawQuestion(question, question.subject, choose)));
  redraw(byId("onward"), button("Read the articles", "enter", read, { class: "primary", disabled: unanswered().length > 0 }));
  document.querySelector(".question[aria-current]")?.scrollIntoView({ block: "nearest" });
});
changed();
