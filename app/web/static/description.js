// The rows of entities in the description form. Each shows the leaning that the corpus has for the name in it.

const known = new Map();

// As the macro spelling_key does. Where the two differ, the server still refuses a leaning that was not shown.
const keyOf = (name) =>
  name.normalize("NFD").replace(/[\p{M}.]/gu, "").replaceAll("’", "'").replace(/\s+/g, " ").trim().toLowerCase();

const fieldsOf = (row) => Object.fromEntries([...row.querySelectorAll("[name]")].map((field) => [field.name, field]));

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

export function showKnownLeaning(row) {
  const { entity, leaning, shown_leaning: shown } = fieldsOf(row);
  const stored = known.get(keyOf(entity.value)) ?? "";
  if (stored !== shown.value && (stored || leaning.value === shown.value)) leaning.value = stored;
  shown.value = stored;
}

export function checkTicks(row) {
  const { entity } = fieldsOf(row);
  const isUnticked = entity.value.trim() && !row.querySelector("input:checked");
  entity.setCustomValidity(isUnticked ? "Tick at least one article, or clear this name." : "");
}

export function addRow(rows) {
  const row = rows.lastElementChild.cloneNode(true);
  for (const field of row.querySelectorAll("[name]")) {
    if (field.type !== "checkbox") field.value = "";
    else Object.assign(field, { checked: true, value: field.value.replace(/^\d+/, rows.children.length) });
  }
  row.ariaLabel = `Entity ${rows.children.length + 1}`;
  rows.append(row);
}

document.addEventListener("input", ({ target }) => {
  const row = target.closest(".entity");
  if (!row) return;
  if (target.name === "entity") showKnownLeaning(row);
  if (target.name === "entity" && !row.nextElementSibling) addRow(row.parentElement);
  checkTicks(row);
});

readKnownLeanings();
