// The server's JSON API (docs/reference/api.md), for lists that the game's own messages do not have.
import { setText } from "./dom.js";
import { askWelcome } from "./lobby.js";
import { savedPassword } from "./password.js";

const ANSWER_MS_MAX = 20000;
const REFRESH_MS = 4000;

let isWelcomed = false;

/**
 * Null from a server that takes a password to watch, where the page makes do with the game's messages.
 * @param {string} path after api/v1/
 * @param {Record<string, string>} [options] those that are empty are left out
 * @returns {Promise<unknown>}
 */
export async function askApi(path, options = {}) {
  if (!isWelcomed) await askWelcome(); // which is what finds out that a password is needed
  isWelcomed = true;
  if (savedPassword()) return null;
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  const response = await fetch(`api/v1/${path}?${query}`, { signal: AbortSignal.timeout(ANSWER_MS_MAX) }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || !body) throw new Error(body?.error ?? `the server answered with status ${response.status}`);
  return body;
}

/**
 * Runs `refresh` every few seconds while the page is in sight. What is shown outlasts a failure, which
 * `warning` then tells of.
 * @param {() => Promise<unknown>} refresh @param {Element} warning @param {AbortSignal} signal
 */
export async function keepFresh(refresh, warning, signal) {
  let wake = () => {};
  document.addEventListener("visibilitychange", () => wake(), { signal });
  while (!signal.aborted) {
    // Spread out, since a hall full of phones shares one address's allowance.
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, REFRESH_MS * (1 + Math.random() / 2));
    });
    if (signal.aborted || document.hidden) continue;
    await refresh().then(
      () => setText(warning, ""),
      (error) => setText(warning, `This may be out of date: ${error.message}. Trying again…`),
    );
  }
}
