// A name and the big Play button. Showing them needs no module, which is fetched while the name is typed.
import { button, element, field, setText } from "./dom.js";
import { guestReason, rememberNames, rememberedNames } from "./identity.js";
import { route } from "./links.js";
import { prefetchModule } from "./module_file.js";
import { passwordForm } from "./password.js";
import { heldTicket, useTicket } from "./play_ticket.js";
import { reach } from "./site.js";
import { sentence } from "./text.js";

const fetchEngine = async () => (await import("./engine.js")).loadEngine();

/** A failure is reported when Play is pressed. */
function prefetch() {
  prefetchModule();
  void Promise.allSettled([fetchEngine(), import("./play_page.js")]);
}

/** @param {string} label @param {string} value @param {Record<string, string>} [attributes] */
export function textField(label, value, attributes = {}) {
  const input = element("input", { type: "text", spellcheck: "false", autocorrect: "off", ...attributes });
  input.value = value;
  return { input, node: field(label, input) };
}

/**
 * @param {object} form
 * @param {string} form.action the button's name
 * @param {(names: string[]) => void} form.take is given names that the game accepts; what it throws is shown
 * @param {string[]} [form.names] to start with, in place of the remembered one
 * @param {boolean} [form.allowsTwo]
 * @param {string} [form.error]
 * @param {import("./dom.js").Child[]} more between the names and the button
 */
export function nameForm({ action, take, names, allowsTwo = false, error = "" }, ...more) {
  if (reach.password && !isSecureContext) return passwordForm(() => {}); // which then only says that it takes HTTPS
  const known = names ?? rememberedNames();
  const first = textField("Your name", known[0] ?? "", { autocomplete: "nickname", enterkeyhint: "go" });
  const second = textField("Second player", known[1] ?? "", { autocomplete: "off" });
  const complaint = element("p", { class: "warning", role: "alert" }, error);
  const submit = element("button", { class: "main big" }, action);
  const pair = button("", () => {
    seatSecond(second.node.hidden === true);
    if (!second.node.hidden) second.input.focus();
  });
  pair.className = "plain play-keyboard";

  /** @param {boolean} plays */
  function seatSecond(plays) {
    second.node.hidden = !plays;
    setText(pair, plays ? "Only one player here" : "Add a second player on this keyboard");
  }
  seatSecond(allowsTwo && names?.length === 2);

  async function check() {
    const inputs = second.node.hidden ? [first.input] : [first.input, second.input];
    const empty = inputs.find((input) => !input.value.trim());
    empty?.focus();
    if (empty) throw new Error("type a name first");
    const engine = await fetchEngine();
    const checked = inputs.map((input) => {
      const name = engine.checkName(input.value);
      if (name.error === undefined) return name.value;
      input.focus();
      throw new Error(name.error);
    });
    if (checked[0].toLowerCase() === checked[1]?.toLowerCase()) throw new Error("the two players need different names");
    rememberNames(checked);
    take(checked);
  }

  const form = element("form", { class: "stack play-form" }, first.node, second.node, ...more, complaint, submit);
  if (allowsTwo) form.append(pair);
  const smallPrint = [guestReason(), isSecureContext ? "" : "This link is not encrypted."].join(" ").trim();
  if (smallPrint) form.append(element("small", {}, smallPrint));
  form.addEventListener("focusin", prefetch, { once: true });
  form.oninput = () => setText(complaint, "");
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.ariaBusy = "true";
    await check().catch((failure) => setText(complaint, sentence(failure.message)));
    submit.ariaBusy = null;
  };
  return form;
}

/** For the top of the home page. */
export function playCard() {
  const ticket = heldTicket();
  const isInMatch = ticket?.match && !ticket.outcome;
  return element(
    "section",
    { class: "panel lit play-card", "aria-label": "Play" },
    isInMatch && element("a", { class: "button play-return", href: ticket.address }, "Back to your match"),
    nameForm({ action: "Play", take: (names) => useTicket({ address: route("play"), names }) }),
    element(
      "div",
      { class: "play-ways" },
      element("a", { class: "button", href: route("new") }, "Make a room"),
      element("a", { class: "button", href: route("join") }, "Join by code"),
    ),
  );
}
