// The practice table. Every part has a fixed place, so that nothing moves from under a finger.

import { act, app, openSheet, refresh, send, tell } from "./app.js";
import { fetchPromptly } from "./connection.js";
import { h } from "./dom.js";
import { bubble, flights, isFresh, noteArrivals } from "./practice_motion.js";
import { notebookSheet, replaySheet, tourSheet } from "./practice_sheets.js";
import { canSpeak } from "./practice_voice.js";
import { askFirst, button, card, colourOf, counted, handler, mainButton } from "./widgets.js";

const WATCH_EVERY = 400; // ms
const RULING_FRESH_FOR = 6000;
const JUST_ENDED_FOR = 1000; // a second tap on the last card must not start the next round
const MANY_SEATS = 5;

const handSize = (cards) => (cards > 24 ? "packed" : cards > 14 && "crowded");

// Words that were typed after the learner's own move, and are still in the box.
const isMidSentence = (state) => Boolean(document.querySelector(".say input")?.value.trim())
  && state.feed.findLast((one) => ["play", "draw", "penalty"].includes(one.kind))?.player === state.learner;

function nudge(state) {
  if (state.over) return "";
  if (state.prompted) return "Everyone looks at you. It is your move.";
  return isMidSentence(state) && "Press Say. The table is waiting.";
}

// The bots move only while this page says that somebody is looking at the table.
function watch(typing = false) {
  if (app.state?.mode !== "practice" || app.sheet || document.hidden || app.offline) return;
  typing ||= isMidSentence(app.state);
  fetchPromptly("act", { method: "POST", body: JSON.stringify({ action: "watch", typing, speaks: canSpeak() }) });
}
setInterval(watch, WATCH_EVERY);

// Whatever has been typed goes with the move.
async function move(choice) {
  const box = document.querySelector(".say input");
  const words = box.value;
  box.value = "";
  const reply = await send({ action: "move", words, ...choice });
  if (!reply || reply.answer !== null) box.value ||= words;
  if (reply) tell(reply.answer ?? "");
  await refresh();
}

// Among many, there is room for only the latest speaker's words.
function opponents(state) {
  const areMany = state.seats.length >= MANY_SEATS;
  const speaker = state.feed.findLast((one) => one.player !== state.learner && ["say", "knock", "slap"].includes(one.kind))?.player;
  const seat = ({ name, cards }) => h("li", { key: name, "data-seat": name, style: { "--seat": colourOf(name) } },
    !areMany && h("span.face", { ariaHidden: "true" }, name[0]),
    h("strong", name),
    h("span.held", areMany ? cards : counted(cards, "card")),
    (!areMany || name === speaker) && bubble(state, name));
  return h("ul.opponents", { ariaLabel: "Players", className: areMany && "many" },
    state.seats.filter(({ name }) => name !== state.learner).map(seat));
}

function centre(state) {
  const top = state.feed.findLast((one) => one.kind === "play" && !one.refused);
  const drawLabel = state.can_draw ? "Draw" : "Pass"; // an empty stock is refilled from the pile
  return h("div.felt",
    h("button.stock", { type: "button", "data-repeats": "", disabled: state.over, ariaLabel: drawLabel, onclick: handler(() => move({ draw: true })) },
      card(null, null, { ariaHidden: "true", className: state.stock ? "back" : "empty" }), h("span", drawLabel)),
    h("div.discards", { role: "group", ariaLabel: "The pile" }, state.pile.map((symbol, place) => {
      const isTop = place === state.pile.length - 1;
      return h("span", { key: isTop ? `top ${top?.id}` : place, className: isTop && top && isFresh(top) && "landing" }, card(symbol));
    })),
    button("Foul!", () => act({ action: "move", words: "Foul!" }), { className: "foul", disabled: state.over }),
    bubble(state, state.learner));
}

function ruling({ ruling, learner, listens, can_draw }) {
  const isOwn = ruling?.player === learner;
  const text = ruling?.text ?? `Tap a card to play it, or ${can_draw ? "Draw" : "Pass"}. ${listens ? "Speak" : "Type below to speak"}.`;
  const classes = [ruling && isFresh(ruling, RULING_FRESH_FOR) && (isOwn ? "own" : "fresh"), text.length > 80 && "long"];
  return h("section.verdict", { ariaLabel: "The latest ruling", ariaLive: "polite", className: classes.filter(Boolean).join(" ") },
    h("p", { key: ruling?.id }, text));
}

const hand = (state) => h("section.hand", { ariaLabel: "Your hand", "data-seat": state.learner, className: handSize(state.hand.length) },
  state.hand.map((held) => card(held.symbol, () => move({ card: held.card }))));

let isInventing = false;
async function withANewSecret() {
  isInventing = true;
  await act({ action: "again", new_secret: true });
  isInventing = false;
}

const endPractice = askFirst("End the practice?", "Your progress and your notebook are kept.", "End it", () => act({ action: "stop" }));

const roundOver = (state) => h("section.afterwards", { ariaLabel: "The round is over", "data-seat": state.learner, inert: isFresh(state.feed.at(-1), JUST_ENDED_FOR) || isInventing },
  mainButton("Another round", () => act({ action: "again" })),
  button(`Replay your penalties (${state.replays.length})`, () => openSheet(replaySheet()), { disabled: !state.replays.length }),
  button(isInventing ? "Inventing a rule…" : "Another, with a new secret rule", withANewSecret));

function sayBox(state) {
  const onsubmit = handler((event) => {
    event.preventDefault();
    return event.target.querySelector("input").value.trim() && move({});
  });
  const sound = (label, choice) => button(label, () => move(choice), { "data-repeats": "", disabled: state.over });
  return h("form.say", { onsubmit },
    h("input", {
      ariaLabel: "Words to say", placeholder: "Say something", maxLength: 300, disabled: state.over, list: "heard",
      autocomplete: "off", autocapitalize: "off", autocorrect: false, spellcheck: false, enterKeyHint: "send",
      onfocus: () => watch(true), oninput: handler(() => watch(true)),
    }),
    h("datalist", { id: "heard" }, state.heard.map((value) => h("option", { value }))),
    h("button", { disabled: state.over }, "Say"),
    sound("Knock", { knocks: 1 }),
    sound("Slap", { slap: true }));
}

// A hand that is too big for its place scrolls to each new card.
let cardsHeld = 0;
function showNewestCard({ hand }) {
  if (hand.length > cardsHeld) requestAnimationFrame(() => document.querySelector(".hand")?.scrollTo(0, 1e6));
  cardsHeld = hand.length;
}

export function practiceScreen(state) {
  if (!document.querySelector("main.practice")) { // it has only just been opened
    cardsHeld = 0;
    if (state.first_time) openSheet(tourSheet);
  }
  showNewestCard(state);
  noteArrivals(state);
  return h("main.practice", { key: "practice" },
    h("header",
      h("div", h("h1", h("span", state.learner), `, round ${state.round}`), h("p.hint.headline", state.headline)),
      button("Notebook", () => openSheet(notebookSheet())),
      button("?", () => openSheet(tourSheet), { className: "icon", ariaLabel: "How to play" }),
      state.host && button("×", endPractice, { className: "icon", ariaLabel: "End practice" })),
    opponents(state),
    centre(state),
    ruling(state),
    h("p.nudge", { ariaLive: "polite" }, nudge(state)),
    state.over ? roundOver(state) : hand(state),
    sayBox(state),
    h("ol.story", { ariaLabel: "This round", ariaLive: "polite" }, state.feed.map((one) => h("li", { key: one.id, className: one.kind === "penalty" && "penalty" }, one.text))),
    flights(state));
}
