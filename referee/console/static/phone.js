// A player's own view. What only the host may see or do is refused by the server, not just left out here.

import { app } from "./app.js";
import { newRules, winnerBanner } from "./between.js";
import { gameBar, latestRuling, pile, playerTiles, rulingPanel } from "./board.js";
import { callButton, latestCall, learnButton, ownDisputes, recapPanel } from "./calls.js";
import { h } from "./dom.js";
import { finalScores, scoreTable } from "./ending.js";
import { choosingAName, nameButton } from "./names.js";
import { phone } from "./own_name.js";
import { latestCatch, ownRulesButton } from "./own_rules.js";
import { settleButton } from "./play.js";
import { keptOverAReload } from "./reloads.js";
import { newDraft, ruleEditor } from "./rule_editor.js";
import { rulesButton } from "./rules.js";
import { rulingControls, timeline } from "./timeline.js";
import { button, hint, panel, row } from "./widgets.js";

let draft = keptOverAReload("own rule", () => draft);

const plainBar = (...more) => h("header.bar", h("span.logo", "Mao"), h("h1"), more);

const whoAreYou = (state) => h("main.narrow", { key: "who" }, plainBar(), choosingAName(state));

const waiting = (state) => h("main.narrow", { key: "waiting" },
  plainBar(state.names.length > 0 && nameButton()),
  state.result ? finalScores(state.result) : [h("p.hero", "The host is setting up."), h("p.hint.centred", "Keep this page open.")]);

// It stays if the next round begins before the rule is made, and then starts folded away.
function ownRule(state) {
  if (state.demo || !app.me || ![state.rule_maker, state.owed_a_rule].includes(app.me)) return (draft = null);
  if (!draft && state.rule_maker !== app.me) return h("div.row.tools", button("Make your rule from the last round", () => (draft = newDraft(app.me))));
  draft ??= newDraft(app.me);
  return panel("Make your secret rule",
    !state.over && hint("This round has begun, so your rule holds from the next."),
    ruleEditor(draft, () => (draft = null)),
    state.custom.may_learn && row(learnButton(app.me)));
}

const betweenRounds = (state) => [
  !state.demo && state.rule_maker && state.rule_maker !== app.me && h("p.strong.centred", `${state.rule_maker} may add a secret rule.`),
  h("div.centred", newRules(state)),
  !state.demo && h("div.row.tools", rulesButton(), ownRulesButton(state)),
  recapPanel(state),
  panel("Scores", scoreTable(state.scores)),
];

function inPlay(state) {
  const ruling = !state.paused && latestRuling(state);
  return [
    app.me && !state.next_players.includes(app.me) && hint("You have left the table. The host can seat you again between rounds."),
    h("div.centre", pile(state), rulingPanel(state, rulingControls(state, ruling))),
    playerTiles(state),
    h("div.row.tools", !state.demo && callButton(state), app.me && settleButton(), rulesButton(), ownRulesButton(state)),
    latestCatch(state),
    latestCall(state),
  ];
}

export function phoneScreen(state) {
  if (draft?.author !== app.me) draft = null;
  const hasChosen = app.me || (phone.watches && !state.asks);
  if (!hasChosen && state.names.length && !state.demo && !state.result) return whoAreYou(state);
  if (state.mode === "setup") {
    draft = null;
    return waiting(state);
  }
  return h("main", { key: "game" },
    h("div.board", { className: state.over && "short" },
      gameBar(state, !state.demo && nameButton()),
      state.over && winnerBanner(state),
      ownDisputes(state),
      ownRule(state),
      state.over ? betweenRounds(state) : inPlay(state)),
    timeline(state));
}
