// Loads the page again once the server has another release. The address and the tab's storage stay,
// and with them the room and the seat.

const CHECK_MS = 60000;
const GONE = 410;

/** Call it on any sign of a restart. The server says that this very file is gone. */
export async function reloadIfUpgraded() {
  const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === GONE) location.reload();
}

/** For a restart that leaves no sign, as on a page that asks the server nothing. */
export function watchForUpgrades() {
  const check = () => document.hidden || reloadIfUpgraded();
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
  addEventListener("hashchange", check);
}
