// The players' own calls: making one, challenging one, the round's recap, and how a dispute ended.

import { act, app, closeSheet, openSheet, send } from "./app.js";
import { h } from "./dom.js";
import { button, chip, closing, entry, hint, mainButton, panel, row, sheet } from "./widgets.js";

/** @typedef {{ caller: string, words: string, verdict: string }} Call */
/** @typedef {{ escaped: string[], caught: string[], bad_calls: string[] }} Recap */
/** @typedef {{ key: string, text: string, round: number, disputed_by: string[], outcome: "open" | "stands" | "withdrawn" }} Dispute */
/** @typedef {{ name: string, playing: boolean }} Player */
/** @typedef {{ host: boolean, me?: string, round: number, over: boolean, started: boolean, players: Player[], call: Call | null, recap: Recap | null, disputes: Dispute[] }} State */

// The same in every game, so that the list gives no rule away.
const REASONS = {
  "Wrong card": "the wrong card",
  "Out of turn": "playing out of turn",
  "Did not say it": "failure to say it",
  "Did not knock or draw": "failure to knock or draw",
  "Too slow": "taking too long",
  Talking: "talking",
  Swearing: "swearing",
};
const OUTCOMES = {
  open: "The host has yet to decide.",
  stands: "The host has decided: the penalty stands.",
  withdrawn: "You were right: the penalty is withdrawn.",
};

/**
 * @param {boolean} playersCall
 * @param {(playersCall: boolean) => unknown} change
 */
export const whoCalls = (playersCall, change) =>
  h(
    "div.field",
    { role: "group", ariaLabel: "Who calls the fouls" },
    h("span", "Who calls the fouls"),
    row(
      chip("The referee", !playersCall, () => change(false)),
      chip("The players", playersCall, () => change(true)),
    ),
    playersCall && hint("The referee keeps the book, and speaks when somebody says “bad call”."),
  );

/** @param {string} accused */
function reasonSheet(accused) {
  /** @param {string} text */
  const call = (text) => act({ action: "call", caller: app.me, player: accused, text });
  /** @param {string} text */
  const inOwnWords = async (text) => {
    const reply = await call(text);
    if (reply) closeSheet();
    return reply;
  };
  const usual = Object.entries(REASONS).map(([label, text]) =>
    button(
      label,
      closing(() => call(text)),
    ),
  );
  return sheet(`What did ${accused} do?`, row(usual), entry("Or for what?", "Call it", inOwnWords));
}

/** @param {State} state */
function whoSheet(state) {
  const others = state.players.filter(({ name, playing }) => playing && name !== app.me);
  const choices = others.map(({ name }) => button(name, () => openSheet(() => reasonSheet(name))));
  return sheet("Call a foul on", row(choices), hint("Say it aloud too, and hand over the card."));
}

/** @param {State} state */
export const callButton = (state) =>
  state.players.some(({ name }) => name === app.me) &&
  button("Call a foul", () => openSheet(whoSheet));

/** @param {State} state */
export const latestCall = ({ call, host, me }) =>
  call &&
  h(
    "section.players-call",
    { key: "call", ariaLabel: "The latest call" },
    h("p", h("strong", `${call.caller || "Somebody"} called: `), call.words),
    call.verdict
      ? h("p.strong", { role: "status" }, call.verdict)
      : (host || me) && button("Bad call!", () => act({ action: "challenge" })),
  );

/** @param {State} state */
export function recapPanel({ recap }) {
  if (!recap) return null;
  const parts = {
    "Got away with it": recap.escaped,
    Catches: recap.caught,
    "Bad calls": recap.bad_calls,
  };
  const shown = Object.entries(parts).filter(([, lines]) => lines.length > 0);
  const part = (/** @type {[string, string[]]} */ [title, lines]) =>
    h(
      "div",
      h("h3", title),
      lines.map((line) => h("p", line)),
    );
  return shown.length > 0 && panel("The recap", h("div.recap", shown.map(part)));
}

/** @param {State} state */
export function ownDisputes(state) {
  const own = state.disputes.filter((one) => one.disputed_by.includes(app.me ?? ""));
  const shown = own.filter((one) => one.outcome === "open" || one === own.at(-1));
  return shown.map((one) =>
    h(
      "section.players-call",
      { key: one.key, ariaLabel: "Your dispute" },
      h(
        "p",
        `You disputed “${one.text}”${one.round === state.round ? "" : ` in round ${one.round}.`}`,
      ),
      h("p.strong", { role: "status" }, OUTCOMES[one.outcome]),
    ),
  );
}

/**
 * The rule is shown once, and to the winner alone.
 * @param {string} winner
 */
export function learnButton(winner) {
  const learn = async () => {
    const reply = await send({ action: "learn rule", player: winner });
    const told = () =>
      sheet("Your rule to keep", h("p.strong", reply.answer), hint("Tell nobody."));
    if (reply) openSheet(Object.assign(told, { isSecret: true, outlastsTheRound: true }));
  };
  const asking = () =>
    sheet(
      "Learn a rule instead?",
      h("p", `${winner} is told one rule, and makes none. Everyone else, look away.`),
      row(mainButton("Tell me", learn)),
    );
  return button("Learn a rule instead", () => openSheet(asking));
}
