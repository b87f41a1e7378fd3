// The first screen, and the list of past evenings.

import { app, fetched, go, isUnderWay, openSheet, send } from "./app.js";
import { choose, chosen, offered, start } from "./choices.js";
import { h } from "./dom.js";
import { eveningTitle, forgetResults, groupSheet } from "./ending.js";
import { phonesButton } from "./invite.js";
import { button, card, counted, hint, link, mainButton, panel, row } from "./widgets.js";

export const saved = fetched(async (most) => (await send({ action: "saved", most }))?.answer);

export function forgetSaved() {
  saved.forget();
  forgetResults();
}

export const topBar = (title, ...more) => h("header.bar", h("a.logo", { href: "#" }, "Mao"), h("h1", title), more);
export const loading = () => h("main", { key: "loading" }, h("p.hero", "One moment…"));

function nextEveningOf(group) {
  choose({ group: group.name, returning: true, players: group.players, quiet: group.players_call, hand: chosen().group_hands[group.name] ?? null, decks: chosen().group_decks[group.name] ?? null, secret: 0, learner: "" });
  go("setup/players");
}

function newEvening() {
  const isTaken = saved(2).groups.some((group) => group.name === chosen().group.trim());
  choose({ returning: false, ...(isTaken && { group: "" }) });
  go("setup/players");
}

function practise() {
  offered.forget(); // somebody else may have practised since, in a terminal
  go("practise");
}

// If it will not start, the camera is the likely cause, so its screen comes next.
async function resume({ name }) {
  if (!(await start("resume", { evening: name })) && app.state.mode === "setup") go(`resume/${encodeURIComponent(name)}`);
}

export const carryOn = (evening, make = button) =>
  make(isUnderWay("resume") ? "Starting…" : "Carry on", () => resume(evening), { ariaLabel: `Carry on ${eveningTitle(evening)}` });

const groupRow = (group) => h("li", { key: group.name },
  h("div", h("strong", group.name), hint(`${group.players.join(", ")} · ${counted(group.evenings, "evening")}`)),
  row(mainButton("Next evening", () => nextEveningOf(group), { ariaLabel: `Next evening of ${group.name}` }),
    button("League", () => openSheet(() => groupSheet(group.name)), { ariaLabel: `League of ${group.name}` })));

const eveningRow = (evening) => evening.problem
  ? h("li", { key: evening.name }, hint(evening.problem))
  : h("li", { key: evening.name },
    h("div", h("strong", eveningTitle(evening)), hint(`${evening.players.join(", ")} · ${counted(evening.rounds, "round")}${evening.interrupted ? " · interrupted" : ""}`)),
    row(carryOn(evening, evening.interrupted ? mainButton : button), link("Scores", `#evening/${encodeURIComponent(evening.name)}`, { ariaLabel: `Scores of ${eveningTitle(evening)}` })));

const tile = (title, text, onclick, className = "") => button([h("strong", title), h("span", text)], onclick,
  { className: `tile ${className}`, ariaLabel: title });

export function home() {
  if (!offered() || !saved(2)) return loading();
  const { groups, problems, evenings } = saved(2);
  return h("main.home", { key: "home" },
    h("div.title",
      h("div.fan", { ariaHidden: "true" }, card("7♠"), card("Q♥"), card("A♣")),
      h("div", h("h1", "Mao"), h("p", "Nobody explains the rules. I call the penalties."))),
    h("div.tiles",
      tile("New evening", "Referee a game at your table", newEvening, "main"),
      tile("Practise", "Learn against bots. No cards needed", practise),
      tile("Watch the demo", isUnderWay("demo") ? "Starting…" : "A recorded game, under a minute long", () => start("demo"))),
    h("div.columns",
      groups.length + problems.length > 0 && panel("Your groups", h("ul.list", groups.map(groupRow)), problems.map((text) => h("p.problem", text))),
      evenings.length > 0 && panel("Latest evenings", h("ul.list", evenings.map(eveningRow)))),
    h("div.row.centred", link("Past evenings", "#past"), phonesButton()));
}

export function pastEvenings() {
  if (!offered() || !saved(null)) return loading();
  const { evenings } = saved(null);
  return h("main.narrow", { key: "past" },
    topBar("Past evenings", link("Home", "#")),
    h("section.panel", evenings.length ? h("ul.list", evenings.map(eveningRow)) : hint("There are none yet. Each evening at a table is kept here.")));
}
