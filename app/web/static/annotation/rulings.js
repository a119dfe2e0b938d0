// Works out what a ruling on the annotators' spans changes in the gold standard.

import { sheet } from "./sheet.js";
import { asked } from "./questions.js";
import { inReadingOrder } from "./spans.js";

// An annotation from before letters were shared may call the articles otherwise than this page does.
export function noteOf(side, note) {
  const letters = sheet.their_letters[side];
  const moved = [..."ABC"].filter((letter, at) => letter !== letters[at] && new RegExp(`\\b${letter}\\b`).test(note));
  const legend = moved.map((letter) => `${sheet.annotators[side]}’s ${letter} is article ${letters["ABC".indexOf(letter)]} here`);
  return legend.length ? `${note} (${legend.join("; ")})` : note;
}

for (const { sides } of sheet.pairs) sides.forEach((span, side) => span && (span.notes = noteOf(side, span.notes)));

export const SIDES = ["first", "second"];
export const spanOf = (pair) => pair.sides.find(Boolean);
export const pairs = sheet.pairs.toSorted((a, b) => inReadingOrder(spanOf(a), spanOf(b)));
export const goldKeys = (pair) => SIDES.map((side) => `${pair.key}-${side}`);

// Read from the gold standard, so that a span which was kept and then removed does not count as kept.
export function rulingOn(pair) {
  const kept = SIDES.filter((_, side) => sheet.spans[goldKeys(pair)[side]]);
  return sheet.rulings[pair.key] && (kept.length === 2 ? "both" : kept[0] ?? "neither");
}

// Takes a list of [pair, ruling]. A span that was kept and is still wanted stays as it has been edited.
export function entriesFor(rulings) {
  const to = { rulings: {}, spans: {} };
  for (const [pair, ruling] of rulings) {
    to.rulings[pair.key] = ruling;
    goldKeys(pair).forEach((key, side) => {
      const isWanted = pair.sides[side] && [SIDES[side], "both"].includes(ruling);
      if (!isWanted) to.spans[key] = null;
      else if (!sheet.spans[key]) to.spans[key] = keptSpan(pair, side);
    });
  }
  return to;
}

// Where the two agree, the one span stands for both, and so has both their notes.
export function keptSpan({ sides, is_agreed }, side) {
  const notes = new Set((is_agreed ? sides : [sides[side]]).map((span) => span.notes).filter(Boolean));
  return { ...sides[side], notes: [...notes].join(" / ") };
}

export function openAgreements() {
  const [first, second] = sheet.their_answers;
  const taken = asked.filter(({ kind }) => kind === "stance").map(({ number }) => sheet.answers[number]);
  const isOpen = ({ kind, number }) => !sheet.answers[number] && !(kind === "stance" && taken.includes(first[number]));
  const questions = asked.filter((question) => isOpen(question) && first[question.number] === second[question.number]);
  return { spans: pairs.filter((pair) => pair.is_agreed && !rulingOn(pair)), questions };
}

export function agreedEntries() {
  const { spans, questions } = openAgreements();
  const answers = Object.fromEntries(questions.map(({ number }) => [number, sheet.their_answers[0][number] ?? null]));
  return { ...entriesFor(spans.map((pair) => [pair, "first"])), answers };
}
