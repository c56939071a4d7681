// Requests to the server and what it sends, over a socket or, in an exported site, to a worker.

import { prefer, settings } from "./settings.js";
import { openSocket } from "./socket.js";

/** Whether this page is an exported site, which has no guests and no workshop. */
export const isSite = document.querySelector('meta[name="turnwright-game"]') !== null;

/** Why the server did not do something. */
export class Refusal extends Error {
  /** @param {Pick<Refused, "error" | "stale" | "problems"> & Partial<Refused>} reply */
  constructor(reply) {
    super(reply.error);
    this.code = reply.refusal?.code;
    this.stale = reply.stale;
    this.problems = reply.problems;
  }
}

/** @typedef {(progress: Progress) => void} OnProgress */

/** @type {Channel | undefined} */
let channel;
let lastId = 0;
/** @type {Map<number, { resolve: (value: any) => void, reject: (reason: Refusal) => void, onProgress?: OnProgress }>} */
const waiting = new Map();

/** @param {(push: Push) => void} receive @param {(status: LinkStatus) => void} report */
export async function connect(receive, report) {
  const open = isSite ? (await import("./site/channel.js")).openChannel : openSocket;
  channel = open({
    languages: () => [settings.language, ...navigator.languages].filter(Boolean),
    receive(message) {
      if (message.type === "progress") return waiting.get(message.id)?.onProgress?.(message);
      if (message.type !== "reply") return receive(message);
      if ("error" in message) waiting.get(message.id)?.reject(new Refusal(message));
      else waiting.get(message.id)?.resolve(message.ok);
      waiting.delete(message.id);
    },
    lose() {
      for (const request of waiting.values()) request.reject(cutOff());
      waiting.clear();
    },
    report,
  });
}

/** @param {ServerRequest} message @param {OnProgress} [onProgress] @returns {Promise<any>} */
export const request = (message, onProgress) => send(message, (text) => text, onProgress);

/** By the time of its reply, the server has sent all again in that language. @param {string} language */
export function chooseLanguage(language) {
  prefer({ language });
  return request({ op: "language", language });
}

/** Hands the server a save, or a zip of mods. @param {File} file @returns {Promise<Uploaded>} */
export const upload = (file) => send({ op: "upload", name: file.name }, (text) => new Blob([text, "\n", file]));

/**
 * @param {ServerRequest} message @param {(text: string) => string | Blob} wrap @param {OnProgress} [onProgress]
 * @returns {Promise<any>}
 */
function send(message, wrap, onProgress) {
  const id = ++lastId;
  if (!channel?.send(wrap(JSON.stringify({ id, ...message })))) return Promise.reject(cutOff());
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject, onProgress }));
}

const cutOff = () => new Refusal({ error: "the connection is lost", stale: true, problems: null });
