// A list that changes on the server. Each refresh, and each "Show more", reads all the open pages again
// from the top. To go on from an old cursor would lose a row that has since moved up, and double one that moved down.
import { askApi, keepFresh } from "./api.js";
import { button, element, setText, table, toast } from "./dom.js";
import { recall, remember } from "./place.js";
import { sentence } from "./text.js";

const REFRESH_MS = 15000;

/**
 * @template Row
 * @typedef {{node: HTMLElement, items: HTMLCollection, show: (rows: Row[]) => void}} View
 */

/**
 * @template Row
 * @param {Parameters<typeof table>[0]} columns
 * @param {(row: Row, all: Row[]) => import("./dom.js").Child[]} cells
 * @returns {View<Row>}
 */
export function tableView(columns, cells) {
  const { node, setRows } = table(columns);
  return {
    node: element("div", { class: "panel listing" }, node),
    items: node.tBodies[0].rows,
    show: (rows) => setRows(rows.map((row) => cells(row, rows))),
  };
}

/**
 * @template Row
 * @typedef {object} List
 * @property {string} path in the API
 * @property {Record<string, string>} [options]
 * @property {(page: any) => Row[]} rows
 * @property {(row: Row) => string} key tells a row from all others, wherever it moves
 * @property {View<Row>} view
 * @property {Node} empty is shown in place of no rows
 * @property {(page: any) => void} [onFirstPage]
 * @property {number} [refreshMs] for each open page, so that a long list costs the server no more than a short one
 */

/**
 * Settles once the rows are there.
 * @template Row
 * @param {import("./router.js").Visit} visit @param {List<Row>} list
 */
export async function pagedList(visit, { path, options, rows, key, view, empty, onFirstPage, refreshMs = REFRESH_MS }) {
  const { node, items, show } = view;
  const warning = element("p", { class: "warning", role: "status" });
  const nothing = element("div", { class: "panel" }, empty);
  const more = button("Show more", showMore, { class: "more" });
  let pages = recall("pages", 1);
  let shownPages = pages;
  let latest = 0;

  async function refresh() {
    const own = ++latest;
    /** @type {Map<string, Row>} */
    const found = new Map();
    let first, page;
    for (let read = 0; read === 0 || (read < pages && page.next); read++) {
      page = await askApi(path, { ...options, cursor: `${page?.next ?? ""}` });
      if (own !== latest || visit.signal.aborted) return;
      first ??= page;
      for (const row of rows(page)) if (!found.has(key(row))) found.set(key(row), row);
    }
    const all = [...found.values()];
    const firstNewRow = items.length;
    onFirstPage?.(first);
    show(all);
    if (!page.next && document.activeElement === more) {
      items[firstNewRow]?.querySelector("a")?.focus({ preventScroll: true });
    }
    [node.hidden, nothing.hidden, more.hidden] = [all.length === 0, all.length > 0, !page.next];
    shownPages = pages;
  }

  async function showMore() {
    remember("pages", (pages = shownPages + 1));
    more.setAttribute("aria-busy", "true");
    await refresh().then(
      () => setText(warning, ""),
      (error) => toast(sentence(error.message)),
    );
    more.removeAttribute("aria-busy");
  }

  await refresh();
  keepFresh(refresh, warning, visit, () => refreshMs * pages);
  return element("div", { class: "stack" }, warning, node, nothing, more);
}
