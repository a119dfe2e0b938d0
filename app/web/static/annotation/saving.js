// Sends a sheet's changes one at a time, in order. A change gives the entries that it sets (`to`) and what the page had
// `seen` in their places. The one queue is in the browser's storage, so it outlives a page, and any tab of the sheet sends it.

import { post } from "../forms.js";
import { clearAlert, raiseAlert, tell } from "../notices.js";
import { browserStorage } from "../storage.js";
import { byId, lockPage, randomKey, setEntries, sheet } from "./sheet.js";

const RETRY_MS = 3000;
const TIMEOUT_MS = 15000;
const TYPING_MS = 600;
const KEY = `changes/${sheet.id}`;
const ADDRESS = location.pathname;
const REMEDIES = {
  401: { label: "Sign in", address: `/sign-in?then=${ADDRESS}` },
  423: { label: "Go to Annotate", address: "/annotate" },
};

const waiting = () => Object.values(browserStorage.get(KEY) ?? {});
const shown = new Set(); // The ids of the changes that this page shows.
const listeners = [];
let sending = null;
let isOutdated = false;
let lastStatus = 200;
let timer = null;

const placesOf = (entries) => JSON.stringify(Object.entries(entries).map(([kind, values]) => [kind, Object.keys(values)]));
const wasRefused = () => Object.keys(browserStorage.get("alerts") ?? {}).some((id) => shown.has(id));

export const isPageOutdated = () => isOutdated;
export const onSaved = (listener) => listeners.push(listener);

// Changes to the same entries that have not been sent become one, so that a burst of typing is one save.
export function save({ to, seen, label, isTyped }) {
  const last = waiting().at(-1);
  const isJoined = shown.has(last?.id) && !last.wasSent && placesOf(last.to) === placesOf(to);
  const change = isJoined ? { ...last, to } : { id: `change-${randomKey()}`, to, seen, label, wording: sheet.wording };
  shown.add(change.id);
  browserStorage.update(KEY, change.id, change);
  showState("Saving…");
  if (isTyped) sendAfter(TYPING_MS);
  else sendWaiting();
}

// Tries once to send all that waits, and resolves to whether the server then holds what the page shows.
export const sendWaiting = () => (sending ??= sendInOrder().finally(() => (sending = null)));

async function sendInOrder() {
  for (let change; (change = waiting()[0]); ) {
    showState("Saving…");
    if (!change.wasSent) browserStorage.update(KEY, change.id, { ...change, wasSent: true });
    const { status, message } = await deliver(change);
    lastStatus = status;
    if (status === 400 || status === 409) {
      raiseAlert(change.id, { text: `Not saved: ${change.label}. ${message}`, address: ADDRESS, label: "Reload" });
      isOutdated ||= shown.has(change.id);
    } else if (status !== 200) {
      showState("Not saved");
      warnOfWaiting(message, REMEDIES[status]);
      sendAfter(RETRY_MS);
      return false;
    } else if (!shown.has(change.id)) {
      tell(`Saved from another tab: ${change.label}. Reload to see it here.`, "warning");
    }
    browserStorage.update(KEY, change.id, undefined);
  }
  clearAlert(KEY);
  // After a refusal, in whichever tab, the page no longer shows what the sheet holds.
  isOutdated ||= wasRefused();
  showState(isOutdated ? "Not saved" : "Saved");
  if (isOutdated) lockPage(true);
  else listeners.forEach((listener) => listener());
  return !isOutdated;
}

function deliver({ id, to, seen, wording }) {
  return post(`/sheets/${sheet.id}/changes`, {
    body: JSON.stringify({ id, to, seen, wording }),
    headers: { "content-type": "application/json" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

function showState(text) {
  if (byId("saved")) byId("saved").textContent = text;
}

function sendAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(sendWaiting, delay);
}

function warnOfWaiting(message, link) {
  const text = `Not saved yet. ${message} This browser keeps your changes, and sends them while their page is open.`;
  raiseAlert(KEY, { text, address: ADDRESS, ...link });
}

// What another tab has left in the queue is sent from here once that tab has gone quiet.
addEventListener("storage", ({ key }) => key?.endsWith(KEY) && sendAfter(RETRY_MS));
addEventListener("online", sendWaiting);
addEventListener("pagehide", () => waiting().length && lastStatus === 200 && warnOfWaiting("You left while it was saving."));
addEventListener("beforeunload", (event) => {
  if (!waiting().length) return;
  sendWaiting();
  if (!REMEDIES[lastStatus]) event.preventDefault();
});

for (const { id, to } of sheet.is_finished ? [] : waiting()) {
  shown.add(id);
  setEntries(to);
}
if (waiting().length) sendWaiting();
