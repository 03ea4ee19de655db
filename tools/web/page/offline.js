// Installing the service worker, which keeps the site for offline use and notices a new version.

import { button, dismiss, notify } from "./elements.js";
import { isUntouched } from "./session.js";

/** Waits until the service worker serves this page, or says why it does not. */
export async function goOffline() {
  try {
    const workers = navigator.serviceWorker;
    if (!workers.controller) await takeControl(await workers.register("service-worker.js"));
    workers.startMessages();
    await watchForUpdates(await workers.ready);
  } catch {
    const why = isSecureContext ? "the browser could not store it" : "its address is not HTTPS";
    const ok = button("OK", () => dismiss("offline"));
    notify("offline", `This page will not work offline: ${why}.`, ok);
  }
}

/** @param {ServiceWorkerRegistration} registration */
function takeControl({ active, installing }) {
  active?.postMessage("claim"); // a forced reload goes around it
  return new Promise((resolve, reject) => {
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !active) reject();
    });
  });
}

/** @param {ServiceWorkerRegistration} registration */
async function watchForUpdates(registration) {
  const versions = async () =>
    (await caches.keys()).filter((name) => name.startsWith(`canasta ${registration.scope} `));
  const [running] = await versions();

  function restart() {
    if (!registration.waiting) return location.reload();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => location.reload();
    registration.waiting.postMessage("take over", [port2]);
  }
  async function offer() {
    if ((await versions()).at(-1) === running) return;
    const text = "A new version is ready. Your scores and your saved game are kept.";
    if (isUntouched() && !document.querySelector("dialog[open]")) restart();
    else notify("update", text, button("Start it", restart));
  }
  function follow() {
    if (registration.waiting && !registration.installing) offer();
    registration.installing?.addEventListener("statechange", follow, { once: true });
  }
  function look() {
    if (!document.hidden) registration.update().catch(() => {}); // offline, this version goes on
  }

  registration.addEventListener("updatefound", follow);
  document.addEventListener("visibilitychange", look);
  follow();
  look();
}
