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

export const lastName = (entity) => sheet.entities[entity].replace(/,? (Jr|Sr|II|III)\.?$/, "").split(" ").at(-1);

function nearestEntity({ article, line, first }) {
  const names = sheet.entities.map((_, entity) => lastName(entity).toLowerCase());
  for (let at = line; at >= 0; at--) {
    const from = at === line ? first : Number.MAX_SAFE_INTEGER;
    const [nearest] = sheet.articles[article][at].words
      .map((word, number) => [names.indexOf(word.trim().toLowerCase().replace(/['’]s$/, "")), Math.abs(number - from)])
      .filter(([entity]) => entity >= 0)
      .sort((one, other) => one[1] - other[1]);
    if (nearest) return nearest[0];
  }
  return 0;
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
