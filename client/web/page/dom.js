// Builds the page's elements. Strings only ever become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function furnish(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  fill(made, ...children);
  return made;
}

/**
 * Replaces all that is in an element.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function shape(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves the page alone if the text is as it was.
 * @param {Element} target @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Runs a change. If that removes the focused control, the focus goes to the link to the same place, or else to a
 * control of the item with the same `data-key`, or else to whatever now stands where it stood.
 * @param {Element} parent @param {() => void} change
 */
export function keepingFocus(parent, change) {
  const controls = () =>
    [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("a, button"))].filter((it) => it.offsetParent);
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const place = parent.contains(focused) ? controls().indexOf(focused) : -1;
  change();
  if (place < 0 || document.activeElement === focused) return;
  const target = (/** @type {Element} */ control) => control.getAttribute("href") ?? control.textContent;
  const item = (/** @type {Element} */ control) => control.closest("[data-key]")?.getAttribute("data-key");
  const nearest = controls()
    .map((control, index) => ({ control, distance: Math.abs(index - place) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ control }) => control);
  const heir =
    nearest.find((control) => target(control) === target(focused)) ??
    nearest.find((control) => item(focused) && item(control) === item(focused)) ??
    nearest[0];
  heir?.focus({ preventScroll: true });
}

/**
 * Like fill(), for children without handlers. One that looks the same as before is left in the page, which keeps the
 * focus, a selection, and a press that has begun.
 * @param {Element} parent @param {(Element | false)[]} children
 */
export function update(parent, ...children) {
  const unused = new Set(parent.children);
  const wanted = children
    .filter((child) => !!child)
    .map((child) => {
      for (const old of unused) if (old.isEqualNode(child) && unused.delete(old)) return old;
      return child;
    });
  keepingFocus(parent, () => {
    for (const old of unused) old.remove();
    wanted.forEach(
      (child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null),
    );
  });
}

/**
 * Gives a function that rebuilds an element's content only when its key changes, which keeps the focus
 * and the selection.
 * @param {Element} parent
 */
export function refiller(parent) {
  let shown = "";
  return (/** @type {unknown} */ key, /** @type {() => Child[]} */ build) => {
    const wanted = JSON.stringify(key);
    if (wanted !== shown) keepingFocus(parent, () => fill(parent, ...build()));
    shown = wanted;
  };
}

/** @param {Child | Child[]} label @param {() => void} act @param {Record<string, string>} [attributes] */
export function button(label, act, attributes = {}) {
  return Object.assign(element("button", { type: "button", ...attributes }, ...[label].flat()), { onclick: act });
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  return element("label", { class: "field" }, label, control, hint && element("small", {}, hint));
}

/**
 * What stands in for content that is missing.
 * @param {string} title @param {string} detail @param {Child[]} more
 */
export function note(title, detail, ...more) {
  return element("div", { class: "note" }, element("h2", {}, title), detail && element("p", {}, detail), ...more);
}

/** @param {string} text */
export const waiting = (text) => element("p", { class: "waiting", role: "status" }, text);

/**
 * A column is its heading, and the classes of its cells.
 * @param {[string, string?][]} columns
 */
export function table(columns) {
  const body = element("tbody");
  const headings = columns.map(([title, kind = ""]) => element("th", { class: kind, scope: "col" }, title));
  const row = (/** @type {Child[]} */ cells) =>
    element("tr", {}, ...cells.map((cell, i) => element("td", { class: columns[i][1] ?? "" }, cell)));
  return {
    node: element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body),
    add: (/** @type {Child[]} */ cells) => body.append(row(cells)),
    setRows: (/** @type {Child[][]} */ rows) => update(body, ...rows.map(row)),
  };
}

/**
 * Opens a dialog over the page. Escape, its Close button, a press outside it or going to another page closes
 * it, and it is then removed.
 * @param {string} title @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = () => node.close();
  const heading = element(
    "header",
    { class: "spread" },
    element("h2", {}, title),
    button("Close", close, { class: "plain" }),
  );
  const node = element("dialog", { "aria-label": title }, element("div", { class: "stack" }, heading, ...content));
  node.onpointerdown = ({ target, clientX: x, clientY: y }) => {
    if (target === node && !overlap(node.getBoundingClientRect(), new DOMRect(x, y))) close();
  };
  addEventListener("hashchange", close);
  node.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    node.remove();
  });
  document.body.append(node);
  node.showModal();
  return node;
}

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const TOAST_MS = 3500;
const TOAST_STEP_PX = 8;
const toastNode = byId("toast");
let toastTimer = 0;

/** A part of the match on show, as its view states it. @param {Element} layer @param {"board" | "free"} part */
function matchPart(layer, part) {
  const view = /** @type {HTMLElement | null} */ (layer.querySelector(".match-view"));
  if (!view) return new DOMRect();
  const [x, y, width, height] = [..."xywh"].map((side) => parseFloat(view.style.getPropertyValue(`--${part}-${side}`)));
  const { left, top } = view.getBoundingClientRect();
  return new DOMRect(left + x, top + y, width, height);
}

/**
 * A brief message, at the lowest place in the window where it covers the least. Taps pass through it, so it covers
 * controls before it covers a board.
 * @param {string} text
 */
export function toast(text) {
  const layer = document.querySelector("dialog[open]") ?? document.body; // a dialog is above all else
  if (toastNode.parentNode !== layer) layer.append(toastNode);
  setText(toastNode, text);
  const controls = [...layer.querySelectorAll("button, .button, nav a, input, select")].map((control) =>
    control.getBoundingClientRect(),
  );
  const free = matchPart(layer, "free");
  toastNode.style.left = free.width > 0 ? `${free.x + free.width / 2}px` : "";
  toastNode.style.maxWidth = free.width > 0 ? `${free.width}px` : "";
  const { x, width, height } = toastNode.getBoundingClientRect();
  const board = matchPart(layer, "board");
  let fewest = Infinity;
  for (let y = innerHeight - height - 2 * TOAST_STEP_PX; y >= 0 && fewest > 0; y -= TOAST_STEP_PX) {
    const place = new DOMRect(x, y, width, height);
    const covered = overlap(board, place) ? controls.length + 1 : controls.filter((it) => overlap(it, place)).length;
    if (covered < fewest) [fewest, toastNode.style.top] = [covered, `${y}px`];
  }
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => setText(toastNode, ""), TOAST_MS);
}

/**
 * Keys that work anywhere on a page, unless the focused control has a use for them.
 * @param {Record<string, () => void>} actions by the key's name, in small letters
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  addEventListener(
    "keydown",
    (event) => {
      const act = actions[event.key.toLowerCase()];
      const control = /** @type {Element} */ (event.target);
      const isTaken =
        control.matches("select, input:not([type=range])") || (event.key === " " && control.matches("button"));
      if (!act || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    },
    { signal },
  );
}
