// Installing the service worker, which keeps the site for offline use and notices a new version.

import { button, dismiss, notify } from "./elements.js";
import { isUntouched, stop } from "./session.js";

/** Waits until the service worker serves this page, or says why it does not. */
export async function goOffline() {
  try {
    const workers = navigator.serviceWorker;
    if (!workers.controller) await takeControl(await workers.register("service-worker.js"));
    workers.startMessages();
    watchForUpdates(await workers.ready);
  } catch {
    const why = isSecureContext ? "the browser could not store it" : "its address is not HTTPS";
    const ok = button("OK", () => dismiss("offline"));
    notify("offline", `This page will not work offline: ${why}.`, ok);
  }
}

function nextController() {
  return new Promise((resolve) => {
    navigator.serviceWorker.addEventListener("controllerchange", resolve, { once: true });
  });
}

/** @param {ServiceWorkerRegistration} registration */
function takeControl({ active, installing }) {
  active?.postMessage("claim"); // a forced reload goes around it
  return new Promise((resolve, reject) => {
    nextController().then(resolve);
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !active) reject();
    });
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  async function restart() {
    if (registration.waiting) {
      stop("Updating…"); // a game that waits through the old service worker keeps it in place
      await nextController();
    }
    location.reload();
  }
  function offer() {
    const text = "A new version is ready. Your scores and your saved game are kept.";
    notify("update", text, button("Start it", restart));
  }
  function follow() {
    if (registration.waiting) offer();
    registration.installing?.addEventListener("statechange", follow, { once: true });
  }
  function look() {
    if (!document.hidden) registration.update().catch(() => {}); // offline, this version goes on
  }

  registration.addEventListener("updatefound", follow);
  document.addEventListener("visibilitychange", look);
  nextController().then(() => {
    if (isUntouched() && !document.querySelector("dialog[open]")) location.reload();
    else offer();
  });
  follow();
  look();
}
