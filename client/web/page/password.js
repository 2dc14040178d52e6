// The server's password. It is kept for this tab alone, and sent only over HTTPS or loopback.
import { element, note } from "./dom.js";
import { sharedLink } from "./links.js";

const KEY = `password ${location.pathname}`;
const BYTES_MAX = 64;

let password = "";
try {
  password = sessionStorage.getItem(KEY) ?? "";
} catch {
  // With storage blocked, it lasts until the page is loaded again.
}

let wasRefused = false;

export const savedPassword = () => password;

/** The server has refused it, and to send it again would only use up tries. */
export function forgetPassword() {
  wasRefused ||= password !== "";
  save("");
}

/** @param {string} typed */
function save(typed) {
  password = typed;
  try {
    sessionStorage.setItem(KEY, typed);
  } catch {
    // As above.
  }
}

/** @param {() => void} retry */
export function passwordForm(retry) {
  const title = "This server needs a password";
  if (!isSecureContext) {
    const secure = sharedLink(location.hash).replace(/^http:/, "https:");
    return note(
      title,
      "A password is sent only over an encrypted connection.",
      element("a", { class: "button main", href: secure }, "Open this page with HTTPS"),
    );
  }
  const field = element("input", { type: "password", required: "", autocomplete: "off", "aria-label": "Password" });
  field.oninput = () => {
    const fits = new TextEncoder().encode(field.value).length <= BYTES_MAX;
    field.setCustomValidity(fits ? "" : `A password has at most ${BYTES_MAX} bytes.`);
  };
  const form = element("form", { class: "row" }, field, element("button", { class: "main" }, "Enter"));
  form.onsubmit = (event) => {
    event.preventDefault();
    save(field.value);
    retry();
  };
  requestAnimationFrame(() => field.focus());
  return note(
    title,
    password || wasRefused ? "The server did not accept that one. Try again." : "Its host can tell you.",
    form,
  );
}
