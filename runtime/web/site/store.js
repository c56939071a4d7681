// Keeps the player's Turnwright folder in IndexedDB, so that saves and installed mods last.
//
// Two tabs would each append to their own copy of a save. So the tab that opened the store last owns it, and every
// transaction checks that. A file is stored in blocks, so that a command costs the same however long its save is.

import { HOME } from "./program.js";

const BLOCK_BYTES = 64 << 10;
const TABLES = ["blocks", "owner"];

/** @typedef {{ path: string, index: number, bytes: Uint8Array<ArrayBuffer>, modified: number }} Block */
/** @typedef {{ node: number, size: number, modified: number }} Stamp */

/** Another tab has opened the store. */
export class Taken extends Error {}

export class Store {
  token = crypto.getRandomValues(new Uint32Array(4)).join();
  /** The files as they are stored. @type {Map<string, Stamp>} */
  stored = new Map();

  /** Takes the store over, and puts its files among the player's. @param {string} game @param {EmscriptenFiles} files @param {() => void} onTaken */
  static async open(game, files, onTaken) {
    const name = `turnwright/${game}`;
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("blocks", { keyPath: ["path", "index"] });
      opening.result.createObjectStore("owner");
    };
    const store = new Store(await resultOf(opening), files);
    await store.restore();
    const tabs = new BroadcastChannel(name);
    tabs.onmessage = () => store.write(() => {}).catch((error) => error instanceof Taken && onTaken());
    tabs.postMessage("opened");
    return store;
  }

  /** @param {IDBDatabase} database @param {EmscriptenFiles} files */
  constructor(database, files) {
    this.database = database;
    this.files = files;
  }

  async restore() {
    const transaction = this.database.transaction(TABLES, "readwrite");
    transaction.objectStore("owner").put(this.token, "token");
    /** @type {Block[]} */
    const blocks = await resultOf(transaction.objectStore("blocks").getAll());
    for (const { path, bytes, modified } of blocks) {
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(path, bytes, { flags: "a" });
      this.files.utime(path, modified, modified);
    }
    this.stored = this.stamps();
  }

  /** Stores all that has changed, or none of it. */
  async keep() {
    const now = this.stamps();
    const isStored = (/** @type {string} */ path) =>
      JSON.stringify(now.get(path)) === JSON.stringify(this.stored.get(path));
    const changed = [...new Set([...now.keys(), ...this.stored.keys()])].filter((path) => !isStored(path));
    if (changed.length === 0) return;
    await this.write((blocks) => {
      for (const path of changed) this.replace(blocks, path, now.get(path));
    });
    this.stored = now;
  }

  /** @param {(blocks: IDBObjectStore) => void} change */
  async write(change) {
    const transaction = this.database.transaction(TABLES, "readwrite");
    if ((await resultOf(transaction.objectStore("owner").get("token"))) !== this.token) throw new Taken();
    try {
      change(transaction.objectStore("blocks"));
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @param {IDBObjectStore} blocks @param {string} path @param {Stamp | undefined} stamp None if the file is gone. */
  replace(blocks, path, stamp) {
    const before = this.stored.get(path);
    // A save is either appended to, or replaced by another file.
    const isAppended = before && before.node === stamp?.node && path.endsWith(".save");
    const first = isAppended ? Math.floor(before.size / BLOCK_BYTES) : 0;
    blocks.delete(IDBKeyRange.bound([path, first], [path, Infinity]));
    if (!stamp) return;
    const file = this.files.open(path, "r");
    for (let index = first; index * BLOCK_BYTES <= stamp.size; index += 1) {
      const bytes = new Uint8Array(Math.min(BLOCK_BYTES, stamp.size - index * BLOCK_BYTES));
      this.files.read(file, bytes, 0, bytes.length, index * BLOCK_BYTES);
      blocks.put(/** @satisfies {Block} */ ({ path, index, bytes, modified: stamp.modified }));
    }
    this.files.close(file);
  }

  /** @param {string} folder @param {Map<string, Stamp>} found */
  stamps(folder = HOME, found = new Map()) {
    this.files.mkdirTree(folder);
    for (const name of this.files.readdir(folder).filter((name) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      const { mode, ino, size, mtime } = this.files.stat(path);
      if (!this.files.isDir(mode)) found.set(path, { node: ino, size, modified: mtime.getTime() });
      else if (path !== `${HOME}/locks`) this.stamps(path, found);
    }
    return found;
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
