// Links within the page, invitations, and handing either on.
import { button, element, toast } from "./dom.js";
import { reach } from "./site.js";

// What the lists show in place of these players' names, as in protocol/scores.h.
const ERASED_NAME = "(erased)";
const BANNED_NAME = "(banned)";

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

const USUAL_PORT = 1980;
const HERE = new URL(".", location.href);
const IS_LOOPBACK = /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(HERE.hostname);

/** @param {string} address */
const withPort = (address) => (/:\d+$/.test(address) ? address : `${address}:${USUAL_PORT}`);

/** Where others find this page, or null if there is no such address. */
function publicPage() {
  if (reach.url) return new URL(reach.url.replace(/\/?$/, "/"));
  const isBehindProxy = HERE.protocol === "https:" || HERE.pathname !== "/";
  if (!IS_LOOPBACK && (isBehindProxy || !reach.address)) return HERE;
  if (reach.address) return new URL(`${reach.scheme}://${withPort(reach.address)}/`);
  return reach.local ? new URL(`http://${reach.local}/`) : null;
}

/**
 * Where the game reaches the server. A port in the page's address is the game's too, unless it is a proxy's.
 * @param {URL} page
 */
export function gameAddress(page = publicPage() ?? HERE) {
  const isDirect = page.port && page.pathname === "/" && !reach.url;
  return reach.address || (isDirect ? page.host : `${page.hostname}:${reach.port}`);
}

/**
 * For the visitor's own game to open.
 * @param {string} room
 */
export const gameLink = (room = "") => `pacbattle://${gameAddress(HERE)}${room && `/${room}`}`;

/**
 * The link for others, as protocol/invitation.h describes it. Empty if only this computer can reach the server.
 * @param {string} path
 */
function invitationTo(path) {
  const page = publicPage();
  if (!page) return "";
  const game = gameAddress(page);
  const isImplied = withPort(game).toLowerCase() === withPort(page.host);
  return `${page.href}${path}${isImplied ? "" : `?game=${game}`}`;
}

/** @param {string} room empty for the server as a whole */
export const invitation = (room = "") => invitationTo(`play${room && `/${room}`}`);

/** @param {number} tournament */
export const entryInvitation = (tournament) => invitationTo(`enter/${tournament}`);

/**
 * Whether a browser that follows the link could not give the server's password.
 * @param {string} link
 */
export const lacksHttps = (link) => reach.password && !link.startsWith("https:");

/** Asks for the host's address again. Any other visitor's page has that address, and lives or dies with it. */
export async function followNetwork() {
  if (!IS_LOOPBACK || document.hidden) return;
  const answer = await fetch("reach.json").catch(() => null);
  if (answer?.ok) Object.assign(reach, await answer.json().catch(() => null));
}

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

/**
 * A link to a part of this page, at an address that others can reach if there is one.
 * @param {string} hash
 */
export const sharedLink = (hash) => new URL(hash, publicPage() ?? HERE).href;

/** @param {() => string} hash where the link leads, at the time of the click */
export function shareButton(hash = () => location.hash, label = "Copy link") {
  return button(label, () => copy(sharedLink(hash())));
}
