// The server's JSON API (docs/api.md), for lists that the game's own messages do not have.
import { askWelcome } from "./lobby.js";
import { savedPassword } from "./password.js";

/**
 * Null from a server that takes a password to watch, which shuts its API.
 * @param {string} path after api/v1/
 * @param {Record<string, string>} [options] those that are empty are left out
 * @returns {Promise<unknown>}
 */
export async function askApi(path, options = {}) {
  await askWelcome(); // which is what finds out that a password is needed
  if (savedPassword()) return null;
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  const response = await fetch(`api/v1/${path}?${query}`).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || !body) throw new Error(body?.error ?? `the server answered with status ${response.status}`);
  return body;
}
