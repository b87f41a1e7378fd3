// The learner's hand and progress, in a practice game.

import { act, byId, card, draw, element, tell } from "./page.js";

const form = byId("move");
let knocks = 0;
let listens = false;

function setKnocks(count) {
  knocks = count;
  byId("knock").textContent = knocks ? `Knock × ${knocks}` : "Knock";
}

async function move(choice) {
  const { words, slap } = form.elements;
  if (listens && !words.value) tell("Listening…");
  if (await act({ action: "move", words: words.value, slap: slap.checked, knocks, ...choice })) {
    form.reset();
    setKnocks(0);
  }
}

function bar(share) {
  const made = element("span", { title: `${Math.round(100 * share)}% played right` });
  made.style.height = `${3 * share}rem`;
  return made;
}

export function showPractice(state) {
  byId("practice").hidden = state.mode !== "practice";
  if (state.mode !== "practice") return;
  listens = state.listens;
  byId("my-move").hidden = state.over;
  byId("again").hidden = !state.over;
  byId("headline").textContent = `${state.learner}: ${state.headline}`;
  draw("hand", state.hand, (hand) => hand.map((held) => card(held.symbol, () => move({ card: held.card }))));
  draw("curve", state.curve, (curve) => curve.map(bar));
  draw("mastery", state.mastery ?? [], (rules) => rules.map((rule) =>
    element("li", {}, `${rule.rule}: ${rule.chances} chances, ${rule.slips} slips${rule.mastered ? ", mastered" : ""}`)));
}

form.onsubmit = (event) => {
  event.preventDefault();
  move({ draw: event.submitter.value === "draw" });
};
byId("knock").onclick = () => setKnocks((knocks + 1) % 6);
byId("another").onclick = () => act({ action: "again" });
byId("another-secret").onclick = () => act({ action: "again", new_secret: true });
