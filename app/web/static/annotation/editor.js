// The panel that marks the selection, or edits the open span.

import { guessSentiment } from "./guesses.js";
import { button, byId, element, onKey, redraw, sheet, spelled, view } from "./sheet.js";
import { copySpan, editSpan, forAnotherTarget, markSelection, openSpan, removeSpan, typeInSpan, wordsOf } from "./spans.js";

const AIMS = { direct: "Direct", indirect_ally: "Via ally", indirect_opponent: "Via opponent", indirect_general: "Via other" };
const OTHERS = { other_neutral: "Other, neutral", other_pro: "Other, pro-target", other_anti: "Other, anti-target" };
const TYPES = [["lexical", "Lexical", "l"], ["informational", "Informational", "i"]];
const POLARITIES = [["negative", "Negative", "n"], ["positive", "Positive", "p"]];
const SENTIMENTS = ["negative", "neutral", "positive"].map((code) => [code, spelled(code)]);

export function describe(span) {
  const through = span.aim === "direct" ? "" : ` ${span.intermediary || "(unnamed)"}, ${span.intermediary_sentiment}`;
  return {
    Type: spelled(span.bias_type),
    Target: sheet.entities[span.target],
    Polarity: spelled(span.polarity),
    Aim: AIMS[span.aim] + through,
    Quote: span.is_quote ? OTHERS[span.speaker] ?? sheet.entities[span.speaker] : "No",
  };
}

export function drawEditor(hint) {
  const span = sheet.spans[view.editing];
  const content = span ? spanFields(span) : view.selection && !sheet.is_finished ? typeButtons() : hint;
  byId("editor").hidden = !content;
  redraw(byId("editor"), content);
}

function typeButtons() {
  const mark = ([type, label, key]) => button(label, key, () => markSelection(type), { class: type });
  return [element("blockquote", {}, wordsOf(view.selection)), element("div", { class: "bar" }, "Mark as", TYPES.map(mark))];
}

function spanFields(span) {
  const entities = sheet.entities.map((name, number) => [number, name]);
  const fields = [
    choices("Type", "bias_type", TYPES),
    choices("Target", "target", entities.map(([number, name]) => [number, name, number < 9 ? `${number + 1}` : null])),
    choices("Polarity", "polarity", POLARITIES),
    choices("Aim", "aim", Object.entries(AIMS), "a"),
    span.aim !== "direct" && [
      textField("Through", "intermediary", "t", { maxlength: 200, required: "", placeholder: "Whom?" }),
      choices("Feeling", "intermediary_sentiment", SENTIMENTS, "f"),
    ],
    choices("Quote", "is_quote", [[false, "No"], [true, "Yes"]], "q"),
    span.is_quote && choices("Speaker", "speaker", [...entities, ...Object.entries(OTHERS)], "w"),
    textField("Notes", "notes", "o", { maxlength: 2000 }),
  ];
  const remove = !sheet.is_finished && button("Remove", "delete", removeSpan, { class: "danger" });
  const copy = !sheet.is_finished && forAnotherTarget() && button("Also for another target", "c", copySpan);
  return [
    element("blockquote", {}, wordsOf(span)),
    element("fieldset", { disabled: sheet.is_finished }, fields),
    element("div", { class: "bar" }, button("Done", "enter", () => openSpan(null)), remove, copy),
  ];
}

// Each option is a value, a label and perhaps a key. `cycleKey` presses the option after the chosen one.
function choices(label, field, options, cycleKey) {
  const span = sheet.spans[view.editing];
  const chosen = options.findIndex(([value]) => value === span[field]);
  const buttons = options.map(([value, text, key], at) => {
    const guessed = field === "aim" && { intermediary_sentiment: guessSentiment(value, span.polarity) };
    return button(text, key, () => at !== chosen && editSpan({ [field]: value, ...guessed }), {
      "aria-pressed": `${at === chosen}`,
      "data-key": key ?? (at === (chosen + 1) % options.length && cycleKey),
    });
  });
  return [caption(label, cycleKey), element("div", { class: "choices", role: "group", "aria-label": label }, buttons)];
}

function textField(label, field, key, attributes) {
  const value = sheet.spans[view.editing][field];
  const oninput = (event) => typeInSpan(field, event.target.value);
  return [caption(label, key), element("input", { value, "aria-label": label, "data-key": key, oninput, ...attributes })];
}

function caption(label, key) {
  return element("span", { class: "faint" }, key && element("kbd", {}, spelled(key)), ` ${label}`);
}

// Many laptops have no Delete key.
onKey((key) => key === "backspace" && view.editing !== null && removeSpan());
