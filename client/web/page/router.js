// Shows the page that the address's hash names: #/SECTION/ARGUMENT?OPTIONS.
import { button, byId, element, fill, note, waiting } from "./dom.js";
import { icon } from "./icons.js";
import { LinkError } from "./link.js";
import { route } from "./links.js";
import { Refusal } from "./messages.js";
import { passwordForm } from "./password.js";
import { sentence } from "./text.js";

/**
 * What a page is given. All of it does nothing once the visitor has gone on.
 * @typedef {object} Visit
 * @property {string} argument
 * @property {URLSearchParams} options
 * @property {AbortSignal} signal fires when the visitor goes on
 * @property {(title: string, ...content: import("./dom.js").Child[]) => void} show
 * @property {(error: unknown) => void} fail as does throwing
 *
 * @typedef {{open: (visit: Visit) => void | Promise<void>, menu?: string, icon?: import("./icons.js").IconName}} Section
 */

const PRODUCT = document.title;

/** @param {unknown} error @param {() => void} retry */
function failure(error, retry) {
  if (error instanceof LinkError && error.code === Refusal.PASSWORD) return passwordForm(retry);
  return note(
    "That did not work",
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
  const offline = new Error("the server cannot be reached");
  return (visit) =>
    load().then(
      (open) => open(visit),
      () =>
        visit.show(
          "",
          failure(offline, () => location.reload()),
        ),
    );
}

/** @param {Record<string, Section>} sections by the first part of the hash */
export function startRouter(sections) {
  const page = byId("page");
  let visitor = new AbortController();

  async function open() {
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
      show("", failure(error, open));
      own.abort();
    };
    fill(
      byId("menu"),
      ...Object.entries(sections).map(
        ([key, { menu, icon: picture = "settings" }]) =>
          menu &&
          element("a", { href: route(key), "aria-current": key === name ? "page" : "false" }, icon(picture), menu),
      ),
    );
    show("", waiting("Loading"));
    scrollTo(0, 0);
    try {
      if (!Object.hasOwn(sections, name)) throw new Error("there is no page at this address");
      const visit = { argument: decodeURIComponent(argument), options: new URLSearchParams(options), show, fail };
      await sections[name].open({ ...visit, signal: own.signal });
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
