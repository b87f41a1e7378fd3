// Whose phone is whose: taking a name and giving it up, and the host's say in that.

import { act, app, openSheet } from "./app.js";
import { h } from "./dom.js";
import { setWatching } from "./own_name.js";
import { button, closing, colourOf, hint, mainButton, row, sheet } from "./widgets.js";

/** @typedef {{ name: string, code: number }} Asking */
/** @typedef {{ names: string[], held: string[], phones: string[], asking: Asking[], asks: Asking | null }} State */

/** @param {boolean} watches */
function giveUp(watches) {
  setWatching(watches);
  return act({ action: "give up name" });
}

/** @param {string} name */
const leavingSheet = (name) =>
  sheet(
    `This phone is ${name}’s`,
    h("p", "If you give the name up, the host must agree before this phone takes another."),
    row(
      button(
        "Give the name up",
        closing(() => giveUp(false)),
      ),
    ),
  );

export function nameButton() {
  const name = app.me;
  const change = () => (name ? openSheet(() => leavingSheet(name)) : giveUp(false));
  const more = { className: "chip", ariaLabel: `You are ${name || "watching"}. Change` };
  return button(name || "Watching", change, more);
}

/** @param {Asking} asks */
const waitingForTheHost = ({ name, code }) => [
  h("p.hero", `Show the host this number: ${code}`),
  h("p.centred", `The host must say that this is ${name}’s phone, so that no rule gets out.`),
  h(
    "div.row.centred",
    button("I am somebody else", () => giveUp(false)),
    button("I am only watching", () => giveUp(true)),
  ),
];

/** @param {State} state */
export function choosingAName({ names, held, asks }) {
  if (asks) return waitingForTheHost(asks);
  /** @param {string} name */
  const choice = (name) =>
    button(
      held.includes(name) ? [name, h("small", " is on another phone")] : name,
      () => act({ action: "claim name", name }),
      { className: held.includes(name) && "held", style: { "--seat": colourOf(name) } },
    );
  return [
    h("p.hero", "Who are you?"),
    h("div.stack.names", names.map(choice)),
    hint("If your name is not here, ask the host to add it."),
    row(button("I am only watching", () => giveUp(true))),
  ];
}

/** @param {State} state */
export const phonesAsking = ({ asking, held }) =>
  asking.map(({ name, code }) =>
    h(
      "section.question",
      { key: `phone ${code}`, ariaLabel: "A phone asks for a name" },
      h(
        "p",
        h("strong", `${name}, does your phone show ${code}?`),
        ` That phone could then read and make ${name}’s rules`,
        held.includes(name) ? ", in place of the one that has the name now." : ".",
      ),
      row(
        mainButton("Yes, let it in", () => act({ action: "admit phone", name, code })),
        button("No", () => act({ action: "turn phone away", name, code })),
      ),
    ),
  );

/** @param {string} name */
export const freeButton = (name, label = "Free the name") =>
  button(label, () => act({ action: "free name", name }), { title: `Free the name ${name}` });

/** @param {State} state */
export function nameHolders({ held, phones }) {
  /** @param {string} name */
  const holder = (name) =>
    h(
      "li",
      { key: name },
      h("span", `${name} is on a phone${phones.includes(name) ? "" : ", which is away"}`),
      freeButton(name),
    );
  return held.length > 0 && h("ul.list", { ariaLabel: "Names on phones" }, held.map(holder));
}
