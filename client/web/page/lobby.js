// Questions to the server, one at a time, over a link that is in no room and closes when idle.
import { Link, LinkError } from "./link.js";
import { Purpose, requests } from "./messages.js";
import { joinBytes } from "./wire.js";

/** @typedef {import("./messages.js").Bodies} Bodies */

const QUESTION_GAP_MS = 90; // within the server's limit on requests
const ANSWER_MS_MAX = 10000;
const IDLE_MS = 3000;

/** @type {Link | null} */
let link = null;
/** @type {Bodies["welcome"]} */
let welcome;
/** @type {{type: string, resolve: (body: never) => void, reject: (error: Error) => void} | null} */
let awaited = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let idleTimer = 0;

/** @param {Error} [error] */
function hangUp(error) {
  link?.close();
  link = null;
  if (error) awaited?.reject(error);
}

/**
 * @template {keyof Bodies} Type
 * @param {Type} type
 * @returns {Promise<Bodies[Type]>}
 */
async function answer(type) {
  const timer = setTimeout(() => hangUp(new LinkError("the server did not answer in time")), ANSWER_MS_MAX);
  try {
    return await new Promise((resolve, reject) => (awaited = { type, resolve, reject }));
  } finally {
    awaited = null;
    clearTimeout(timer);
  }
}

/**
 * @template T
 * @param {(link: Link) => T | Promise<T>} job
 * @returns {Promise<T>}
 */
function withLink(job) {
  const done = queue.then(async () => {
    clearTimeout(idleTimer);
    let open = link;
    if (!open) {
      open = link = new Link(
        { purpose: Purpose.LOBBY },
        ({ type, body }) => {
          if (awaited?.type === type) awaited.resolve(/** @type {never} */ (body));
        },
        hangUp,
      );
      welcome = await answer("welcome");
    }
    return job(open);
  });
  queue = Promise.allSettled([done]).then(() => {
    idleTimer = window.setTimeout(() => hangUp(), IDLE_MS);
    return new Promise((resolve) => setTimeout(resolve, QUESTION_GAP_MS));
  });
  return done;
}

/**
 * @template {keyof Bodies} Type
 * @param {unknown[]} request
 * @param {Type} type
 */
function ask(request, type) {
  return withLink((open) => {
    open.send(request);
    return answer(type);
  });
}

export const askWelcome = () => withLink(() => welcome);
export const askRooms = () => ask(requests.roomList(), "roomList");

/** @param {import("./messages.js").Query} query */
export async function askScores(query) {
  const page = await ask(requests.scores(query), "scores");
  if (page.error) throw new Error(page.error);
  return page;
}

/**
 * @param {string} match
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function askReplay(match, signal, onProgress) {
  const parts = [];
  for (let size = 0; ;) {
    const { bytes, total, error } = await ask(requests.replay(match, size), "replayChunk");
    signal.throwIfAborted();
    if (error || bytes.length === 0) throw new Error(error || "the server's replay is empty");
    parts.push(bytes);
    size += bytes.length;
    if (size >= total) return joinBytes(parts);
    onProgress(size / total);
  }
}
