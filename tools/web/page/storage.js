// The page's canasta.sav, and the files that it has replaced, in IndexedDB.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{file: Bytes, replaced: number}} Earlier a file, and the time when it was replaced */

const TAB = `${Math.random()} `;
/** Each save has a new stamp. This is the one that was there when this tab read the file. */
let stampRead = "";

/** Another tab has saved since this one read the file. */
export class Overtaken extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does all of the work or none of it. The database is opened each time, so a fault can pass.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(current: IDBObjectStore, earlier: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open("canasta", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("current");
    opening.result.createObjectStore("earlier", { keyPath: "replaced" });
  };
  const database = await resultOf(opening);
  const transaction = database.transaction(["current", "earlier"], mode);
  database.close(); // once the transaction is over
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("current"), transaction.objectStore("earlier"));
  working.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([working, done]))[0];
}

/** Reads the file to play on from. @returns {Promise<Bytes | undefined>} */
export function open() {
  return transact("readonly", async (current) => {
    const [file, stamp] = await Promise.all(
      ["file", "stamp"].map((key) => resultOf(current.get(key))),
    );
    stampRead = stamp;
    return file;
  });
}

/** Reads the file only to look at it. @returns {Promise<Bytes | undefined>} */
export function peek() {
  return transact("readonly", (current) => resultOf(current.get("file")));
}

/**
 * @param {Bytes} file
 * @param {{keep?: Bytes, forget?: Earlier}} changes to the earlier files, made in the same step
 */
export function save(file, { keep, forget } = {}) {
  return transact("readwrite", async (current, earlier) => {
    const stamp = await resultOf(current.get("stamp"));
    if (stamp && stamp !== stampRead && !stamp.startsWith(TAB)) throw new Overtaken();
    if (forget) earlier.delete(forget.replaced);
    if (keep) earlier.add({ file: keep, replaced: Date.now() });
    current.put(file, "file");
    current.put(TAB + Math.random(), "stamp");
  });
}

/** @returns {Promise<Earlier[]>} */
export function earlierFiles() {
  return transact("readonly", (_, earlier) => resultOf(earlier.getAll()));
}
