// A first guess at a new span's labels, from its own article and the marker's own spans.

import { sheet } from "./sheet.js";

const LONGEST_SNIPPET = 3;

export function guessLabels(place, bias_type) {
  const target = nearestEntity(place);
  const alike = Object.values(sheet.spans).findLast((span) => span.article === place.article && span.target === target);
  return {
    bias_type,
    target,
    polarity: alike?.polarity ?? "negative",
    aim: "direct",
    intermediary: "",
    intermediary_sentiment: "neutral",
    is_quote: isQuoted(place),
    speaker: "other_neutral",
    notes: "",
  };
}

// What is bad for an ally is bad for the target, and what is good for an opponent is too.
export function guessSentiment(aim, polarity) {
  const opposite = polarity === "positive" ? "negative" : "positive";
  return { indirect_ally: polarity, indirect_opponent: opposite }[aim] ?? "neutral";
}

const names = sheet.entities.map((name) => name.split(/,? /));
const lastNames = names.map((words) => words.findLast((word) => !/^(Jr|Sr|II|III)\.?$/.test(word)) ?? words[0]);
// “Clinton” beside another Clinton, “Party” and “administration” do not say who is meant.
const needsFullName = lastNames.map((name) => /^(Party$|\p{Ll})/u.test(name) || lastNames.filter((each) => each === name).length > 1);

// What a tag calls an entity. Masks can make two names the same, and then their keys tell them apart.
export function shortName(entity) {
  const name = sheet.entities[entity];
  if (sheet.entities.filter((each) => each === name).length > 1) return `${name} ${entity + 1}`;
  return needsFullName[entity] ? name : lastNames[entity];
}

// “Democrats”, “Democratic” and “Democrat’s” have one stem. A first capital counts, since “bill” is not Bill.
const stemOf = (word) => (word.charAt(0) + word.slice(1).toLowerCase()).trim().replace(/['’]s$|\.$/, "").replace(/(ic|s)$/, "");
const keywords = names.map((words, entity) =>
  [lastNames[entity], ...words.filter((word) => needsFullName[entity] && /^\p{Lu}/u.test(word))].map(stemOf));

// The words of an article that name an entity. One that fits several means the one whose name has no other words
// (Donald Trump, beside Donald Trump Jr.), or else the one named last before it or, as for a headline, first after it.
function mentionsIn(article) {
  const fitting = (word) => [...keywords.keys()].filter((entity) => keywords[entity].includes(stemOf(word)));
  const found = sheet.articles[article]
    .flatMap(({ words }, line) => words.map((word, at) => ({ line, at, fits: fitting(word) })))
    .filter(({ fits }) => fits.length);
  const isPartOf = (one) => (other) => keywords[one].every((stem) => keywords[other].includes(stem));
  return found.map(({ line, at, fits }, index) => {
    const settles = (other) => other.fits.length === 1 && fits.includes(other.fits[0]);
    const named = found.slice(0, index + 1).findLast(settles) ?? found.find(settles) ?? { fits };
    return { line, at, entity: fits.find((one) => fits.every(isPartOf(one))) ?? named.fits[0], rivals: fits.length };
  });
}

// The entity named in or nearest to some words of a sentence, or else the last that was named before it.
function nearestEntity({ article, line, first, last }) {
  const mentions = mentionsIn(article);
  const distance = ({ at }) => Math.max(first - at, at - last, 0);
  const here = mentions.filter((each) => each.line === line).sort((a, b) => distance(a) - distance(b) || a.rivals - b.rivals);
  return (here[0] ?? mentions.findLast((each) => each.line < line))?.entity ?? 0;
}

// Most of the words lie in quotations, and those are more than a snippet.
function isQuoted({ article, line, first, last }) {
  const lines = sheet.articles[article];
  const opening = lines.findLastIndex((each, at) => at <= line && each.opens_paragraph);
  let isOpen = false;
  let quoted = [];
  for (const { words } of lines.slice(opening, line + 1)) {
    quoted = words.map((word) => {
      if (/^[“”"]/.test(word)) isOpen = word[0] === "“" || (word[0] === '"' && !isOpen);
      return /[\p{L}\p{N}]/u.test(word) ? isOpen : null;
    });
  }
  const count = (words, wanted) => words.filter((each) => each === wanted).length;
  const selected = quoted.slice(first, last + 1);
  const isSnippet = count(quoted, true) <= LONGEST_SNIPPET && count(quoted, false) > LONGEST_SNIPPET;
  return count(selected, true) > count(selected, false) && !isSnippet;
}
