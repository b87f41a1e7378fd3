// An author's own rules: reading, changing and dropping them, and whom they have caught.

import { act, app, openSheet, send } from "./app.js";
import { h } from "./dom.js";
import { lookAway } from "./rule_editor.js";
import { askFirst, button, clock, hint, mainButton, row, sheet } from "./widgets.js";

/** @typedef {{ number: number, words: string, rule: object, caught: Catch[] }} OwnRule */
/** @typedef {{ number: number, round: number, at: number, player: string, outcome: keyof typeof OUTCOMES }} Catch */
/** @typedef {{ round: number, now: number, over: boolean, added: { author: string }[], caught?: Catch[] }} State */

const FRESH_FOR = 20; // seconds
const OUTCOMES = {
  penalised: "They were penalised.",
  uncalled: "Nobody has called it, and only you are told.",
  suspected: "I am not sure of it, and only you are told.",
};

/** @param {(state: State) => unknown} content */
const openInSecret = (content) =>
  openSheet(Object.assign(content, { isSecret: true, outlastsTheRound: true }));

/** @param {Catch} one */
const told = ({ round, at, player, outcome }) =>
  h("li", `${player}, in round ${round} at ${clock(at)}. ${OUTCOMES[outcome]}`);

/**
 * @param {string} player
 * @param {OwnRule} own
 */
function ruleCard(player, own) {
  const { number, words, caught } = own;
  const drop = () => act({ action: "drop own rule", player, number });
  const warning = "It goes from the next round, and you cannot make another in its place.";
  return h(
    "section.stack.own-rule",
    { key: number, ariaLabel: `Rule ${number}` },
    h("h3", `Rule ${number}`),
    h("p.strong", words),
    caught.length > 0
      ? [h("p", "It has caught:"), h("ul", caught.map(told))]
      : hint("It has caught nobody tonight."),
    row(
      button("Change it", () => lookAway(player, /** @type {any} */ (own))),
      button("Drop it", askFirst(`Drop rule ${number}?`, warning, "Drop it", drop)),
    ),
  );
}

/** @param {string} player */
async function showRules(player) {
  const reply = await send({ action: "own rules", player });
  const card = (/** @type {OwnRule} */ own) => ruleCard(player, own);
  const note = "A change holds from the next round. The table is told only the rule’s number.";
  if (reply) openInSecret(() => sheet(`${player}’s rules`, reply.answer.map(card), hint(note)));
}

/** @param {string} author */
const lookingAway = (author) =>
  sheet(
    "Look away",
    h("p.hero", `Everyone but ${author}, look away.`),
    hint(`The table is told that this screen has shown ${author}’s rules.`),
    row(mainButton("Nobody is looking", () => showRules(author))),
  );

/**
 * On the host's screen, for an author who has no phone.
 * @param {State & { names: string[] }} state
 */
export function authorButtons({ names, added }) {
  const authors = names.filter((name) => added.some(({ author }) => author === name));
  const choices = authors.map((name) =>
    button(`${name}’s rules`, () => openInSecret(() => lookingAway(name))),
  );
  return choices.length > 0 && [h("h3", "To see, change or drop your own"), row(choices)];
}

/** @param {State} state */
export const ownRulesButton = ({ added }) =>
  added.some(({ author }) => author === app.me) && button("My rules", () => showRules(app.me));

/**
 * It has none of the rule's words, since a neighbour may see the phone.
 * @param {State} state
 */
export function latestCatch({ caught = [], round, now, over }) {
  const one = caught.at(-1);
  if (!one || over || one.round !== round || now - one.at > FRESH_FOR) return null;
  const verb = one.outcome === "suspected" ? "may have caught" : "caught";
  return h(
    "section.players-call",
    { key: "catch", ariaLabel: "Your rule", role: "status" },
    h("p", h("strong", `Your rule ${one.number} ${verb} ${one.player}. `), OUTCOMES[one.outcome]),
  );
}
