// Files that the page hands to the visitor.

const SAVING_MS_MAX = 60000;
const BYTE_ORDER_MARK = "\uFEFF";

/** @param {string} name @param {BlobPart} content @param {string} type */
export function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS_MAX);
}

/**
 * The API's CSV, as Excel wants it. Excel takes a file for UTF-8 only if it starts with a byte order mark, and it
 * splits at semicolons wherever the decimal sign is a comma.
 * @param {Uint8Array} csv
 */
export function forSpreadsheet(csv) {
  const separator = (0.5).toLocaleString().includes(",") ? ";" : ",";
  /** @type {Record<string, string | undefined>} */
  const outsideQuotes = { ",": separator, "\n": "\r\n" };
  return (
    BYTE_ORDER_MARK + new TextDecoder().decode(csv).replace(/"[^"]*"|[,\n]/g, (part) => outsideQuotes[part] ?? part)
  );
}
