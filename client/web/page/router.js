// Shows the page that the address's hash names: #/SECTION/ARGUMENT?OPTIONS.
import { unreachable, untilDue } from "./api.js";
import { button, byId, element, fill, keepingFocus, note, update, waiting } from "./dom.js";
import { icon } from "./icons.js";
import { route } from "./links.js";
import { passwordForm } from "./password.js";
import { keepScroll, recall, remember } from "./place.js";
import { sentence } from "./text.js";

/**
 * What a page is given. All of it does nothing once the visitor has gone on.
 * @typedef {object} Visit
 * @property {string} argument
 * @property {URLSearchParams} options
 * @property {AbortSignal} signal fires when the visitor goes on
 * @property {(title: string, ...content: import("./dom.js").Child[]) => void} show
 * @property {(error: unknown) => void} fail as does throwing. An error with `needsPassword` shows the form for it.
 *   With `mayPass`, the page is opened again every few seconds, until that works.
 *
 * A section's `open` settles once the page has its full height, and the scroll position is then put back.
 * @typedef {{open: (visit: Visit) => void | Promise<void>, menu?: string, icon?: import("./icons.js").IconName}} Section
 */

const PRODUCT = document.title;
const RETRY_MS = 3000;
const RELOADS_MAX = 3;

/** @param {unknown} error @param {() => void} retry */
function failure(error, retry) {
  if (Object(error).needsPassword) return passwordForm(retry);
  return note(
    Object(error).mayPass ? "Waiting for the server" : "That did not work",
    sentence(error instanceof Error ? error.message : `${error}`),
    element(
      "div",
      { class: "row" },
      button("Try again", retry, { class: "main" }),
      element("a", { class: "button", href: route() }, "Home"),
    ),
  );
}

/**
 * A section that is left out of the first load. A browser remembers a module that it failed to fetch, so
 * only loading the page again tries anew.
 * @param {() => Promise<Section["open"]>} load
 * @returns {Section["open"]}
 */
export function lazily(load) {
  return async (visit) => {
    const open = await load().catch(() => null);
    if (open) return open(visit);
    visit.show(
      "",
      failure(unreachable(), () => location.reload()),
    );
    const answers = () =>
      fetch(".", { method: "HEAD", cache: "no-store" }).then(
        ({ ok }) => ok,
        () => false,
      );
    while (!visit.signal.aborted && !(await answers())) await untilDue(RETRY_MS, visit.signal);
    // The fault may lie in the module itself, and then loading again would never end.
    if (visit.signal.aborted || recall("reloads", 0) >= RELOADS_MAX) return;
    remember("reloads", recall("reloads", 0) + 1);
    location.reload();
  };
}

/** @param {Record<string, Section>} sections by the first part of the hash */
export function startRouter(sections) {
  const page = byId("page");
  let visitor = new AbortController();

  /** @param {boolean} [isRetry] leaves the error on show until there is something else */
  async function open(isRetry = false) {
    visitor.abort();
    const own = (visitor = new AbortController());
    const [, name, argument, options] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
    /** @type {Visit["show"]} */
    const show = (title, ...content) => {
      if (own.signal.aborted) return;
      document.title = title && title !== PRODUCT ? `${title} - ${PRODUCT}` : PRODUCT;
      fill(page, ...content);
    };
    /** @type {Visit["fail"]} */
    const fail = (error) => {
      if (own.signal.aborted) return;
      keepingFocus(page, () =>
        show(
          "",
          failure(error, () => open()),
        ),
      );
      own.abort();
      const { signal } = (visitor = new AbortController());
      if (Object(error).mayPass) untilDue(RETRY_MS, signal).then(() => (signal.aborted ? undefined : open(true)));
    };
    update(
      byId("menu"),
      ...Object.entries(sections).map(
        ([key, { menu, icon: picture = "settings" }]) =>
          !!menu &&
          element("a", { href: route(key), "aria-current": key === name ? "page" : "false" }, icon(picture), menu),
      ),
    );
    if (!isRetry) show("", waiting("Loading"));
    scrollTo(0, 0);
    try {
      if (!Object.hasOwn(sections, name)) throw new Error("there is no page at this address");
      const visit = { argument: decodeURIComponent(argument), options: new URLSearchParams(options), show, fail };
      await sections[name].open({ ...visit, signal: own.signal });
      if (!own.signal.aborted)
        keepScroll(
          window,
          "scroll",
          () => scrollY,
          (y) => scrollTo(0, y),
          own.signal,
        );
    } catch (error) {
      fail(error instanceof URIError ? new Error("this link is garbled") : error);
    }
  }

  addEventListener("hashchange", () => {
    open();
    page.focus({ preventScroll: true });
  });
  open();
}
