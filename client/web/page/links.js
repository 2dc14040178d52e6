// Links within the page, invitations to the game, and handing either on.
import { button, element, toast } from "./dom.js";
import { BANNED_NAME, ERASED_NAME } from "./messages.js";
import { publicAddress } from "./site.js";

/**
 * The parts may be any text.
 * @param {string[]} parts
 */
export const route = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** @param {string} name */
export const hasPage = (name) => name !== ERASED_NAME && name !== BANNED_NAME;

/** @param {string} name */
export const plainName = (name) => element("bdi", { class: "name" }, name);

/**
 * A guest's link says so, since someone may have claimed the name and then has its page.
 * @param {string} name
 */
export function playerLink(name, isGuest = false) {
  if (!hasPage(name)) return plainName(name);
  return element("a", { href: route("player", name) + (isGuest ? "?guest" : ""), class: "name" }, name);
}

/**
 * Erasing a name deletes the replays of its matches.
 * @param {string} match @param {(string | null)[]} players
 */
export function replayLink(match, players = [], label = "Replay") {
  return !players.includes(ERASED_NAME) && element("a", { href: route("replay", match) }, label);
}

/** Unless the host has said, the game's port is the page's. Under a proxy's path only the host is known. */
export function gameAddress() {
  return publicAddress || (/^\/(index\.html)?$/.test(location.pathname) ? location.host : location.hostname);
}

export const invitation = (room = "") => `pacbattle://${gameAddress()}${room && `/${room}`}`;

/**
 * The clipboard's own interface is only for HTTPS and loopback, and a club's server often has neither.
 * @param {string} text
 */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = element("textarea", { class: "unseen", readonly: "" }, text);
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}

/** @param {string} text */
export async function copy(text) {
  const copied = await (navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  ) ?? false);
  if (copied || copyBySelection(text)) toast(`Copied ${text}`);
  else prompt("Copy this:", text);
}

/** @param {() => string} hash where the link leads, at the time of the click */
export function shareButton(hash = () => location.hash, label = "Copy link") {
  return button(label, () => copy(new URL(hash(), location.href).href));
}
