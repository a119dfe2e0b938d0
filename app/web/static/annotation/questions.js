// Rows of choices. A digit answers the current row and moves on; the arrows move without answering.

import { button, changed, element, onKey, sheet, spelled } from "./sheet.js";

export const asked = sheet.questions.filter((question) => question.choices);
export const unanswered = () => asked.filter(({ number }) => !sheet.answers[number]);

let current = null;
// Once all are answered none is current until an arrow picks one, so a stray digit changes nothing.
export const currentQuestion = () => current ?? unanswered()[0] ?? null;

export const showQuestion = (question) => (current = question);

// `setAnswers` takes the answers that a choice gives, by their questions' numbers.
export function drawQuestion(question, label, setAnswers) {
  const isCurrent = question === currentQuestion() && !sheet.is_finished;
  const buttons = question.choices.map((choice, at) => {
    const made = button(spelled(choice), `${at + 1}`, () => choose(question, choice, setAnswers), {
      "aria-pressed": `${sheet.answers[question.number] === choice}`,
      "data-key": isCurrent && `${at + 1}`,
      disabled: sheet.is_finished,
    });
    const voters = sheet.annotators?.filter((_, side) => sheet.their_answers[side][question.number] === choice);
    if (voters) made.append(element("small", {}, voters.length === 2 ? "both" : voters[0] ?? ""));
    return made;
  });
  return element(
    "div",
    { class: `question ${question.kind}`, role: "group", "aria-label": label, "aria-current": isCurrent && "true" },
    element("span", { title: label }, label),
    element("div", { class: "choices" }, buttons),
  );
}

export function moveWithArrows(isShown) {
  onKey((key) => {
    const step = { arrowdown: 1, j: 1, arrowup: -1, k: -1 }[key];
    if (!step || !isShown()) return false;
    current = currentQuestion() ? asked[asked.indexOf(currentQuestion()) + step] ?? current : asked.at(step > 0 ? 0 : -1);
    changed();
  });
}

function choose(question, choice, setAnswers) {
  const answers = question.kind === "stance" ? oneStanceEach(question, choice) : { [question.number]: choice };
  if (sheet.answers[question.number] !== choice) setAnswers(answers);
  current = asked.find((each) => each.number > question.number && awaitsDigit(each)) ?? null;
  changed();
}

// A stance may have been filled in from the other two. The highlight stops there all the same, because the person
// will type its digit, unless it is one on which both annotators agreed.
function awaitsDigit({ kind, number }) {
  const isAgreed = sheet.their_answers?.every((answers) => answers[number] === sheet.answers[number]);
  return !sheet.answers[number] || (kind === "stance" && !isAgreed);
}

// Taking another article's stance swaps the two, and the last one free follows from the others.
function oneStanceEach(question, choice) {
  const stances = { [question.number]: choice };
  for (const { number } of asked.filter((each) => each.kind === "stance" && each !== question)) {
    stances[number] = (sheet.answers[number] === choice ? sheet.answers[question.number] : sheet.answers[number]) ?? null;
  }
  const open = Object.keys(stances).filter((number) => !stances[number]);
  if (open.length === 1) stances[open[0]] = question.choices.find((each) => !Object.values(stances).includes(each));
  return stances;
}
