// The host's screen between rounds, and at the end of the demo.

import { act } from "./app.js";
import { gameBar, warning } from "./board.js";
import { learnButton, recapPanel } from "./calls.js";
import { h } from "./dom.js";
import { scoreTable } from "./ending.js";
import { phonesButton } from "./invite.js";
import { freeButton, phonesAsking } from "./names.js";
import { endButton, undoButton } from "./play.js";
import { lookAway } from "./rule_editor.js";
import { rulesButton } from "./rules.js";
import { seating } from "./seating.js";
import { disputes, notices, timeline } from "./timeline.js";
import { button, hint, mainButton, panel, row } from "./widgets.js";

export const winnerBanner = ({ winners, round }) => h("p.hero", { role: "status" }, winners.length ? `${winners[0]} wins round ${round}` : `Round ${round} is over`);
export const newRules = (state) => state.new_rules.map((rule) => h("p.strong", `Rule ${rule.number}, by ${rule.author}, is in.`));

function custom({ may_add: mayAdd, chooser, wins_needed: wins }) {
  if (!mayAdd) return "By these rules, nobody adds one unless the table agrees.";
  if (chooser === "dealer") return "By these rules, the next dealer adds one.";
  return wins > 1 ? `By these rules, a player adds one after every ${wins} wins.` : "By these rules, the winner adds one.";
}

function rulePanel(state) {
  const maker = state.rule_maker;
  const hasAPhone = state.phones.includes(maker);
  return panel("A new rule",
    newRules(state),
    maker && h("p.strong", hasAPhone ? `${maker}, make your rule on your phone.` : `${maker} may add a secret rule.`),
    hint(!maker && state.new_rules.length ? "Nobody else is told what it is." : custom(state.custom)),
    row(maker && (hasAPhone ? button : mainButton)("Make it on this screen", () => lookAway(maker)), maker && state.custom.may_learn && learnButton(maker), rulesButton(),
      state.held.includes(maker) && freeButton(maker, `${maker} has no phone here`)),
    hasAPhone && hint(`If it is made on this screen, ${maker}’s phone must then be let in again.`));
}

const demoEnd = (state) => h("main", { key: "demo end" },
  gameBar(state),
  h("p.hero", state.winners.length ? `${state.winners[0]} wins. That was the demo.` : "That was the demo."),
  h("div.row.centred", mainButton("Back to the start", () => act({ action: "stop" }))),
  timeline(state));

export function betweenRounds(state) {
  if (state.demo || !state.running) return demoEnd(state);
  return h("main", { key: "between" },
    gameBar(state, phonesButton()),
    winnerBanner(state),
    warning(state),
    disputes(state),
    phonesAsking(state),
    h("div.row.centred",
      mainButton(`Start round ${state.round + 1}`, () => act({ action: "next round", number: state.round })),
      state.undo && undoButton(state),
      state.winners.length > 0 && button("That was no win", () => act({ action: "play on" })),
      endButton(state)),
    h("p.hint.centred", `${state.next_dealer} deals. The round also starts when the pile is cleared and a card is turned up.`),
    recapPanel(state),
    h("div.columns",
      panel("Scores", scoreTable(state.scores)),
      rulePanel(state),
      panel("Seats, clockwise", seating(state.next_players, (players) => act({ action: "seat", players })))),
    timeline(state),
    notices(state));
}
