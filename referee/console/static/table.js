// A game in play. What only the host may see or do is refused by the server, not just hidden here.

import { act, button, byId, card, draw, element, line, refreshPicture, table } from "./page.js";

const CALLS_SHOWN = 4;
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const SENSES = { sight: ["Seeing", "Cannot see"], hearing: ["Hearing", "Cannot hear"] };
let current;

function evidence(kept) {
  return kept && element("details", {},
    element("summary", {}, "Evidence"),
    kept.doubt && element("p", {}, kept.doubt),
    kept.picture && element("img", { src: kept.picture, alt: "The table at that moment", loading: "lazy" }),
    kept.sound && element("audio", { src: kept.sound, controls: true, preload: "none" }),
    `Heard: ${kept.heard.join(" … ") || "nothing"}`);
}

const onEachPlayer = (names, text) => names.map((name) => button(name, () => line(text(name))));

function playerRow(player, turn, mayCorrect) {
  const nudge = (label, by) => mayCorrect && player.cards !== null && Object.assign(
    button(label, () => line(`set count ${player.name} ${Math.max(0, player.cards + by)}`)),
    { ariaLabel: `${player.name} has one ${by > 0 ? "more" : "fewer"}` });
  return element("li", { className: player.name === turn ? "on-turn" : "" },
    element("span", { className: "name" }, `${player.name} ${"★".repeat(player.wins)}`),
    nudge("−", -1),
    element("span", { className: "count" }, player.cards === null ? "?" : `${player.cards}${player.doubtful ? "?" : ""}`),
    nudge("+", 1));
}

function callRow(call, mayCorrect, unclaimed, names) {
  const overrule = async () => { for (const id of call.standing) await line(`withdraw ${id}`); };
  const nobodys = call.standing.find((id) => unclaimed.includes(id));
  return element("li", { className: !call.penalty ? "" : call.standing.length ? "penalty" : "withdrawn" },
    element("p", { className: "text" }, call.text),
    call.penalty && element("div", { className: "buttons" },
      mayCorrect && call.standing.length > 0 && button("Overrule", overrule),
      ...(nobodys ? onEachPlayer(names, (name) => `confirm ${nobodys} ${name}`) : []),
      evidence(call.evidence)));
}

function suspicionRow(suspicion, names) {
  const confirm = (name) => `confirm ${suspicion.id} ${name}`;
  const known = names.includes(suspicion.player);
  return element("div", { className: "buttons" }, suspicion.text,
    ...(known ? [button("Confirm", () => line(confirm(suspicion.player)))] : onEachPlayer(names, confirm)),
    evidence(suspicion.evidence));
}

function showHostControls(state, names) {
  const give = (name) => {
    const rule = byId("reason").value;
    return rule ? `${names.find((other) => other !== name)} calls ${name} ${rule}` : `penalise ${name}`;
  };
  const correct = (code) => () => line(current.top ? `correct card ${code}` : `set top ${code}`);
  byId("pause").textContent = state.paused ? "Play on" : "Pause";
  byId("quiet").checked = state.quiet;
  byId("folder").textContent = `The transcript is in ${state.folder}`;
  draw("suspicions", state.suspicions, (all) => all.map((one) => suspicionRow(one, names)));
  draw("movers", names, () => onEachPlayer(names, (name) => `correct player ${name}`));
  draw("culprits", names, () => onEachPlayer(names, give));
  draw("reason", state.callable, (rules) => Object.entries({ "": "for any reason", ...rules }).map(([value, text]) => element("option", { value }, text)));
  draw("deck", state.ranks, (ranks) => [
    ...Object.entries(SUITS).flatMap(([suit, sign]) => ranks.map((rank) => card(rank + sign, correct(rank + suit)))),
    card("Joker", correct("JK")),
  ]);
  byId("camera").hidden = !state.picture;
  if (state.picture) refreshPicture(byId("camera"));
}

export function showTable(state) {
  current = state;
  const names = state.players.map((player) => player.name);
  const live = state.mode === "table";
  const mayCorrect = state.host && live;
  byId("round").textContent = `${state.group ? `${state.group}, round` : "Round"} ${state.round}${state.paused ? ", paused" : state.over ? ", over" : ""}`;
  draw("senses", [live && state.running, state.faults], ([sensing, faults]) => !sensing ? [] : Object.entries(SENSES).map(([sense, words]) =>
    element("span", { className: faults[sense] ? "sense lost" : "sense", title: faults[sense] ?? "" }, words[faults[sense] ? 1 : 0])));
  draw("top", state.top, (top) => [card(top ?? "?")]);
  draw("players", [state.players, state.turn, mayCorrect], () => state.players.map((player) => playerRow(player, state.turn, mayCorrect)));
  draw("calls", [state.calls, state.unclaimed, live], () => state.calls.length
    ? state.calls.slice(0, live ? CALLS_SHOWN : 1).map((call) => callRow(call, mayCorrect, state.unclaimed ?? [], names))
    : [element("li", {}, element("p", { className: "text" }, "No penalty yet."))]);
  draw("story", state.story.slice(live ? -3 : -7), (story) => story.map((text) => element("li", {}, text)));
  draw("notices", state.notices ?? [], (notices) => notices.map((text) => element("li", {}, text)));
  draw("scores", state.scores, (rows) => [table(["Tonight", "Wins", "Penalties"], rows)]);
  if (state.host) showHostControls(state, names);
}

function onSubmit(id, send) {
  byId(id).onsubmit = async (event) => {
    event.preventDefault();
    if (await send(event.target.querySelector("input").value, event.submitter.value)) event.target.reset();
  };
}

onSubmit("guess", (sentence) => act({ action: "guess", sentence }));
onSubmit("seating", (name, verb) => line(`${verb} ${name}`));
byId("pause").onclick = () => line(current.paused ? "resume" : "pause");
byId("next-round").onclick = () => (current.over || confirm("End this round now?")) && line("next round");
byId("quiet").onchange = (event) => act({ action: "quiet", on: event.target.checked });
byId("settle").onclick = () => act({ action: "settle" });
byId("add-secret").onclick = () => line("add secret rule");
byId("reveal").onclick = () => confirm("Show the secret rules on this screen?") && line("reveal");
byId("stop").onclick = () => (!current.running || confirm("End the evening?")) && act({ action: "stop" });

fetch("link").then((response) => response.json()).then(({ url, code }) => {
  byId("players-link").href = url;
  if (code) Object.assign(byId("code"), { src: code, hidden: false });
});
