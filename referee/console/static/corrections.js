// The sheets in which the host puts a round right.

import { act, openSheet } from "./app.js";
import { h } from "./dom.js";
import { button, card, chip, closing, counted, entry, hint, row, select, sheet } from "./widgets.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

const deck = (pick) => h("div.deck",
  Object.entries(SUITS).map(([suit, sign]) => h("div", RANKS.map((rank) => card(rank + sign, closing(() => pick(rank + suit)))))),
  h("div", card("Joker", closing(() => pick("JK")))));

const people = (players, pick, current) =>
  row(players.map(({ name }) => chip(name, name === current, closing(() => name === current || pick(name)))));
const stillIn = (state) => state.players.filter((player) => player.playing);

export const whoSheet = (state, title, pick) => sheet(title, people(stillIn(state), pick));

export const topCardSheet = () => sheet("Which card is on top?", deck((code) => act({ action: "top", card: code })));

export function moveSheet(state, entry) {
  const correct = (change) => act({ action: "correct", move: entry.move, ...change });
  return sheet(entry.text,
    entry.player && [h("h3", "It was somebody else"), people(state.players, (player) => correct({ player }), entry.player)],
    entry.has_a_card && [h("h3", "It was another card"), deck((code) => correct({ card: code }))],
    row(button("It never happened", closing(() => correct({})))),
    hint("The round is judged again. That may withdraw a penalty, and never adds one."));
}

export function turnSheet(state) {
  const way = (label, clockwise) => chip(label, state.turn && state.clockwise === clockwise, closing(() => act({ action: "direction", on: clockwise })));
  return sheet("Whose turn is it?",
    people(stillIn(state), (player) => act({ action: "turn", player }), state.turn),
    h("h3", "Play goes"),
    row(way("Clockwise", true), way("Counterclockwise", false)),
    !state.turn && state.believed_turn && h("details", h("summary", "What I believe (this may give rules away)"),
      `${state.believed_turn} to play, going ${state.clockwise ? "clockwise" : "counterclockwise"}.`));
}

export function playerSheet(state, player) {
  const tap = (label, action, more = {}) => button(label, closing(() => act({ action, player, ...more })));
  const whichCard = () => sheet(`Which card did ${player} play?`, deck((code) => act({ action: "missed", player, card: code })));
  const called = Object.entries(state.callable);
  return sheet(player,
    row(tap("Give a penalty", "penalise"), tap("It is their turn", "turn"), tap("Has won", "wins"), tap("Leaves the table", "leave")),
    entry("A penalty for…", "Give it", (text) => closing(() => act({ action: "penalise", player, text }))()),
    state.players.some((one) => one.cards === null) && [
      select("Cards in hand", [["", "Correct the count…"], ...Array.from({ length: 50 }, (_, place) => [place + 1, counted(place + 1, "card")])], "",
        (number) => closing(() => act({ action: "count", player, number: Number(number) }))()),
      hint("I keep count, but while a rule is secret I do not show it: a change in it could give the rule away.")],
    state.started && [h("h3", "If I missed the latest move. For an earlier one, correct the count"), row(button("Played a card", () => openSheet(whichCard)), tap("Drew a card", "missed"))],
    called.length > 0 && h("details", h("summary", "A penalty for a rule (the list may give the tradition’s away)"),
      row(called.map(([rule, reason]) => tap(reason, "penalise", { rule })))));
}
