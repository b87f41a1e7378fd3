// The host's screen during a round.

import { act, openSheet, refresh, send } from "./app.js";
import { callsButton, faults, gameBar, latestRuling, pile, playerTiles, rulingPanel, seatQuestion, warning } from "./board.js";
import { latestCall, whoCalls } from "./calls.js";
import { playerSheet, topCardSheet, turnSheet } from "./corrections.js";
import { h } from "./dom.js";
import { phonesButton } from "./invite.js";
import { phonesAsking } from "./names.js";
import { rulesButton } from "./rules.js";
import { disputes, notices, rulingControls, timeline } from "./timeline.js";
import { askFirst, button, cameraPicture, closing, hint, row, sheet } from "./widgets.js";

const RECENTLY = 20; // seconds

export const undoButton = (state) => button(state.undo ? `Undo ${state.undo}` : "Undo", () => act({ action: "undo", label: state.undo }), { disabled: !state.undo });
export const settleButton = () => button("Was that a foul?", () => act({ action: "settle" }));
export function endButton(state) {
  const owed = [...new Set([state.rule_maker, state.owed_a_rule].filter(Boolean))];
  const unmade = owed.length ? `${owed.join(" and ")} ${owed.length > 1 ? "have" : "has"} yet to make a rule, and can make it only if this evening is carried on. ` : "";
  return button("End the evening",
    askFirst("End the evening?", `${unmade}The scores and the transcript are kept, and you can carry on later.`, "End it", () => act({ action: "stop" })));
}

function playerControls(player) {
  if (!player.playing) return [h("strong", player.name)];
  const step = (sign, by, words, disabled) => button(sign, () => send({ action: "count", player: player.name, by }).then(refresh),
    { className: "icon", ariaLabel: `${player.name} has one ${words}`, "data-repeats": "", disabled });
  return [
    button(player.name, () => openSheet((state) => playerSheet(state, player.name)), { className: "name" }),
    step("−", -1, "fewer", player.cards < 2),
    step("+", 1, "more", false),
  ];
}

const moreSheet = (state) => sheet("This evening",
  whoCalls(state.quiet, (on) => act({ action: "quiet", on })),
  row(button("Show the camera", () => openSheet(() => sheet("What I see", cameraPicture(), hint("It may show the cards in a hand.")))),
    rulesButton(), phonesButton()),
  row(button("End this round", closing(() => act({ action: "end round" }))), endButton(state)),
  hint("Tap a name to give a penalty, add a missed move or declare a win. Tap the pile to correct its top card."));

// A suspicion or a notice is worth a line under the board for a while.
function asides(state) {
  const recent = (entries) => entries.find((entry) => state.now - entry.at < RECENTLY);
  const [suspicion, notice] = [recent(state.timeline.filter((entry) => entry.kind === "suspicion")), recent(state.notices)];
  return h("div.asides",
    suspicion && h("div.row", h("span", suspicion.text), rulingControls(state, suspicion)),
    notice && !state.demo && !Object.keys(state.faults).length && hint(notice.text));
}

export function playScreen(state) {
  const ruling = !state.paused && latestRuling(state);
  return h("main", { key: "play" },
    h("div.board",
      gameBar(state, state.demo ? button("Leave the demo", () => act({ action: "stop" })) : button("More", () => openSheet(moreSheet))),
      state.demo && h("p.banner", "This is the demo: a recorded game. Your camera and microphone are off."),
      warning(state),
      faults(state),
      disputes(state),
      phonesAsking(state),
      seatQuestion(state),
      h("div.centre", { className: state.demo && "with-film" },
        pile(state, () => openSheet(topCardSheet)),
        rulingPanel(state, rulingControls(state, ruling)),
        state.demo && cameraPicture()),
      latestCall(state),
      playerTiles(state, playerControls),
      asides(state),
      h("div.row.tools",
        undoButton(state),
        button(state.paused ? "Play on" : "Pause", () => act({ action: "pause", on: !state.paused }), { className: state.paused && "main" }),
        button("Correct the turn", () => openSheet(turnSheet)),
        settleButton(),
        callsButton(state))),
    timeline(state),
    notices(state));
}
