// The rule builder: a rule in words, each of which can be tapped and changed.

import { redraw } from "./app.js";
import {
  blankStatement,
  choices,
  choose,
  gapsIn,
  menuFor,
  placesIn,
  placesOf,
  SECTIONS,
} from "./builder_form.js";
import { h } from "./dom.js";
import { button, chip, row, textBox } from "./widgets.js";

/** @typedef {import("./builder_form.js").Place} Place */
/** @typedef {import("./builder_form.js").Parts} Parts */
/** @typedef {import("./builder_form.js").Slot} Slot */
/** @typedef {import("./builder_form.js").Statement} Statement */
/**
 * @typedef {object} Building
 * @property {Statement[]} form
 * @property {Place | null} open The place whose menu is shown. With none, it is the first gap's.
 * @property {string} group The part of that menu that is shown.
 * @property {string[]} past The form before each change, as JSON.
 */

const TITLES = { moment: "When", tests: "If", effects: "Then" };
const ADDING = { tests: "Add a condition", effects: "Add an effect" };
const MOST_STATEMENTS = 16;

/** @param {Place} place */
const isTyped = (place) => choices().typed.includes(place.kind);

/** @param {Place} place */
const isALine = ({ parts, statement, section }) => parts === statement[section];

/** @param {Building} building */
function openPlace({ form, open }) {
  const [gap] = gapsIn(form);
  return open ?? (gap && !isTyped(gap) ? gap : null);
}

/**
 * Moves on to this place, or else to the next gap.
 * @param {Building} building
 * @param {Place | null} place
 */
export function goTo(building, place) {
  Object.assign(building, { open: place && !isTyped(place) ? place : null, group: "" });
  redraw();
  const next = document.querySelector(".builder .menu") ?? document.querySelector(".builder .gap");
  // A phone shows its keyboard only for a box that is focused during a tap.
  if (next instanceof HTMLInputElement) next.focus();
  const shown = next?.closest(".section") ?? document.querySelector(".builder + .row");
  shown?.scrollIntoView({ block: next ? "nearest" : "end" });
}

/**
 * A tap's change to the form, which can be undone.
 * @param {Building} building
 * @param {() => unknown} work
 */
const changing = (building, work) => () => {
  building.past.push(JSON.stringify(building.form));
  work();
};

/**
 * @param {Building} building
 * @param {Place} place
 * @returns {unknown}
 */
function partView(building, place) {
  const { parts, index, kind } = place;
  const [part, open, prompt] = [parts[index], openPlace(building), choices().prompts[kind]];
  if (isTyped(place)) return typedPart(place, prompt);
  const isOpen = open?.parts === parts && open.index === index;
  /** @type {(label: string, className: string, more?: object) => unknown} */
  const opener = (label, className, more) =>
    button(label, () => goTo(building, isOpen ? null : place), {
      className,
      "aria-expanded": isOpen,
      ...more,
    });
  if (!part) return opener(prompt, "gap");
  const { texts, slots } = choices().layouts[part.choice];
  if (!slots.length) return opener(part.choice, "word");
  const inner = texts.map((text, number) => [
    text.replace(/[‹›“”]/g, ""),
    number < slots.length && slotView(building, place, slots[number], part.slots[number]),
  ]);
  return h(
    "span.part",
    { className: isOpen && "open" },
    inner,
    // The outermost has a word, so that it is not taken for the pencil of its last part.
    opener(isALine(place) ? "✎ all" : "✎", "whole", {
      ariaLabel: `Change the whole ${kind.replace("_", " ")}`,
    }),
  );
}

/**
 * @param {Place} place
 * @param {string} prompt
 */
function typedPart({ parts, index, kind }, prompt) {
  const text = parts[index]?.text ?? "";
  if (kind === "written") return h("code", text);
  /** @param {string} typed */
  const change = (typed) => {
    parts[index] = typed ? { choice: "", slots: [], text: typed } : null;
  };
  return textBox(text, change, {
    className: `${kind} ${text ? "" : "gap"}`,
    ariaLabel: prompt,
    placeholder: kind === "count" ? "?" : prompt,
    inputMode: kind === "count" ? "decimal" : "text",
    autocapitalize: "off",
    maxLength: kind === "text" ? 300 : 40,
  });
}

