// What has just happened at the practice table: cards on their way, and speech bubbles.

import { tell } from "./app.js";
import { h } from "./dom.js";
import { speak } from "./practice_voice.js";
import { card } from "./widgets.js";

const IN_FLIGHT_FOR = 2500; // ms
const BUBBLE_FOR = 3500;
const BETWEEN_DRAWS = 160;
const SOUNDS = { knock: "*knock*", slap: "*slap*", pass: "*cannot draw*" };

const arrivals = new Map(); // by id: when this page first had it, and its route
let round = null;

export const isFresh = (happening, within = IN_FLIGHT_FOR) => performance.now() - arrivals.get(happening.id)?.at < within;

// What came before the page was opened is not acted out.
export function noteArrivals(state) {
  const isReopened = !document.querySelector("main.practice");
  if (isReopened || round !== state.round) arrivals.clear();
  round = state.round;
  let draws = 0;
  for (const one of state.feed.filter(({ id }) => !arrivals.has(id))) {
    const isDraw = one.kind === "draw" || one.kind === "take";
    arrivals.set(one.id, isReopened ? {} : { at: performance.now(), route: routeOf(one, isDraw, isDraw ? draws++ : 0) });
    if (one.kind === "notice") setTimeout(tell, 0, one.text); // once this drawing is done
    if (!isReopened && state.may_speak) speak(one, state.seats);
  }
}

function routeOf({ kind, player }, isDraw, place) {
  const seat = document.querySelector(`[data-seat="${CSS.escape(player)}"]`);
  if (!seat || !(isDraw || kind === "play")) return null;
  const ends = isDraw ? [document.querySelector(".stock .card"), seat] : [seat, document.querySelector(".discards > :last-child")];
  const [from, to] = ends.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `calc(${x + width / 2}px - 50%) calc(${y + height / 2}px - 50%)`;
  });
  return { "--from": from, "--to": to, "--delay": `${place * BETWEEN_DRAWS}ms` };
}

export const flights = (state) => h("div.flights", { ariaHidden: "true" },
  state.feed.filter((one) => isFresh(one) && arrivals.get(one.id).route).map((one) =>
    h("span", { key: one.id, className: one.refused ? "refused" : one.kind, style: arrivals.get(one.id).route }, card(one.card))));

// Words stay up until the next card, and long enough to be read.
export function bubble(state, name) {
  const latestCard = state.feed.findLast((one) => one.kind === "play" && !one.refused)?.id ?? -1;
  const said = state.feed.filter((one) => one.player === name && (one.words || SOUNDS[one.kind]));
  const shown = said.filter((one) => one.id > latestCard || isFresh(one, BUBBLE_FOR)).slice(-4);
  return shown.length > 0 && h("p.bubble", shown.map((one) => one.words || SOUNDS[one.kind]).join(" · "));
}
