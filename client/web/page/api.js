// The server's JSON API (docs/reference/api.md), from which every page but a match is made.
import { setText } from "./dom.js";
import { forgetPassword, savedPassword } from "./password.js";
import { isPrivate } from "./site.js";
import { reloadIfUpgraded } from "./upgrade.js";

const ANSWER_MS_MAX = 20000;
const DOWNLOAD_MS_MAX = 120000;
const TOO_MANY_REQUESTS = 429;
const TRIES_MAX = 4;
const RETRY_MS = 500;
const REFRESH_MS = 4000;

export class ApiError extends Error {
  /** @param {string} text @param {number} status HTTP's, or 0 if no answer came */
  constructor(text, status) {
    super(text);
    this.status = status;
    this.needsPassword = status === 401;
    this.mayPass = status === 0 || status === TOO_MANY_REQUESTS || status >= 500;
  }
}

export const unreachable = () => new ApiError("the server cannot be reached", 0);

/**
 * Waits for up to half as long again. A hall full of phones shares one address's allowance of requests, so they
 * must not all ask at the same moment.
 * @param {number} ms
 */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms * (1 + Math.random() / 2)));

/** @param {string} address @param {number} msMax @returns {Promise<ArrayBuffer>} */
async function fetchOnce(address, msMax) {
  const password = savedPassword();
  if (isPrivate && !password) throw new ApiError("this server needs a password", 401);
  // A header is a string of bytes, and the server wants those of UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(password));
  const headers = new Headers(password ? { Authorization: `Bearer ${bytes}` } : {});
  let response, body;
  try {
    response = await fetch(address, { headers, signal: AbortSignal.timeout(msMax) });
    body = await response.arrayBuffer();
  } catch {
    throw unreachable();
  }
  if (response.ok) return body;
  if (response.status === 401) forgetPassword();
  const refusal = await new Response(body).json().catch(() => null); // a proxy's may be HTML
  throw new ApiError(refusal?.error ?? `the server answered with status ${response.status}`, response.status);
}

let provenPassword = "";
/** @type {Promise<unknown>} */
let lastTry = Promise.resolve();

/**
 * Until the server has taken the password, requests go one at a time, so that a wrong one costs only one try.
 * @param {string} address @param {number} msMax
 */
function fetchInTurn(address, msMax) {
  const password = savedPassword();
  if (password === provenPassword) return fetchOnce(address, msMax);
  const answer = lastTry.then(() => fetchOnce(address, msMax));
  lastTry = answer.then(
    () => (provenPassword = password),
    () => {},
  );
  return answer;
}

/** @param {string} path @param {Record<string, string>} options @param {number} msMax */
async function ask(path, options, msMax) {
  const query = `${new URLSearchParams(Object.entries(options).filter(([, value]) => value))}`;
  for (let tries = 1; ; tries++) {
    try {
      return await fetchInTurn(`api/v1/${path}${query && `?${query}`}`, msMax);
    } catch (error) {
      if (/** @type {ApiError} */ (error).status !== TOO_MANY_REQUESTS || tries === TRIES_MAX) throw error;
      await pause(RETRY_MS * tries);
    }
  }
}

/**
 * @param {string} path after api/v1/
 * @param {Record<string, string>} [options] those that are empty are left out
 * @returns {Promise<any>} as the reference describes it
 */
export async function askApi(path, options = {}) {
  // The sign-in page of a Wi-Fi network answers in the server's place, and not with JSON.
  return new Response(await ask(path, options, ANSWER_MS_MAX)).json().catch(() => Promise.reject(unreachable()));
}

/**
 * A file, such as a replay. A plain link to it could not carry the password.
 * @param {string} path after api/v1/
 */
export const askApiBytes = async (path) => new Uint8Array(await ask(path, {}, DOWNLOAD_MS_MAX));

/**
 * Follows `next` to the end, and joins the pages' lists.
 * @param {string} path @param {string} list the field @param {Record<string, string>} [options]
 * @returns {Promise<any>}
 */
export async function askWhole(path, list, options = {}) {
  const items = [];
  for (let cursor = ""; ;) {
    const page = await askApi(path, { ...options, cursor });
    items.push(...page[list]);
    if (!page.next) return { ...page, [list]: items };
    cursor = `${page.next}`;
  }
}

/**
 * Waits for that long, and then for the page to be in sight. Coming back into sight ends the wait at once.
 * @param {number} ms @param {AbortSignal} signal
 */
export async function untilDue(ms, signal) {
  const waiting = new AbortController();
  await new Promise((resolve) => {
    const wake = () => document.hidden || resolve(null);
    document.addEventListener("visibilitychange", wake, { signal: waiting.signal });
    signal.addEventListener("abort", resolve, { signal: waiting.signal });
    pause(ms).then(wake);
  });
  waiting.abort();
}

/**
 * Runs `refresh` again and again while the page is in sight. What is shown outlasts a failure, which `warning`
 * tells of until the next success.
 * @param {() => Promise<unknown>} refresh
 * @param {Element} warning
 * @param {{signal: AbortSignal, fail?: (error: unknown) => void}} visit `fail` is told if a password is needed
 * @param {() => number} [periodMs]
 */
export async function keepFresh(refresh, warning, { signal, fail }, periodMs = () => REFRESH_MS) {
  while (!signal.aborted) {
    await untilDue(warning.textContent ? REFRESH_MS : periodMs(), signal);
    if (signal.aborted) return;
    await refresh().then(
      () => {
        if (warning.textContent) reloadIfUpgraded();
        setText(warning, "");
      },
      (error) =>
        error.needsPassword && fail
          ? fail(error)
          : setText(warning, `This may be out of date: ${error.message}. Trying again…`),
    );
  }
}
