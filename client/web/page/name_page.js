// #/name: this browser's names, and the one-time codes that take a name to or from another device.
import { button, dialog, element, field, fill, note, setText } from "./dom.js";
import { loadEngine } from "./engine.js";
import { forgetIdentity, guestReason, ownedNames, rememberNames, rememberedNames } from "./identity.js";
import { plainName, route } from "./links.js";
import { passwordForm } from "./password.js";
import { Purpose, Refusal, Status } from "./state.js";
import { sentence } from "./text.js";

const CODE_LETTERS = 12;
const CODE_MINUTES = 10;

/** @typedef {import("./router.js").Visit} Visit */

/**
 * Has the server settle one name, and gives the name as the server spells it. Null if a password is asked for first.
 * @param {Visit} visit @param {string} name @param {{code?: string, offeredCode?: string}} codes
 * @returns {Promise<string | null>}
 */
async function settle(visit, name, codes) {
  const session = (await loadEngine()).connect({
    purpose: Purpose.NAME,
    names: [name],
    signal: visit.signal,
    ...codes,
  });
  return new Promise((resolve, reject) => {
    session.addEventListener("change", () => {
      const { status, people, refusal, error } = session.state;
      if (status === Status.CONNECTING) return;
      session.close();
      if (status === Status.JOINED) return resolve(people[0].name);
      if (refusal !== Refusal.PASSWORD) return reject(new Error(error));
      visit.show(
        "Your name",
        passwordForm(() => namePage(visit)),
      );
      resolve(null);
    });
  });
}

/**
 * Runs what a button asks for, once at a time, and shows what goes wrong.
 * @param {HTMLButtonElement} pressed @param {Element} warning @param {() => Promise<void>} act
 */
async function attempt(pressed, warning, act) {
  pressed.disabled = true;
  setText(warning, "");
  await act().catch((error) => setText(warning, sentence(error.message)));
  pressed.disabled = false;
}

/** @param {Visit} visit @param {string} name */
async function showCode(visit, name) {
  const { wasm } = await loadEngine();
  const offeredCode = wasm.text(wasm.call("web_name_code", crypto.getRandomValues(new Uint8Array(CODE_LETTERS))));
  const spelled = await settle(visit, name, { offeredCode });
  if (spelled === null) return;
  dialog(
    "Your one-time code",
    element("p", { class: "name-code" }, offeredCode),
    element("p", {}, "On the other device, play as ", plainName(spelled), ", choose “I have a code”, and type it."),
    element(
      "p",
      { class: "quiet" },
      `It works once, for ${CODE_MINUTES} minutes. Whoever uses it can play as you. This browser keeps the name.`,
    ),
  );
}

/** @param {Visit} visit */
function ownedPanel(visit) {
  const warning = element("p", { class: "warning", role: "alert" });
  const rows = ownedNames().map((name) => {
    const ask = button("Get a code", () => attempt(ask, warning, () => showCode(visit, name)), {
      "aria-label": `Get a code for ${name}`,
    });
    return element("div", { class: "spread" }, plainName(name), ask);
  });
  return element(
    "section",
    { class: "panel stack" },
    element("h2", {}, "In this browser"),
    element(
      "p",
      { class: "quiet" },
      rows.length
        ? "A code lets another browser, or the game on a computer, play under your name too, with the same rating."
        : "No name yet. A name becomes yours when you first play under it. There is no sign-up.",
    ),
    ...rows,
    warning,
  );
}

/** @param {Visit} visit */
function codePanel(visit) {
  const plain = { required: "", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  const name = element("input", { ...plain, name: "name", value: visit.argument });
  const code = element("input", {
    ...plain,
    name: "code",
    autocapitalize: "characters",
    placeholder: "ABCD-EFGH-JKMN",
  });
  const submit = element("button", { class: "main" }, "Use the code");
  const warning = element("p", { class: "warning", role: "alert" });
  const form = element(
    "form",
    { class: "panel stack" },
    element("h2", {}, "I have a code"),
    field("Name", name),
    field("Code", code, "From the device that has the name, or from the server's host."),
    warning,
    submit,
  );

  async function useCode() {
    const checked = (await loadEngine()).checkName(name.value);
    if (checked.error !== undefined) throw new Error(checked.error);
    const letters = code.value.replace(/[\s\p{Dash}]/gu, "");
    if (letters.length !== CODE_LETTERS) throw new Error(`a code has ${CODE_LETTERS} letters and digits`);
    const spelled = await settle(visit, checked.value, { code: letters });
    if (spelled === null) return;
    if (!rememberedNames().includes(checked.value)) rememberNames([spelled]);
    // A name in the address means that a refused join has led here.
    const onward = button(
      "Play",
      () => (visit.argument && history.length > 1 ? history.back() : location.assign(route())),
      { class: "main big" },
    );
    visit.show("Your name", note("The name is yours here", "", element("p", {}, plainName(spelled)), onward));
    onward.focus();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(submit, warning, useCode);
  };
  if (visit.argument) requestAnimationFrame(() => code.focus());
  return form;
}

function askToForget() {
  dialog(
    "Forget all names?",
    element(
      "p",
      {},
      "Do this before you leave a shared computer. A name that no other device has is lost, until the host frees it.",
    ),
    button("Forget them", forgetIdentity, { class: "danger" }),
  );
}

/** @param {Visit} visit */
export function namePage(visit) {
  const reason = guestReason();
  if (reason) return visit.show("Your name", note("No name can be kept here", reason));
  const panels = [ownedPanel(visit), codePanel(visit)];
  const sheet = element("div", { class: "sheet narrow" });
  fill(
    sheet,
    element("h1", {}, "Your name"),
    ...(visit.argument ? panels.reverse() : panels),
    !isSecureContext &&
      element(
        "p",
        { class: "quiet" },
        "This link is not encrypted. Someone who listens to it cannot take your name, but someone who can alter it could.",
      ),
    ownedNames().length > 0 && button("Forget this browser's names", askToForget, { class: "plain" }),
  );
  visit.show("Your name", sheet);
}
