// Shows the next candidate at once, from a few fetched ahead, while the decision is saved behind it.
// The page says that a decision is saved only when the server has it on disk.

import { expectLeanings, fillInEntities, readKnownLeanings } from "./description.js";
import { draftOf, draftsIn, keepDraft, restoreDrafts } from "./drafts.js";
import { allSent, leaveFor, send } from "./forms.js";

const pane = document.querySelector("#candidate");
const unsaved = new Set();
let ahead = [];
let progress = {};
let fetches = 0;

const articlesOf = (card) => card.dataset.articles.split("+");
const current = () => pane.querySelector(".card");

function isLeftBehind(card, decision) {
  return card.dataset.articles === decision.articles || articlesOf(card).some((id) => decision.taken.includes(id));
}

// Resolves to whether the server answered.
async function fetchAhead() {
  const number = ++fetches;
  const answer = await fetch(pane.dataset.ahead, { redirect: "error" }).catch(() => null);
  if (!answer?.ok) return false;
  const fetched = new DOMParser().parseFromString(await answer.text(), "text/html");
  // An answer from before the latest save may hold what that save has settled.
  if (number !== fetches) return true;
  ahead = [...fetched.querySelectorAll(".card")].filter((card) => ![...unsaved].some((each) => isLeftBehind(card, each)));
  pane.dataset.fetched = ahead.length;
  document.querySelector("#entity-names").replaceWith(fetched.querySelector("#entity-names"));
  readKnownLeanings();
  for (const { form, isDescribed } of unsaved) if (isDescribed) expectLeanings(form);
  return true;
}

// A card that was fetched ahead does not know of the latest decisions.
function showProgress(card) {
  const meter = card?.querySelector("[data-year]");
  const approved = progress[meter?.dataset.year];
  if (approved) meter.querySelector("b").textContent = meter.querySelector("progress").value = approved;
}

function fillIn(card) {
  restoreDrafts(card);
  card.querySelectorAll(".entities").forEach(fillInEntities);
  showProgress(card);
}

function show(card) {
  pane.replaceChildren(card);
  fillIn(card);
  scrollTo(0, 0);
}

// With nothing fetched ahead, the server knows what comes next.
async function waitForNext() {
  pane.replaceChildren();
  await allSent();
  const isReachable = await fetchAhead();
  if (ahead.length) return show(ahead.shift());
  if (isReachable && !pane.inert) return leaveFor(pane.dataset.queue);
  pane.append(Object.assign(document.createElement("a"), { href: pane.dataset.queue, textContent: "Go on", className: "button" }));
}

// What was typed for a swap is kept under the candidate that it began as. Later it is sought under its own.
function keepDraftsForLater(form) {
  for (const element of draftsIn(form)) {
    const draft = draftOf(element);
    element.dataset.draft = element.dataset.draft.replace(/\/.*/, `/${current().dataset.articles}`);
    keepDraft(element, draft);
  }
}

async function decide(form, submitter) {
  const decision = {
    form,
    articles: current().dataset.articles,
    taken: form.dataset.takes.split("+"),
    isDescribed: form.id === "description" && submitter?.name !== "later",
  };
  if (decision.isDescribed) expectLeanings(form);
  unsaved.add(decision);
  history.replaceState(null, "", pane.dataset.queue);
  const saved = send(form, submitter);
  ahead = ahead.filter((card) => !isLeftBehind(card, decision));
  const hasNext = ahead.length > 0;
  if (hasNext) show(ahead.shift());
  else waitForNext();
  progress = (await saved)?.progress ?? progress;
  unsaved.delete(decision);
  showProgress(current());
  if (hasNext && current()) fetchAhead();
}

document.addEventListener("submit", (event) => {
  if (event.submitter?.name === "later") keepDraftsForLater(event.target);
  // Any other form leads to another page, which forms.js sees to.
  if (!(pane.dataset.ahead && "takes" in event.target.dataset)) return;
  event.preventDefault();
  decide(event.target, event.submitter);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#description select") && !event.repeat) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  const step = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }[event.key];
  if (step && !event.target.matches("input:not([type=checkbox]), select")) {
    for (const text of pane.querySelectorAll(".text")) text.scrollBy(0, step * 160);
  }
});

fillIn(current());
if (pane.dataset.ahead) fetchAhead();
