// The sheet that the server sent, the state of its page, and helpers for drawing. Every change ends in `changed()`, which redraws.

export const sheet = JSON.parse(document.getElementById("sheet").textContent);
export const view = {
  step: 0, // An article, or RATINGS.
  selection: null, // { article, line, first, last }, in words.
  editing: null, // The key of a span.
  isDragging: false,
};
export const RATINGS = 3;

const [drawers, afterDrawing] = [[], []];
export const onChange = (draw) => drawers.push(draw);
export const onDrawn = (listener) => afterDrawing.push(listener);
export const changed = () => [...drawers, ...afterDrawing].forEach((each) => each());

export function goTo(step) {
  if (step < 0 || step > RATINGS) return;
  Object.assign(view, { step, selection: null, editing: null });
  changed();
}

// Entries come as { spans, answers, rulings }, each by its key. Null is an entry that is absent.
export function setEntries(entries) {
  for (const [kind, values] of Object.entries(entries)) {
    for (const [key, value] of Object.entries(values)) {
      if (value) sheet[kind][key] = value;
      else delete sheet[kind][key];
    }
  }
}

// What the sheet holds in the places of some entries.
export function entriesAt(entries) {
  const held = (kind) => Object.fromEntries(Object.keys(entries[kind]).map((key) => [key, sheet[kind][key] ?? null]));
  return Object.fromEntries(Object.keys(entries).map((kind) => [kind, held(kind)]));
}

export const randomKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
export const byId = (id) => document.getElementById(id);
export const spelled = (code) => code[0].toUpperCase() + code.slice(1).replace("_", " ");

// A locked page takes no clicks, and `onKey` passes it no keys.
export function lockPage(isLocked) {
  for (const part of document.querySelectorAll("main, .status span")) part.inert = isLocked;
}

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (value != null && value !== false) made.setAttribute(name, value);
  }
  made.append(...present(children));
  return made;
}

export function button(label, key, onclick, attributes = {}) {
  const hint = key && element("kbd", { "aria-hidden": "true" }, spelled(key));
  return element("button", { type: "button", "data-key": key, onclick, ...attributes }, hint, hint && " ", label);
}

// Keeps the focus where it was, for those who move with Tab.
export function redraw(container, ...children) {
  const controls = () => [...container.querySelectorAll("button, input")];
  const focused = controls().indexOf(document.activeElement);
  container.replaceChildren(...present(children));
  controls()[focused]?.focus();
}

// Runs ahead of keys.js, which presses buttons by their data-key. `handle` returns false for a key that it leaves.
export function onKey(handle) {
  const listener = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
    if (event.target.matches("input") || document.querySelector("main[inert], dialog[open]")) return;
    if (handle(event.key.toLowerCase(), event) !== false) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { capture: true });
}

function present(children) {
  return children.flat(Infinity).filter(Boolean);
}

// Enter belongs to a control that Tab has reached, so a click must leave the focus on none.
document.addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, summary")) return;
  event.preventDefault();
  document.activeElement.blur();
});
document.addEventListener("keydown", (event) => {
  // A closed dialog's button keeps the focus until the next frame is drawn.
  if (event.key !== "Enter" || !event.target.checkVisibility()) return;
  if (event.target.matches("input")) event.target.blur();
  if (event.target.matches("input, button, a, summary")) event.stopPropagation();
}, { capture: true });
