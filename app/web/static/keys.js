// Keys on top of plain HTML: a key presses or focuses the element whose data-key it is.
// Elements that share a key are pressed one after another. While a dialog is open, only its keys count.
// J and K, or the arrows, move among elements with data-row. Escape leaves a field.

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";
const STEPS = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };

let lastPressed;
// Until the page's own script has run, a form may not hold what was typed into it earlier.
let isReady = false;
addEventListener("DOMContentLoaded", () => (isReady = true));

function move(rows, step) {
  rows[Math.max(0, rows.indexOf(document.activeElement) + step)]?.focus();
}

function press(target) {
  lastPressed = target;
  if (target.matches(FIELDS)) {
    target.focus();
    target.select?.();
  } else {
    target.click();
  }
}

document.addEventListener("keydown", (event) => {
  if (!isReady || event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  // A key that is held down must not decide one candidate after another.
  if (key === "enter" && event.repeat) return event.preventDefault();
  if (event.target.matches(FIELDS)) {
    if (key === "escape") event.target.blur();
    return;
  }
  const rows = [...document.querySelectorAll("[data-row]")];
  const scope = document.querySelector("dialog[open]") ?? document;
  const keyed = [...scope.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)];
  const targets = keyed.filter((each) => each.checkVisibility() && !each.closest("[inert]"));
  const target = targets[(targets.indexOf(lastPressed) + 1) % targets.length];
  if (target) {
    event.preventDefault();
    if (!event.repeat) press(target);
  } else if (key in STEPS && rows.length) {
    event.preventDefault();
    move(rows, STEPS[key]);
  }
});
