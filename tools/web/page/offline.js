// Installing the service worker, which keeps the site for offline use and notices a new version.

import { button, dismiss, notify } from "./elements.js";
import { isUntouched } from "./session.js";

/** Waits until the service worker serves this page, or says why it does not. */
export async function goOffline() {
  try {
    const workers = navigator.serviceWorker;
    if (!workers.controller) await takeControl(await workers.register("service-worker.js"));
    workers.addEventListener("controllerchange", offerUpdate);
    workers.startMessages();
    document.addEventListener("visibilitychange", lookForUpdate);
    lookForUpdate();
  } catch {
    const why = isSecureContext ? "the browser could not store it" : "its address is not HTTPS";
    notify(
      "offline",
      `This page will not work offline: ${why}.`,
      button("OK", () => dismiss("offline")),
    );
  }
}

/** @param {ServiceWorkerRegistration} registration */
function takeControl({ active, installing }) {
  return new Promise((resolve, reject) => {
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    active?.postMessage("claim"); // a forced reload goes around it
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !active) reject();
    });
  });
}

function lookForUpdate() {
  // Offline this fails, and the stored version goes on.
  if (!document.hidden) navigator.serviceWorker.ready.then((each) => each.update()).catch(() => {});
}

function offerUpdate() {
  if (isUntouched() && !document.querySelector("dialog[open]")) return location.reload();
  const text = "A new version is ready. Your scores and your saved game are kept.";
  notify(
    "update",
    text,
    button("Start it", () => location.reload()),
  );
}
