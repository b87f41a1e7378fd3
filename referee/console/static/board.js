// What is read from across the table: the top card, the latest ruling and the players.

import { act, app, openSheet } from "./app.js";
import { h } from "./dom.js";
import { button, card, clock, colourOf, counted, hint, row, sheet } from "./widgets.js";

const FRESH_FOR = 20; // seconds for which a penalty is shown in red
const SENSES = { sight: ["Seeing", "I cannot see"], hearing: ["Hearing", "I cannot hear"] };

export const latestRuling = (state) => state.timeline.find((entry) => entry.kind === "penalty");

export const gameBar = (state, ...more) => h("header.bar",
  h("span.logo", "Mao"),
  h("h1", state.demo ? "Demo" : `${state.group ? `${state.group}, round` : "Round"} ${state.round}`),
  state.running && state.faults && h("span.senses", Object.entries(SENSES).map(([sense, [working, lost]]) =>
    h("span", { className: state.faults[sense] && "lost" }, state.faults[sense] ? lost : working))),
  more);

export const warning = (state) => state.warning && h("p.problem", { key: "warning" }, state.warning);

export const faults = (state) => Object.entries(state.faults).map(([sense, why]) =>
  h("p.problem", { key: sense }, `${SENSES[sense][1]}: ${why.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}.`));

// It stays until somebody answers, or play settles the seats.
export function seatQuestion(state) {
  const question = state.seat_question;
  const answer = ({ name }) => button(name, () => act({ action: "correct", move: question.move, player: name }));
  return question && h("section.question", { ariaLabel: "Who sits where" },
    h("p", h("strong", question.text), " Until I know who sits where, I say “whoever”. ", question.hint),
    row(state.players.map(answer),
      question.offers_same_seats && button("Nobody has changed places", () => act({ action: "same seats" }))));
}

const callsSheet = (state) => sheet("What I call at this table",
  h("ul.calls", state.calls.map((call) => h("li", { key: call.kind, className: call.needs ? "off" : "on" },
    h("strong", `${call.kind}: ${call.needs ? "off" : "on"}`), call.needs && hint(call.needs)))),
  hint("I call a kind of foul only while my record at this table bears it out. Until then it is a suspicion, which costs nothing."),
  state.has_a_secret && hint("While a rule is secret, I list only the kinds that a poor picture or sound has switched off. To list the rest could give away a foul that I only suspect."));

export function callsButton(state) {
  const on = state.calls.filter((call) => !call.needs).length;
  const label = on === state.calls.length ? "Calling everything" : `Calling ${on} of ${state.calls.length} kinds`;
  const inSecret = state.calls.length ? `Not calling ${counted(state.calls.length, "kind")}` : "What I call";
  return button(state.has_a_secret ? inSecret : label, () => openSheet(callsSheet));
}

function headline(state) {
  const ruling = latestRuling(state);
  if (state.paused) return ["Point of order", "Play is paused."];
  if (!state.started && !ruling) return [`${state.dealer} deals`, `Deal ${counted(state.cards_each, "card")} each, and turn one up.`];
  if (!ruling) return [state.quiet ? "You call the fouls" : "Play on", "No penalty yet."];
  const isFresh = !(state.now - ruling.at > FRESH_FOR);
  const verdict = !ruling.standing.length ? "Withdrawn" : ruling.upheld ? "Upheld" : ruling.disputed_by.length ? "Disputed" : "Penalty";
  return [`${verdict} · ${clock(ruling.at)}`, ruling.text, !ruling.standing.length ? "withdrawn" : isFresh && "fresh"];
}

export function rulingPanel(state, ...controls) {
  const [label, text, className] = headline(state);
  return h("section.ruling", { className, ariaLabel: "The latest ruling" },
    h("div", { ariaLive: "polite" }, h("p.label", label), h("p.call", { key: text, className: text.length > 70 && "long" }, text)),
    h("div.row", controls),
    h("p.answer", { ariaLive: "polite" }, state.answer));
}

// `controls` gives the host's buttons for a player: the name, and one on each side of the count.
export function playerTiles(state, controls = (player) => [h("strong", player.name)]) {
  return h("ul.players", { className: state.players.length > 6 && "many", ariaLabel: "Players" }, state.players.map((player) => {
    const [name, fewer, more] = controls(player);
    const classes = { "on-turn": player.name === state.turn, me: !state.host && player.name === app.me, out: !player.playing };
    const isUnsure = player.doubtful || state.counted === false;
    const notes = [classes["on-turn"] && "to play", !player.playing && (state.winners.includes(player.name) ? "has won" : "is out"), "★".repeat(player.wins)];
    return h("li", { key: player.name, className: Object.keys(classes).filter((one) => classes[one]).join(" "), style: { "--seat": colourOf(player.name) } },
      name,
      player.cards !== null && h("div.counter", fewer, h("span.count", { title: isUnsure ? "I am not sure of this count" : "Cards in hand" }, `${player.cards}${isUnsure ? "?" : ""}`), more),
      h("p.notes", notes.filter(Boolean).join(" "), player.owed > 0 && h("span.owed", `owes ${player.owed}`)));
  }));
}

export const pile = (state, onclick) => h("div.pile", card(state.top, onclick, onclick && { ariaLabel: `Top card: ${state.top ?? "none"}. Correct it` }));
