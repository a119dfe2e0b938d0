// Sends forms one at a time, in order, without leaving the page. So a refusal or a stopped server loses nothing.
// A form's data-subject names what it is about, and its data-back is where to see that.

import { draftsToForget } from "./drafts.js";
import { clearAlert, here, raiseAlert, tell, tellOnNextPage } from "./notices.js";
import { noteRefused, noteSaved, popRefused } from "./undo.js";

const unsaved = new Set();
let sending = Promise.resolve();

// A candidate that is being left takes no input, because a key would be meant for the one that is about to appear.
function setLeaving(isLeaving) {
  for (const element of document.querySelectorAll("#candidate, #undo")) element.inert = isLeaving;
}

// Resolves to the server's answer and its `status`, which is 0 if there was no answer.
export async function post(address, options) {
  try {
    const headers = { accept: "application/json", "x-page-owner": document.body.dataset.scope, ...options.headers };
    const response = await fetch(address, { method: "POST", ...options, headers });
    const answer = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
    return { ...answer, status: response.status };
  } catch {
    return { message: "The server did not confirm it. Check that triptych serve is running.", status: 0 };
  }
}

// Resolves to the server's answer once the form is saved, or to null once an alert says that it is not.
export function send(form, submitter) {
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? here();
  const subject = form.closest("[data-subject]")?.dataset.subject ?? "your change";
  const request = {
    address,
    subject,
    key: `${address.split("?")[0]} ${subject}`,
    back: form.closest("[data-back]")?.dataset.back ?? here(),
    body: new URLSearchParams(new FormData(form, submitter)),
    typed: [...form.querySelectorAll("input:not([type])")].map((field) => field.value.trim()).filter(Boolean),
    forgetDrafts: submitter?.hasAttribute("data-keeps-drafts") ? null : draftsToForget(form),
    isUndo: form.id === "undo",
  };
  unsaved.add(request);
  tell("Saving…", "faint");
  return (sending = sending.then(() => deliver(request)));
}

export async function allSent() {
  while (unsaved.size) await sending;
}

export async function leaveFor(address, message) {
  setLeaving(true);
  await allSent();
  tellOnNextPage(message);
  location.assign(address);
}

async function deliver(request) {
  const answer = await post(request.address, { body: request.body });
  const isSaved = answer.status === 200;
  if (isSaved) {
    request.forgetDrafts?.();
    clearAlert(request.key);
    noteSaved(answer.undo);
  } else {
    warn(request, answer);
    if (!request.isUndo) noteRefused(request);
  }
  unsaved.delete(request);
  if (!unsaved.size) tell(isSaved ? answer.message : "");
  return isSaved ? answer : null;
}

function warn({ key, subject, back, typed, isUndo }, { message, status }) {
  const kept = typed.length ? ` The form held ${typed.map((text) => `“${text}”`).join(", ")}.` : "";
  const text = isUndo ? `Not undone. ${message}` : `${status ? "Not saved" : "Perhaps not saved"}: ${subject}. ${message}${kept}`;
  const link = status === 401 ? { label: "Sign in" } : isUndo && { label: "Reload" };
  raiseAlert(key, { text, address: back, ...link });
}

async function submit(form, submitter) {
  setLeaving(true);
  if (form.id === "undo") {
    await allSent();
    const refused = popRefused();
    if (refused) return leaveFor(refused.back, `Nothing was undone, because that was not saved: ${refused.subject}.`);
  }
  const answer = await send(form, submitter);
  if (answer) leaveFor(answer.address, answer.message);
  else setLeaving(false);
}

// A field keeps the focus for a moment after it has become inert.
addEventListener("submit", (event) => {
  if (!event.target.closest("[inert]")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// On the window, so that a page's own script can take a form first.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (form.method === "post" && !("plain" in form.dataset)) {
    event.preventDefault();
    submit(form, submitter);
  } else if (form.method !== "dialog") {
    setLeaving(true);
    if (!unsaved.size) return;
    event.preventDefault();
    allSent().then(() => form.requestSubmit(submitter));
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  setLeaving(true);
  if (unsaved.size) {
    event.preventDefault();
    leaveFor(link.href);
  }
});

// The second click of a double click would land on whatever the first has brought up.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button, a")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// The page is in use again after Back, or after Escape has stopped the next one from loading.
addEventListener("pageshow", ({ persisted }) => persisted && setLeaving(false));
globalThis.navigation?.addEventListener("navigate", ({ destination, signal }) => {
  if (destination.sameDocument) return;
  setLeaving(true);
  signal.onabort = () => setLeaving(false);
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("pagehide", () => {
  for (const request of unsaved) warn(request, { message: "The page was left before the server confirmed it." });
});
