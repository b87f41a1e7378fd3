// Practice against bots: choosing it, and the learner's hand and progress.

import { act, isUnderWay, tell } from "./app.js";
import { gameBar, pile, playerTiles, rulingPanel } from "./board.js";
import { choose, chosen, offered, start } from "./choices.js";
import { h } from "./dom.js";
import { loading, topBar } from "./home.js";
import { guessBox, revealButton } from "./rules.js";
import { feedbackChoice, rulesetChoice, secretChoice } from "./setup.js";
import { button, card, field, handler, hint, link, mainButton, panel, row, textBox, tick } from "./widgets.js";

const NOTHING = { words: "", knocks: 0, slap: false };
const next = { ...NOTHING }; // what goes with the next move

export function practiceSetup() {
  if (!offered()) return loading();
  return h("main", { key: "practise" },
    topBar("Practise"),
    h("div.columns.uneven",
      panel("Which Mao?", rulesetChoice()),
      panel("You",
        field("Your name, to keep your progress", textBox(chosen().practiser, (practiser) => choose({ practiser }), { placeholder: "Newcomer" })),
        feedbackChoice(),
        secretChoice(),
        tick("Speak instead of typing", chosen().speak, (speak) => choose({ speak })),
        tick("Show rulings, and do not speak them", chosen().mute, (mute) => choose({ mute })))),
    h("footer.row", link("Back", "#"), mainButton(isUnderWay("practise") ? "Starting…" : "Start practising", () => start("practise", { learner: "" }))));
}

function myMove(state) {
  const move = async (choice) => {
    if (state.listens && !next.words) tell("Listening…");
    if (await act({ action: "move", ...next, ...choice })) Object.assign(next, NOTHING);
  };
  const onsubmit = handler((event) => {
    event.preventDefault();
    return move({});
  });
  return [
    hint("Get rid of your cards. Type anything that you want to say, then tap a card, draw or wait."),
    h("div.hand", state.hand.map((held) => card(held.symbol, () => move({ card: held.card })))),
    h("form.row", { onsubmit },
      textBox(next.words, (words) => (next.words = words), { ariaLabel: "Words to say", placeholder: "Words to say" }),
      h("button.main", "Say it, or wait"),
      button("Draw", () => move({ draw: true })),
      button(next.knocks ? `Knock × ${next.knocks}` : "Knock", () => (next.knocks = (next.knocks + 1) % 6), { "data-repeats": "" }),
      tick("Slap", next.slap, (slap) => (next.slap = slap))),
  ];
}

const again = () => row(mainButton("Another round", () => act({ action: "again" })),
  button("With a new secret rule", () => act({ action: "again", new_secret: true })));

const progress = (state) => panel("Progress",
  h("p.strong", `${state.learner}: ${state.headline}`),
  h("div.curve", { role: "img", ariaLabel: "The share played right, round by round" },
    state.curve.map((share) => h("span", { title: `${Math.round(100 * share)}% played right`, style: { height: `${3 * share}rem` } }))),
  guessBox(),
  state.mastery && [
    h("details", h("summary", "Progress by rule (this gives rules away)"),
      state.mastery.map((rule) => h("p", `${rule.rule}: ${rule.chances} chances, ${rule.slips} slips${rule.mastered ? ", mastered" : ""}`))),
    row(revealButton()),
  ],
  state.notices.map((text) => hint(text)));

export const practiceScreen = (state) => h("main.practice", { key: "practice" },
  gameBar(state, state.host && button("End practice", () => act({ action: "stop" }))),
  h("div.centre", pile(state), rulingPanel(state)),
  playerTiles(state),
  panel("Your hand", state.over ? again() : myMove(state)),
  h("div.columns", panel("Just now", h("ol.story", state.story.slice(-7).map((text) => h("li", text)))), progress(state)));
