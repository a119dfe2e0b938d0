// Makes every change to the sheet, and keeps them all on one stack to undo and redo.

import { tell } from "../notices.js";
import { button, byId, changed, entriesAt, goTo, onChange, onKey, redraw, setEntries, sheet, view } from "./sheet.js";
import { save } from "./saving.js";

const done = [];
const undone = [];

// `to` has the spans, answers or rulings to set, and null for those to remove. `label` follows the word "Undone".
// `reveal` shows where the change was made, `then` moves on from it, and `field` joins a burst of typing into one.
export function change(to, label, { reveal, then, field } = {}) {
  if (sheet.is_finished) return;
  const [seen, madeAt] = [entriesAt(to), view.step];
  apply(to, label, Boolean(field));
  tell("");
  then?.();
  if (field && done.at(-1)?.field === field) done.at(-1).to = to;
  else done.push({ to, seen, label, field, reveal, madeAt, ledTo: view.step });
  undone.length = 0;
  drawButtons();
}

function apply(to, label, isTyped) {
  save({ to, seen: entriesAt(to), label, isTyped });
  setEntries(to);
}

function step(from, onto, side, verb) {
  const last = from.at(-1);
  if (!last) return tell(`There is nothing to ${verb}.`, "warning");
  const isInSight = [last.madeAt, last.ledTo].includes(view.step);
  if (isInSight) {
    onto.push(from.pop());
    apply(last[side], `the ${verb} of ${last.label}`);
  }
  if (view.step !== last.madeAt) goTo(last.madeAt);
  last.reveal?.();
  changed();
  if (isInSight) tell(verb === "undo" ? `Undone: ${last.label}. Shift+Z redoes it.` : `Redone: ${last.label}.`);
  else tell(`The change to ${verb} is here: ${last.label}. Press again to ${verb} it.`, "warning");
}

const undo = () => step(done, undone, "seen", "undo");
const redo = () => step(undone, done, "to", "redo");

function drawButtons() {
  if (!byId("undoing")) return;
  const titled = (stack) => ({ disabled: !stack.length, title: stack.at(-1)?.label });
  redraw(byId("undoing"), button("Undo", "z", undo, titled(done)), " ", button("Redo", "⇧Z", redo, titled(undone)));
}

onKey((key, { shiftKey, repeat }) => key === "z" && (repeat || (shiftKey ? redo() : undo())));
onChange(drawButtons);
