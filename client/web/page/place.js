// Where the visitor was on a page: how far down, and what they had opened or typed. It is kept with the page's entry
// in the browser's history, so that Back and a reload return to it, and a fresh visit does not.

const VERSION = 1;
const SCROLL_REST_MS = 150;

history.scrollRestoration = "manual"; // the browser would scroll before the lists have come

const stored = () => (history.state?.version === VERSION ? history.state.place : {});

/**
 * Gives `usual` unless something of its type was kept.
 * @template {string | number} Value
 * @param {string} name @param {Value} usual
 * @returns {Value}
 */
export function recall(name, usual) {
  const value = stored()?.[name];
  return typeof value === typeof usual ? value : usual;
}

/** @param {string} name @param {string | number} value */
export function remember(name, value) {
  if (stored()?.[name] === value) return;
  history.replaceState({ ...history.state, version: VERSION, place: { ...stored(), [name]: value } }, "");
}

/**
 * Puts back a scroll position, and from then on keeps it. Safari limits how often history may be written, so that is
 * done once scrolling rests, or just before a click that may lead away.
 * @param {EventTarget} scroller
 * @param {string} name
 * @param {() => number} read
 * @param {(position: number) => void} write
 * @param {AbortSignal} signal
 */
export function keepScroll(scroller, name, read, write, signal) {
  if (recall(name, 0)) write(recall(name, 0));
  let timer = 0;
  const save = () => remember(name, Math.round(read()));
  const cancel = () => clearTimeout(timer);
  function saveSoon() {
    cancel();
    timer = window.setTimeout(save, SCROLL_REST_MS);
  }
  scroller.addEventListener("scroll", saveSoon, { signal });
  addEventListener("click", save, { signal, capture: true });
  addEventListener("beforeunload", save, { signal });
  addEventListener("popstate", cancel, { signal });
  signal.addEventListener("abort", cancel);
}
