// The optional rules, folded under their headings. A choice is a list such as ["uno", "play-on=2"].

import { offered } from "./choices.js";
import { h } from "./dom.js";
import { hint, select, tick } from "./widgets.js";

/** @typedef {{ name: string, about: string, group: string, number: number | null, unit: string | null }} Option */
/** @typedef {{ title: string, options: Option[] }} Topic */
/** @typedef {(entries: string[]) => unknown} Change */

const LARGEST_NUMBER = 30;

/** @param {string} entry */
const partsOf = (entry) => entry.split(/-*=-*/);

/**
 * @param {string[]} entries
 * @param {Option} option
 */
const entryFor = (entries, { name }) => entries.find((entry) => partsOf(entry)[0] === name);

/**
 * @param {Option} option
 * @param {Option[]} rivals those that it switches off, itself among them
 * @param {string[]} entries
 * @param {Change} change
 */
function optionRow(option, rivals, entries, change) {
  const others = entries.filter((entry) => !rivals.some((rival) => entryFor([entry], rival)));
  const entry = entryFor(entries, option);
  const number = Number((entry && partsOf(entry)[1]) || option.number);
  const numbers = new Set([...Array.from({ length: LARGEST_NUMBER }, (_, n) => n + 1), number]);
  return [
    tick(option.about, Boolean(entry), () => change(entry ? others : [...others, option.name])),
    entry &&
      option.unit &&
      select(
        option.unit,
        [...numbers].map((one) => [one, one]),
        number,
        (/** @type {string} */ one) => change([...others, `${option.name}=${one}`]),
      ),
  ];
}

/**
 * @param {Topic} topic
 * @param {string[]} entries
 * @param {Change} change
 */
function topicList({ title, options }, entries, change) {
  const groups = [...new Set(options.map(({ group, name }) => group || name))];
  const rows = groups.map((key) => {
    const rivals = options.filter(({ group, name }) => (group || name) === key);
    const ticks = rivals.map((option) => optionRow(option, rivals, entries, change));
    return rivals.length > 1 ? h("fieldset", h("legend", "One of these at most"), ticks) : ticks;
  });
  const on = options.filter((option) => entryFor(entries, option)).length;
  return h("details.topic", h("summary", title, on > 0 && h("strong", ` (${on} on)`)), rows);
}

/**
 * @param {string[]} entries
 * @param {Change} change
 */
export const optionList = (entries, change) =>
  h(
    "details.options",
    h("summary", `Optional rules (${entries.length} on). Spoiler: newcomers, look away`),
    hint("If the tradition has its own version of an option, the option takes its place."),
    offered().topics.map((/** @type {Topic} */ topic) => topicList(topic, entries, change)),
  );
