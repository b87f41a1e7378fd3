// What opens over the practice table. The bots wait meanwhile.

import { act, closeSheet, isUnderWay, openSheet } from "./app.js";
import { h } from "./dom.js";
import { askFirst, button, card, colourOf, counted, entry, hint, mainButton, row, sheet } from "./widgets.js";

const LINE_EVERY = 0.45; // seconds
const LONGEST_REPLAY = 2.5;

const step = (title, text) => h("li", h("strong", title), ` ${text}`);

export const tourSheet = (state) => sheet("How to play",
  h("p.strong", "Get rid of all your cards. Nobody may tell you the other rules."),
  h("ol.tour",
    step("Watch.", "The others move by themselves, and nearly always get it right."),
    step("Tap a card", "to play it, or tap Draw. If you keep the table waiting, it tells you."),
    state.listens
      ? step("Speak", "just before your card or just after it. You can also type.")
      : step("Type to speak,", "or to make a gesture, and press Say, just before your card or just after it. The table waits while you type."),
    step("Get it wrong.", "A penalty puts a card in your hand, and is how you learn."),
    step("Tap Foul", "if another player gets it wrong, or call it in your own words."),
    step("Guess a rule", "in your notebook, once you think that you have one.")),
  mainButton("Play", closeSheet));

const giveUp = askFirst("Reveal your secret rules?", "They go from the next round. No other rule is revealed.", "Reveal them", async () => {
  const reply = await act({ action: "give up secrets" });
  if (reply) openSheet(() => sheet("Your secret rules", reply.answer.map((line) => h("p", line))));
});

const notebook = (state, guess, tryGuess) => sheet("Your notebook",
  entry("Guess a rule", isUnderWay("practice guess") ? "Reading…" : "Guess", tryGuess),
  h("div.guess", { role: "status" }, guess
    ? [guess.reading && h("p", `I read “${guess.sentence}” as: `, h("strong", guess.reading)), h("p", { className: guess.reading && "strong" }, guess.verdict)]
    : hint("Such as: on a nine, say hello. A wrong guess costs no card.")),
  h("h3", "Rules that you have discovered"),
  state.notebook.length
    ? h("ul.list.discoveries", state.notebook.map((one) => h("li", h("span", one.reading), hint(one.date))))
    : hint("None yet."),
  h("h3", "Progress"),
  h("p", `${state.headline}. A rule is mastered once you keep getting it right in play.`),
  state.curve.length > 0 && h("div.curve", { role: "img", ariaLabel: "The share played right, round by round" },
    state.curve.map((share) => h("span", { title: `${Math.round(100 * share)}% played right`, style: { height: `${3 * share}rem` } }))),
  state.secrets > 0 && row(hint(`You have ${counted(state.secrets, "secret rule")}.`), button("Give up and reveal", giveUp)));

// The latest guess goes with the sheet, so that the next learner cannot read it.
export function notebookSheet() {
  let guess = null;
  async function tryGuess(sentence) {
    guess = null;
    guess = (await act({ action: "practice guess", sentence }))?.answer;
    return guess?.reading;
  }
  return (state) => notebook(state, guess, tryGuess);
}

export function replaySheet() {
  let [shown, viewing] = [0, 0];
  const show = (place) => () => ([shown, viewing] = [place, viewing + 1]);
  const line = (one, place, lines) => {
    const pace = Math.min(LINE_EVERY, LONGEST_REPLAY / lines.length);
    const className = place === lines.length - 1 ? "penalty" : one.kind === "penalty" && "earlier";
    return h("li", { className, style: { "--delay": `${place * pace}s`, "--seat": one.player ? colourOf(one.player) : "none" } },
      one.card && card(one.card), h("span", one.text));
  };
  return ({ replays }) => sheet(`Penalty ${shown + 1} of ${replays.length}`,
    h("div.replay-window", { key: viewing, tabIndex: 0 }, h("ol.replay", replays[shown]?.map(line))),
    row(button("Previous", show(shown - 1), { disabled: shown === 0 }),
      button("Again", show(shown)),
      button("Next", show(shown + 1), { disabled: shown >= replays.length - 1 })));
}
