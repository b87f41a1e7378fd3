// Setting an evening up, a step at a time.

import { app, go, isUnderWay, send, tell } from "./app.js";
import { whoCalls } from "./calls.js";
import { choose, chosen, ofEvening, offered, offeredAs, start } from "./choices.js";
import { deviceCheck } from "./devices.js";
import { h } from "./dom.js";
import { carryOn, loading, saved, topBar } from "./home.js";
import { invitation } from "./invite.js";
import { seating } from "./seating.js";
import { ownTraditionButtons } from "./tradition_choice.js";
import { optionList } from "./tradition_options.js";
import { chip, counted, field, hint, link, mainButton, panel, row, select, textBox, tick } from "./widgets.js";

const FEEDBACK = [["call", "The full call"], ["kind", "The kind of offence"], ["penalty", "Only “penalty”"]];
const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);
const learners = () => chosen().learner.split(",").filter(Boolean);
const returning = () => chosen().returning && saved(2).groups.find((group) => group.name === chosen().group);
const kindOfStart = () => (returning() ? "play group" : "play");

export const feedbackChoice = ({ chosen, choose }) => select("What a newcomer is told of a penalty", FEEDBACK, chosen().feedback, (feedback) => choose({ feedback }));

export const secretChoice = ({ chosen, choose }) => select("Secret rules that nobody knows",
  Array.from({ length: 13 }, (_, count) => [count, count || "None"]), chosen().secret, (count) => choose({ secret: Number(count) }));

export function rulesetChoice(choices) {
  const { chosen, choose } = choices;
  const ruleset = ({ name, title, about }) => chip([h("strong", title), h("span", about)], chosen().rules === name, () => choose({ rules: name }), { key: name, className: "chip ruleset" });
  return [
    h("div.rulesets", offered().rulesets.map(ruleset)),
    ownTraditionButtons(choices),
    optionList(chosen().options, (options) => choose({ options })),
  ];
}

let seatingNow = Promise.resolve(true);
function seat(players) {
  const added = players.filter((name) => !chosen().players.includes(name));
  // A name may be typed before the last has been checked, so each waits and joins the latest list.
  return (seatingNow = seatingNow.then(async () => {
    const reply = await send({ action: "check names", players: added.length ? [...chosen().players, ...added] : players });
    if (!reply) return false;
    tell("");
    choose({ players: reply.answer, learner: learners().filter((name) => reply.answer.includes(name)).join() });
    return true;
  }));
}

const playersStep = () => h("div.columns",
  panel("Who is playing?", hint("Name them clockwise round the table. The last one deals first."), seating(chosen().players, seat)),
  panel("Phones, if you like", invitation(app.state)));

function cardsEach() {
  const usual = returning()?.hand || offeredAs(chosen().rules)?.hand;
  const counts = Array.from({ length: 50 }, (_, place) => [place + 1, counted(place + 1, "card")]);
  const change = (count) => choose({ hand: Number(count) || null });
  return select("Cards each", [["", `As the rules say${usual ? ` (${usual})` : ""}`], ...counts], chosen().hand ?? "", change);
}

function deckCount() {
  const counts = Array.from({ length: 10 }, (_, place) => [place + 1, counted(place + 1, "deck")]);
  const usual = !returning() && offeredAs(chosen().rules)?.decks;
  return select("Decks", [["", usual ? `As the rules say (${usual})` : "Work it out"], ...counts], chosen().decks ?? "", (count) => choose({ decks: Number(count) || null }));
}

function rulesStep() {
  const group = returning();
  const newcomer = (name) => chip(name, learners().includes(name), () => choose({ learner: toggled(learners(), name).join() }));
  return h("div.columns.uneven",
    panel("Which Mao?", group ? h("p", `${group.name} plays ${group.ruleset}, with ${counted(group.added.length, "added rule")}.`) : rulesetChoice(ofEvening)),
    panel("Tonight",
      cardsEach(),
      deckCount(),
      !group && field("A group name, to keep the rules and scores for next time",
        textBox(chosen().group, (name) => choose({ group: name }), { placeholder: "Such as Fridays", maxLength: 40 })),
      secretChoice(ofEvening),
      h("div.field", h("span", "Newcomers, who get more time"), row(chosen().players.map(newcomer))),
      learners().length > 0 && feedbackChoice(ofEvening),
      whoCalls(chosen().quiet, (quiet) => choose({ quiet })),
      tick("Keep a picture and sound of each ruling", chosen().evidence, (evidence) => choose({ evidence }))));
}

async function toTheRules() {
  const box = document.querySelector("main input");
  const hasANameWaiting = Boolean(box.value.trim());
  box.form.requestSubmit();
  if (!(await seatingNow) && hasANameWaiting) return;
  if (chosen().players.length < 2) tell("Add at least two players.", true);
  else go("setup/rules");
}

async function toTheTable() {
  if (await send({ ...chosen(), action: kindOfStart(), only_check: true })) go("setup/table");
}

function begin() {
  if (chosen().group) choose({ group_hands: { ...chosen().group_hands, [chosen().group.trim()]: chosen().hand } });
  if (chosen().group) choose({ group_decks: { ...chosen().group_decks, [chosen().group.trim()]: chosen().decks } });
  return start(kindOfStart());
}

const STEPS = {
  players: { title: "Players", content: playersStep, back: "#", next: toTheRules },
  rules: { title: "Rules", content: rulesStep, back: "#setup/players", next: toTheTable },
  table: { title: "Table", content: () => deviceCheck(chosen().players), back: "#setup/rules", next: begin },
};

export function resumeScreen(encoded = "") {
  if (!offered() || !saved(null)) return loading();
  const evening = saved(null).evenings.find(({ name }) => name === decodeURIComponent(encoded));
  return h("main", { key: "resume" },
    topBar("Check the table"),
    evening?.players && deviceCheck(evening.players),
    h("footer.row", link("Back", "#"), evening?.players && carryOn(evening, mainButton)));
}

export function setupScreen(name) {
  if (!offered() || !saved(2)) return loading();
  const step = Object.hasOwn(STEPS, name) ? STEPS[name] : STEPS.players;
  const startLabel = isUnderWay(kindOfStart()) ? "Starting…" : "Start the evening";
  return h("main", { key: step.title },
    topBar(returning()?.name || "New evening",
      h("ol.steps", Object.values(STEPS).map((one) => h("li", { "aria-current": one === step ? "step" : undefined }, one.title)))),
    step.content(),
    h("footer.row", link("Back", step.back), mainButton(step === STEPS.table ? startLabel : "Next", step.next)));
}
