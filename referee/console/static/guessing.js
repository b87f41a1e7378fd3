// Guessing another's rule. Only the guesser's screen is told how it went.

import { app, openSheet, refresh, send, tell } from "./app.js";
import { h } from "./dom.js";
import { button, entry, hint, row, sheet } from "./widgets.js";

/** @typedef {{ host: boolean, guesses_left: Record<string, number> }} State */

/** @param {string} player */
function openGuessing(player) {
  /** @type {string[]} */
  let answer = [];
  /** @param {string} sentence */
  async function guess(sentence) {
    answer = ["", "Working it out…"];
    tell(""); // why the last one could not be judged
    const reply = await send({ action: "guess", player, sentence });
    answer = reply?.answer.split("\n") ?? [];
    await refresh();
    return reply;
  }
  /** @param {State} state */
  function content({ guesses_left: left }) {
    const [verdict, reading] = answer;
    return sheet(
      `${player}’s guess`,
      left[player] > 0 && entry("A rule, in your own words", "Guess", guess),
      h("div.stack", { role: "status" }, verdict && h("p.hero", verdict), h("p", reading)),
      hint(
        `Guesses left in this round: ${left[player]}. `,
        "The table sees that you have guessed, but not what, or whether you were right.",
      ),
    );
  }
  openSheet(Object.assign(content, { isSecret: true, outlastsTheRound: true }));
}

/** @param {State} state */
const whoGuesses = ({ guesses_left: left }) =>
  sheet(
    "Who is guessing?",
    row(Object.keys(left).map((name) => button(name, () => openGuessing(name)))),
    hint("Everyone else, look away."),
  );

/** @param {State} state */
export const guessButton = ({ host }) =>
  (host || app.me) &&
  row(button("Guess a rule", () => (host ? openSheet(whoGuesses) : openGuessing(app.me))));
