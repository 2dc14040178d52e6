// What the page remembers. Each item is JSON, `{"version": N, "value": ...}`, under "pacbattle.NAME".
// A browser may refuse storage or run out of it. Items then last until the page is closed.

const PREFIX = "pacbattle.";

/**
 * @template Value
 * @typedef {object} StoredItem
 * @property {() => Value | undefined} get undefined if it is missing, damaged or of another version
 * @property {(value: Value | undefined) => boolean} set undefined removes it. False if it will not outlast the page.
 * @property {(listener: () => void) => void} whenRemovedElsewhere by another tab
 */

/**
 * An item that a newer version of the page wrote is never changed. Anyone can edit storage, so check what `get` gives.
 * @template [Value=any]
 * @param {string} name
 * @param {number} version of the value's format
 * @param {"localStorage" | "sessionStorage"} area sessionStorage is for one tab, and outlasts only a reload
 * @returns {StoredItem<Value>}
 */
export function storedItem(name, version, area = "localStorage") {
  const key = PREFIX + name;
  /** @type {{value: Value | undefined} | undefined} */
  let unsaved;

  function read() {
    try {
      return JSON.parse(globalThis[area].getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {Value | undefined} value */
  function write(value) {
    if (read()?.version > version) return false;
    try {
      if (value === undefined) globalThis[area].removeItem(key);
      else globalThis[area].setItem(key, JSON.stringify({ version, value }));
      return true;
    } catch {
      return false;
    }
  }

  return {
    get() {
      if (unsaved) return unsaved.value;
      const item = read();
      return item?.version === version ? item.value : undefined;
    },
    set(value) {
      unsaved = write(value) ? undefined : { value };
      return !unsaved;
    },
    whenRemovedElsewhere(listener) {
      addEventListener("storage", (event) => event.key === key && event.newValue === null && listener());
    },
  };
}
