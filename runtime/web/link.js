// The socket to the server. It comes back by itself when it is cut.

import { prefer, settings } from "./settings.js";

const RETRY_MS = 700;
/** The server speaks every five seconds. */
const LONGEST_SILENCE_MS = 20_000;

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

/** @type {WebSocket} */
let socket;
let lastId = 0;
/** @type {Map<number, { resolve: (value: any) => void, reject: (reason: Refusal) => void, onProgress?: OnProgress }>} */
const waiting = new Map();

/** @param {(push: Push) => void} receive @param {(connected: boolean) => void} report */
export function connect(receive, report) {
  let denied = false;
  const languages = [settings.language, ...navigator.languages].filter(Boolean).join(",");
  socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/socket?${location.hash.slice(1)}&languages=${languages}`,
  );
  let silence = setTimeout(giveUp, LONGEST_SILENCE_MS);
  socket.onopen = () => report(true);
  socket.onclose = giveUp;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(giveUp, LONGEST_SILENCE_MS);
    /** @type {Push} */
    const message = JSON.parse(data);
    denied ||= message.type === "denied";
    if (message.type === "progress") return waiting.get(message.id)?.onProgress?.(message);
    if (message.type !== "reply") return receive(message);
    if ("error" in message) waiting.get(message.id)?.reject(new Refusal(message));
    else waiting.get(message.id)?.resolve(message.ok);
    waiting.delete(message.id);
  };
  // Closing a dead socket takes as long as its other end does to answer, so that is not waited for.
  function giveUp() {
    clearTimeout(silence);
    Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
    for (const request of waiting.values()) request.reject(cutOff());
    waiting.clear();
    if (denied) return;
    report(false);
    setTimeout(() => connect(receive, report), RETRY_MS);
  }
}

/** @param {ServerRequest} message @param {OnProgress} [onProgress] @returns {Promise<any>} */
export function request(message, onProgress) {
  lastId += 1;
  return send(lastId, JSON.stringify({ id: lastId, ...message }), onProgress);
}

/** By the time of its reply, the server has sent all again in that language. @param {string} language */
export function chooseLanguage(language) {
  prefer({ language });
  return request({ op: "language", language });
}

/** A binary message has no room for a number, so its reply has 0. @param {Blob} zip @returns {Promise<string>} */
export const install = (zip) => send(0, zip);

/** @param {number} id @param {string | Blob} data @param {OnProgress} [onProgress] @returns {Promise<any>} */
function send(id, data, onProgress) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.reject(cutOff());
  socket.send(data);
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject, onProgress }));
}

const cutOff = () => new Refusal({ error: "the connection is lost", stale: true, problems: null });
