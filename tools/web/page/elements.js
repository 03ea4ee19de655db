// Finding and making the page's elements. Text only ever goes in as text, never as HTML.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} [_type] for the type checker
 * @returns {T}
 */
export function byId(id, _type) {
  return /** @type {T} */ (document.getElementById(id));
}

/** @param {string} tag @param {(string | Node)[]} contents */
export function make(tag, ...contents) {
  const element = document.createElement(tag);
  element.append(...contents);
  return element;
}

/** @param {string} label @param {() => void} action */
export function button(label, action) {
  return Object.assign(make("button", label), { onclick: () => action() });
}

/**
 * Shows a message above the handheld, in place of any other on the same topic.
 * @param {string} topic @param {string} text @param {Node[]} buttons
 */
export function notify(topic, text, ...buttons) {
  const id = `notice-${topic}`;
  if (byId(id)?.firstChild?.textContent === text) return;
  dismiss(topic);
  byId("notices").append(Object.assign(make("p", text, ...buttons), { id }));
}

/** @param {string} topic */
export function dismiss(topic) {
  byId(`notice-${topic}`)?.remove();
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
