// Inviting people: a link and its QR code, which the server draws.
import { button, element, refiller } from "./dom.js";
import { copy, followNetwork, invitation, lacksHttps } from "./links.js";

/** @typedef {"" | "wall" | "corner"} Look for the back of a room, or small enough to stand beside a match */

const NETWORK_CHECK_MS = 3000;

/**
 * The link goes to the server in the picture's address, so it must hold no secret.
 * @param {string} link of up to 399 bytes, starting with http:// or https://
 */
export function qrCode(link) {
  return element("img", { class: "qr", src: `qr.svg?${new URLSearchParams({ link })}`, alt: `QR code for ${link}` });
}

/** @param {string} link */
function offer(link) {
  // A line may break after a slash, or before the port. The rest of the link is for the game, and nobody need type it.
  const parts = link.replace(/\?.*/, "").split(/(?<=[^/]\/)(?!\/)|(?=:\d+\/)/);
  return [
    qrCode(link),
    element(
      "div",
      { class: "invite-words" },
      element("p", { class: "quiet" }, "Scan to play, or open"),
      element("p", { class: "invite-link" }, ...parts.flatMap((part) => [part, element("wbr")])),
      lacksHttps(link) &&
        element(
          "p",
          { class: "warning" },
          "This server has a password, so browsers need HTTPS. The game can use this link.",
        ),
      button("Copy invitation", () => copy(link)),
    ),
  ];
}

const unreachable = () =>
  element(
    "p",
    { class: "invite-words quiet" },
    "There is no address to invite others to: this page is open at one that only this computer can reach. " +
      "Connect to a network and let the server listen on it, or set server.public_address.",
  );

/**
 * The QR code, the link and a button that copies it. It follows changes of the host's network for as long as it
 * is in the page. The CSS property --qr sets the code's size.
 * @param {() => string} findLink
 * @param {Look} look
 */
export function linkPanel(findLink, look = "") {
  const panel = element("div", { class: `invite ${look}` });
  const refill = refiller(panel);
  // A picture that did not come is asked for again.
  let failures = 0;
  panel.addEventListener("error", () => failures++, { capture: true });
  async function follow() {
    const link = findLink();
    refill([link, failures], () => (link ? offer(link) : [unreachable()]));
    await new Promise((resolve) => setTimeout(resolve, NETWORK_CHECK_MS));
    if (!panel.isConnected) return;
    await followNetwork();
    follow();
  }
  follow();
  return panel;
}

/** @param {string} room empty for the server as a whole @param {Look} look */
export const invitePanel = (room = "", look = "") => linkPanel(() => invitation(room), look);
