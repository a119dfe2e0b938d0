// The annotator's own feelings. They are sent together, because storing the last one fixes them and opens the articles.

import { browserStorage } from "../storage.js";
import { button, byId, changed, onChange, redraw, sheet } from "./sheet.js";
import { asked, drawQuestion, moveWithArrows, unanswered } from "./questions.js";
import { allSaved, save } from "./saving.js";

const KEY = `draft/feelings/${sheet.id}`;
const seen = { answers: { ...sheet.answers } };
const choose = (answers) => browserStorage.set(KEY, Object.assign(sheet.answers, answers));

async function read() {
  save({ to: { answers: sheet.answers }, seen, label: "your feelings" });
  document.querySelector("main").inert = true;
  await allSaved();
  browserStorage.delete(KEY);
  location.reload();
}

Object.assign(sheet.answers, browserStorage.get(KEY));
moveWithArrows(() => true);
onChange(() => {
  redraw(byId("questions"), asked.map((question) => drawQuestion(question, question.subject, choose)));
  redraw(byId("onward"), button("Read the articles", "enter", read, { class: "primary", disabled: unanswered().length > 0 }));
});
changed();
