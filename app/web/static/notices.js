// Tells the person what became of their work. An alert stays, on every page, until it is dismissed or put right.

import { browserStorage, tabStorage } from "./storage.js";

const notice = document.querySelector("#notice");
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const here = () => location.pathname + location.search;

export const tell = (text, className = "") => Object.assign(notice, { textContent: text, className });

export const tellOnNextPage = (text = notice.textContent) => tabStorage.set("notice", text);

// An alert has a `text`, and may have the `address` of what it is about and a `label` for the link to that.
export function raiseAlert(key, alert) {
  browserStorage.update("alerts", key, alert);
  drawAlerts();
}

export const clearAlert = (key) => raiseAlert(key, undefined);

function drawAlerts() {
  const alerts = Object.entries(browserStorage.get("alerts") ?? {});
  const container = document.querySelector("#alerts");
  // A screen reader would read an unchanged alert out again.
  const drawn = JSON.stringify([alerts, here()]);
  if (container.drawn !== drawn) container.replaceChildren(...alerts.map(alertLine));
  container.drawn = drawn;
}

function alertLine([key, { text, address, label }]) {
  const line = make("p", { className: "alert" });
  const dismiss = make("button", { onclick: () => clearAlert(key) });
  dismiss.dataset.key = "-";
  dismiss.append(make("kbd", { textContent: "-", ariaHidden: "true" }), " Dismiss");
  const isElsewhere = address && (label || address !== here());
  line.append(text, " ", isElsewhere ? make("a", { href: address, textContent: label ?? "Look at it" }) : "", " ", dismiss);
  return line;
}

if (tabStorage.get("notice")) tell(tabStorage.get("notice"));
tabStorage.delete("notice");
addEventListener("storage", drawAlerts);
drawAlerts();
