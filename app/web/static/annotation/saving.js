// Sends a sheet's changes one at a time, in order. The browser keeps each until the server has it, even over a reload.
// A change gives the entries that it sets (`to`) and what the page had `seen` in their places.

import { post } from "../forms.js";
import { clearAlert, raiseAlert } from "../notices.js";
import { browserStorage } from "../storage.js";
import { byId, randomKey, setEntries, sheet } from "./sheet.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 15000;
const TYPING_MS = 600;
const KEY = `changes/${sheet.id}`;
const ADDRESS = location.pathname;
const REMEDIES = { 401: { label: "Sign in" }, 423: { label: "Go to Annotate", address: "/annotate" } };

const waiting = Object.values(browserStorage.get(KEY) ?? {}).map((change) => ({ ...change, wasSent: true }));
const whenSaved = [];
let isSending = false;
let wasRefused = false;
let lastStatus = 200;
let timer = null;

const placesOf = (entries) => JSON.stringify(Object.entries(entries).map(([kind, values]) => [kind, Object.keys(values)]));

// Changes to the same entries that have not been sent become one, so that a burst of typing is one save.
export function save({ to, seen, label, isTyped }) {
  const last = waiting.at(-1);
  if (last && !last.wasSent && placesOf(last.to) === placesOf(to)) last.to = to;
  else waiting.push({ id: `change-${randomKey()}`, to, seen, label, wording: sheet.wording });
  browserStorage.update(KEY, waiting.at(-1).id, waiting.at(-1));
  showState("Saving…");
  if (isTyped) sendAfter(TYPING_MS);
  else sendWaiting();
}

export function allSaved() {
  sendWaiting();
  return waiting.length ? new Promise((resolve) => whenSaved.push(resolve)) : Promise.resolve();
}

function showState(text) {
  if (byId("saved")) byId("saved").textContent = text;
}

function sendAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(sendWaiting, delay);
}

async function sendWaiting() {
  if (isSending || !waiting.length) return;
  showState("Saving…");
  while (waiting.length) {
    const change = waiting[0];
    isSending = change.wasSent = true;
    // Another tab that was opened meanwhile may have sent it.
    const answer = browserStorage.get(KEY)?.[change.id] ? await deliver(change) : { status: 200 };
    isSending = false;
    lastStatus = answer.status;
    if (answer.status === 400 || answer.status === 409) noteRefusal(change, answer);
    else if (answer.status !== 200) return tryAgain(answer);
    browserStorage.update(KEY, waiting.shift().id, undefined);
  }
  clearAlert(KEY);
  // After a refusal the page no longer shows what the sheet holds.
  document.querySelector("main").inert = wasRefused;
  showState(wasRefused ? "Not saved" : "Saved");
  if (!wasRefused) whenSaved.splice(0).forEach((resolve) => resolve());
}

function deliver({ to, seen, wording }) {
  return post(`/sheets/${sheet.id}/changes`, {
    body: JSON.stringify({ to, seen, wording }),
    headers: { "content-type": "application/json" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

function noteRefusal({ id, label }, { message }) {
  wasRefused = true;
  raiseAlert(id, { text: `Not saved: ${label}. ${message}`, address: ADDRESS, label: "Reload" });
}

function tryAgain({ message, status }) {
  showState("Not saved");
  warnOfWaiting(message, REMEDIES[status]);
  sendAfter(RETRY_MS);
}

function warnOfWaiting(message, link) {
  const text = `Not saved yet. ${message} This browser keeps your changes, and sends them while their page is open.`;
  raiseAlert(KEY, { text, address: ADDRESS, ...link });
}

addEventListener("online", sendWaiting);
addEventListener("pagehide", () => waiting.length && lastStatus === 200 && warnOfWaiting("You left while it was saving."));
addEventListener("beforeunload", (event) => {
  sendWaiting();
  if (waiting.length && !REMEDIES[lastStatus]) event.preventDefault();
});

if (!sheet.is_finished) waiting.forEach(({ to }) => setEntries(to));
sendWaiting();