/**
 * @param {Building} building
 * @param {Place} outer
 * @param {Slot} slot
 * @param {Parts} parts
 */
function slotView(building, outer, slot, parts) {
  const add = changing(building, () => {
    parts.push(null);
    goTo(building, placesIn(outer, slot, parts)[parts.length - 1]);
  });
  const label = slot.is_optional ? "+ detail" : `+ ${slot.joiner || "words"}`;
  return [
    placesIn(outer, slot, parts).map((place) => [
      slot.is_optional ? ", " : place.index > 0 && ` ${slot.joiner} `,
      partView(building, place),
    ]),
    slot.is_a_list && parts.every(Boolean) && button(label, add, { className: "more" }),
  ];
}

/**
 * @param {Building} building
 * @param {Place} place
 */
function menu(building, place) {
  const entries = menuFor(place);
  const groups = [...new Set(entries.map((entry) => entry.group))];
  const shown = groups.includes(building.group) ? building.group : groups[0];
  /** @param {string} group */
  const tab = (group) => chip(group, group === shown, () => Object.assign(building, { group }));
  /** @param {import("./builder_form.js").Entry} entry */
  const option = (entry) =>
    button(
      entry.label,
      changing(building, () => {
        choose(place, entry);
        goTo(building, null);
      }),
    );
  const remove = changing(building, () => {
    place.parts.splice(place.index, 1);
    goTo(building, null);
  });
  return h(
    "div.menu",
    { key: "menu", role: "group", ariaLabel: "Choices" },
    groups.length > 1 && h("div.row.groups", groups.map(tab)),
    h("div.row.options", entries.filter((entry) => entry.group === shown).map(option)),
    place.isRemovable && row(button("Remove it", remove, { className: "plain" })),
  );
}

/**
 * @param {Building} building
 * @param {Statement} statement
 * @param {keyof Statement} section
 */
function sectionView(building, statement, section) {
  const [parts, open] = [statement[section], openPlace(building)];
  const add = changing(building, () => {
    parts.push(null);
    goTo(building, placesOf(statement, section)[parts.length - 1]);
  });
  const isOpen = open?.statement === statement && open.section === section;
  const mayAdd = section !== "moment" && parts.every(Boolean);
  return h(
    "div.section",
    { role: "group", ariaLabel: TITLES[section] },
    h("span.label", TITLES[section]),
    h(
      "div.lines",
      placesOf(statement, section).map((place) => h("p", partView(building, place))),
      mayAdd &&
        button(parts.length ? "+ and" : "+ only if", add, {
          className: "more",
          ariaLabel: ADDING[section],
        }),
    ),
    isOpen && menu(building, open),
  );
}

/** @param {Building} building */
export function builder(building) {
  const { form } = building;
  /** @param {Statement[]} changed */
  const become = (changed) => {
    building.form = changed;
    goTo(building, null);
  };
  /** @param {Statement[]} changed */
  const changeTo = (changed) => changing(building, () => become(changed));
  const undo = () => become(JSON.parse(building.past.pop() ?? ""));
  /** @param {Statement} statement */
  const statementView = (statement) =>
    h(
      "div.statement",
      SECTIONS.map(
        (section) =>
          (section === "moment" || statement.moment[0]) &&
          sectionView(building, statement, section),
      ),
      form.length > 1 &&
        button("Remove this case", changeTo(form.filter((one) => one !== statement)), {
          className: "plain",
        }),
    );
  const mayAdd = !gapsIn(form).length && form.length < MOST_STATEMENTS;
  return h(
    "div.builder",
    form.map(statementView),
    row(
      mayAdd &&
        button("+ Another case", changeTo([...form, blankStatement()]), { className: "more" }),
      building.past.length > 0 && button("Undo", undo, { className: "more" }),
      form[0].moment[0] &&
        button("Start again", changeTo([blankStatement()]), { className: "more" }),
    ),
  );
}
