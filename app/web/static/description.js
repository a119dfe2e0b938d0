// The rows of entities in the description form. A row's leaning belongs to the name in it: it is the one that the corpus
// has for that name, or a guess for a name that the corpus lacks, until the person chooses another.

import { draftOf, initialValue, keepDraft } from "./drafts.js";

// As a row's default_leaning, this tells the server that the leaning is the person's own choice.
const CHOSEN = "chosen";

const known = new Map();

// As the macro spelling_key does. Where the two differ, the server still refuses a leaning that was not shown.
const keyOf = (name) =>
  name.normalize("NFD").replace(/[\p{M}.]/gu, "").replaceAll("’", "'").replace(/\s+/g, " ").trim().toLowerCase();

const fieldsOf = (row) => Object.fromEntries([...row.querySelectorAll("[name]")].map((field) => [field.name, field]));
const ticksOf = (row) => [...row.querySelectorAll("[type=checkbox]")];
const nameIn = (row) => fieldsOf(row).entity.value;
const firstNameIn = (row) => fieldsOf(row).shown_entity.value;
const isChosen = (row) => fieldsOf(row).default_leaning.value === CHOSEN;

export function readKnownLeanings() {
  known.clear();
  for (const option of document.querySelector("#entity-names").options) known.set(keyOf(option.value), option.dataset.leaning);
}

// For the cards that are shown before the server has saved this one.
export function expectLeanings(form) {
  for (const { entity, leaning } of [...form.querySelectorAll(".entity")].map(fieldsOf)) {
    if (entity.value.trim()) known.set(keyOf(entity.value), leaning.value);
  }
}

// Gives a row the leaning of its name, if that is another name than before.
function followName(row) {
  const { entity, leaning, shown_leaning: shown, default_leaning: byDefault } = fieldsOf(row);
  const key = keyOf(entity.value);
  if (key === row.dataset.name) return;
  const keepsChoice = isChosen(row) && row.dataset.name === undefined;
  const guess = key === keyOf(firstNameIn(row)) ? initialValue(leaning) : "";
  row.dataset.name = key;
  shown.value = known.get(key) ?? "";
  if (!keepsChoice) leaning.value = byDefault.value = known.get(key) ?? guess;
}

function addRow(rows) {
  const row = rows.lastElementChild.cloneNode(true);
  for (const field of row.querySelectorAll("[name]")) {
    if (field.type !== "checkbox") field.value = "";
    else Object.assign(field, { checked: true, value: field.value.replace(/^\d+/, rows.children.length) });
  }
  row.ariaLabel = `Entity ${rows.children.length + 1}`;
  row.dataset.name = "";
  rows.append(row);
}

function check(rows) {
  if (nameIn(rows.lastElementChild)) addRow(rows);
  const changes = [...rows.children].flatMap((row) => {
    const { entity, leaning, shown_leaning: shown } = fieldsOf(row);
    const isUnticked = entity.value.trim() && !row.querySelector("input:checked");
    entity.setCustomValidity(isUnticked ? "Tick at least one article, or clear this name." : "");
    if (!known.has(row.dataset.name) || leaning.value === shown.value) return [];
    return `${entity.value} from ${shown.value || "no leaning"} to ${leaning.value || "no leaning"}`;
  });
  rows.nextElementSibling.textContent = changes.length ? `Saving changes ${changes.join(" and ")}, in every triplet.` : "";
}

// What the person has done to each row. It goes by name, so it can be done again to other suggestions or to a colleague's rows.
function changesIn(rows) {
  const changes = [...rows.children].map((row) => ({
    version: rows.dataset.version,
    from: firstNameIn(row),
    name: nameIn(row),
    leaning: isChosen(row) ? fieldsOf(row).leaning.value : null,
    ticks: ticksOf(row).map((tick) => tick.checked),
    isReticked: ticksOf(row).some((tick) => tick.checked !== tick.defaultChecked),
  }));
  return changes.filter(({ from, name, leaning, isReticked }) => from !== name || (name && (leaning !== null || isReticked)));
}

function restore(rows, changes) {
  const find = (name, nameOf) => name && [...rows.children].find((row) => keyOf(nameOf(row)) === keyOf(name));
  // An entity that somebody else has stored since is never replaced.
  const replacedBy = ({ version, from }) => ["0", version].includes(rows.dataset.version) && find(from, firstNameIn);
  for (const change of [...changes.filter(replacedBy), ...changes.filter((each) => each.name && !replacedBy(each))]) {
    const present = !replacedBy(change) && find(change.name, nameIn);
    const row = replacedBy(change) || present || [...rows.children].find((each) => !nameIn(each) && !firstNameIn(each));
    const { entity, leaning, default_leaning: byDefault } = fieldsOf(row);
    if (!present) entity.value = change.name;
    followName(row);
    if (change.leaning !== null) [leaning.value, byDefault.value] = [change.leaning, CHOSEN];
    if (!present || change.isReticked) ticksOf(row).forEach((tick, at) => (tick.checked = change.ticks[at]));
    check(rows);
    row.classList.add("restored");
  }
}

function keep(rows) {
  const changes = changesIn(rows);
  keepDraft(rows, changes.length ? changes : null);
}

export function fillInEntities(rows) {
  [...rows.children].forEach(followName);
  // The leanings of an undone approval come as choices, and must outlive a swap like any other.
  const hasChoices = [...rows.children].some(isChosen);
  restore(rows, draftOf(rows) ?? []);
  check(rows);
  if (hasChoices) keep(rows);
}

document.addEventListener("input", ({ target }) => {
  const row = target.closest(".entity");
  if (!row) return;
  if (target.name === "leaning") fieldsOf(row).default_leaning.value = CHOSEN;
  followName(row);
  check(row.parentElement);
  keep(row.parentElement);
});

readKnownLeanings();
