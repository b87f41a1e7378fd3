// A rule as a form of choices, and the ways to change it. The referee says what the choices are.

import { fetched, send } from "./app.js";

/** @typedef {{ choice: string, slots: Parts[], text: string }} Part */
/** @typedef {(Part | null)[]} Parts A null is a gap, still to be filled. */
/** @typedef {{ moment: Parts, tests: Parts, effects: Parts }} Statement */
/** @typedef {{ kind: string, is_a_list: boolean, is_optional: boolean, joiner: string }} Slot */
/** @typedef {{ group: string, label: string, part: Part, moments?: string[], on?: string, needs_a_test?: boolean }} Entry */
/**
 * @typedef {object} Choices
 * @property {Record<string, string>} prompts
 * @property {string[]} typed The kinds that have a text box, and no menu.
 * @property {Record<string, Entry[]>} menus
 * @property {Record<string, { texts: string[], slots: Slot[] }>} layouts
 */
/**
 * Where a part is, or is to go.
 * @typedef {object} Place
 * @property {Parts} parts
 * @property {number} index
 * @property {string} kind
 * @property {boolean} isRemovable
 * @property {Statement} statement
 * @property {keyof Statement} section
 */

/** @type {Record<keyof Statement, string>} */
export const KINDS = { moment: "moment", tests: "test", effects: "effect" };
export const SECTIONS = /** @type {(keyof Statement)[]} */ (Object.keys(KINDS));

const asked = fetched(async () => (await send({ action: "rule parts" }))?.answer);

/** @returns {Choices} Only once `haveChoices` is true. */
export const choices = () => asked(undefined);
export const haveChoices = () => Boolean(choices());

/** @returns {Statement} */
export const blankStatement = () => ({ moment: [null], tests: [], effects: [null] });

/**
 * @param {Statement} statement
 * @param {keyof Statement} section
 * @returns {Place[]}
 */
export function placesOf(statement, section) {
  const parts = statement[section];
  const isRemovable = section === "tests" || parts.length > 1;
  const kind = KINDS[section];
  return parts.map((_, index) => ({ parts, index, kind, isRemovable, statement, section }));
}

/**
 * The places in one slot of a part.
 * @param {Place} outer
 * @param {Slot} slot
 * @param {Parts} parts
 * @returns {Place[]}
 */
export function placesIn(outer, slot, parts) {
  const isRemovable = slot.is_optional || parts.length > 1;
  return parts.map((_, index) => ({ ...outer, parts, index, kind: slot.kind, isRemovable }));
}

/**
 * @param {Place} place
 * @returns {Place[]}
 */
function gapsAt(place) {
  const part = place.parts[place.index];
  if (!part) return [place];
  const slots = choices().layouts[part.choice]?.slots ?? [];
  return slots.flatMap((slot, number) => placesIn(place, slot, part.slots[number])).flatMap(gapsAt);
}

/** @param {Statement[]} form */
export const gapsIn = (form) =>
  form.flatMap((one) => SECTIONS.flatMap((section) => placesOf(one, section))).flatMap(gapsAt);

/**
 * What may go in a place. An effect must suit its moment.
 * @param {Place} place
 */
export function menuFor({ kind, statement }) {
  const { menus } = choices();
  const on = menus.moment.find(({ part }) => part.choice === statement.moment[0]?.choice)?.on;
  return menus[kind].filter(({ moments }) => !moments || !on || moments.includes(on));
}

/**
 * What was there is kept if the new part has room for it, as when a number becomes part of a sum.
 * @param {Place} place
 * @param {Entry} entry
 */
export function choose(place, entry) {
  const { parts, index, kind, statement } = place;
  const old = parts[index];
  parts[index] = JSON.parse(JSON.stringify(entry.part));
  const room = gapsAt(place).find((gap) => gap.kind === kind);
  if (room && old?.choice !== entry.part.choice) room.parts[room.index] = old;
  if (entry.part.choice === "or" && index === parts.length - 1) parts.push(null);
  if (kind === "moment") {
    statement.tests = statement.tests.filter(Boolean);
    if (entry.needs_a_test && !statement.tests.length) statement.tests.push(null);
  }
}
