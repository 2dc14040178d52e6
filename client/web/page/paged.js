// A table that grows by a page of rows at a time.
import { button, element, table, toast } from "./dom.js";
import { sentence } from "./text.js";

/**
 * @template Row
 * @typedef {{rows: Row[], next: string}} Page
 */

/**
 * @template Row
 * @param {Parameters<typeof table>[0]} columns
 * @param {(row: Row) => import("./dom.js").Child[]} cells
 * @param {Page<Row>} first
 * @param {(cursor: string) => Promise<Page<Row>>} fetchPage
 */
export function pagedTable(columns, cells, first, fetchPage) {
  const { node, add } = table(columns);
  let next = "";
  const more = button(
    "Show more",
    () => {
      const cursor = next;
      if (!cursor) return;
      next = "";
      fetchPage(cursor).then(take, (error) => {
        next = cursor;
        toast(sentence(error.message));
      });
    },
    { class: "more" },
  );

  /** @param {Page<Row>} page */
  function take(page) {
    page.rows.map(cells).forEach(add);
    next = page.next;
    more.hidden = !next;
  }

  take(first);
  return element("div", { class: "panel listing" }, node, more);
}
