// Setting up a tradition of the table's own: what it starts from, its deal, its rules and its name.

import { go, tell } from "./app.js";
import { choose, offered, ofPractice, titleOf } from "./choices.js";
import { h } from "./dom.js";
import { loading, topBar } from "./home.js";
import { change, draft, edit } from "./tradition_draft.js";
import { optionList } from "./tradition_options.js";
import { isMakingARule, ownRules, ruleBeingMade } from "./tradition_rules.js";
import {
  askFirst,
  button,
  counted,
  field,
  hint,
  link,
  mainButton,
  panel,
  select,
  textBox,
  tick,
} from "./widgets.js";

/** @typedef {import("./tradition_draft.js").Tradition} Tradition */
/** @typedef {{ name: string, title: string }} Ruleset */

const NOTHING = "core";
const DIRECTIONS = [
  ["clockwise", "Clockwise"],
  ["counterclockwise", "Counterclockwise"],
];

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Tradition} tradition */
function baseChoice({ base, opened }) {
  /** @type {Ruleset[]} */
  const rulesets = offered().rulesets.filter((/** @type {Ruleset} */ one) => one.name !== opened);
  const bases = new Map(rulesets.map(({ name, title }) => [name, capitalised(title)]));
  if (base !== NOTHING && !bases.has(base)) bases.set(base, base);
  return select(
    "Start from",
    [[NOTHING, "Nothing: only matching, in turn"], ...bases],
    base,
    (/** @type {string} */ name) => change({ base: name }),
  );
}

/** @param {Tradition} tradition */
function nameBox({ name, name_problem, opened, is_a_copy }) {
  const rename = (/** @type {string} */ typed) => change({ name: typed });
  return [
    field("Its name", textBox(name, rename, { placeholder: "Such as Ours", maxLength: 40 })),
    name.trim() && name_problem
      ? h("p.problem", name_problem)
      : is_a_copy && hint(`Under a new name it is a copy, and ${titleOf(opened)} stays as it was.`),
  ];
}

/** @param {Tradition} tradition */
function dealChoices(tradition) {
  /**
   * @param {string} label
   * @param {"hand" | "decks" | "jokers"} custom
   * @param {string} noun
   * @param {number} least
   * @param {number} most
   */
  const count = (label, custom, noun, least, most) => {
    const numbers = Array.from({ length: most - least + 1 }, (_, place) => least + place);
    const usual = custom === "decks" ? "Enough for the table" : tradition.usual[custom];
    return select(
      label,
      [
        ["", typeof usual === "number" ? `As usual (${usual})` : (usual ?? "As usual")],
        ...numbers.map((number) => [number, counted(number, noun)]),
      ],
      tradition[custom] ?? "",
      (/** @type {string} */ number) => change({ [custom]: number ? Number(number) : null }),
    );
  };
  const { hand, decks, direction, usual } = tradition;
  const enoughFor = decks && Math.floor((52 * decks - 1) / (hand ?? usual.hand ?? 1));
  return [
    h(
      "div.deal",
      count("Cards each", "hand", "card", 1, 50),
      count("Decks", "decks", "deck", 1, 10),
      count("Jokers", "jokers", "joker", 0, 8),
      select("Direction", DIRECTIONS, direction ?? usual.direction, (/** @type {string} */ way) =>
        change({ direction: way }),
      ),
    ),
    enoughFor &&
      enoughFor < 6 &&
      hint(`There are cards enough for only ${counted(enoughFor, "player")}.`),
    tradition.has_dead_jokers &&
      hint("No rule lets a joker be played. Tick an optional rule for jokers, or leave them out."),
  ];
}

/** @param {Tradition} tradition */
function switchList({ base, switches, off }) {
  /** @param {import("./tradition_draft.js").Switch} rule */
  const switchFor = ({ id, words, is_replaced }) =>
    is_replaced
      ? hint(h("s", words), " Another of your choices has taken its place.")
      : tick(words, !off.includes(id), (/** @type {boolean} */ isOn) =>
          change({ off: isOn ? off.filter((other) => other !== id) : [...off, id] }),
        );
  return (
    switches.length > 0 &&
    h(
      "details.options",
      { key: `rules of ${base}` }, // another tradition's rules start folded again
      h(
        "summary",
        `Switch off rules of ${titleOf(base)} (${off.length} off). Spoiler: this lists them all`,
      ),
      switches.map(switchFor),
    )
  );
}

/**
 * @param {boolean} isForPractice
 * @param {string} back
 */
async function save(isForPractice, back) {
  if (isMakingARule()) return tell("Finish the rule that you are making, or cancel it.", true);
  const isNew = !draft()?.opened;
  const rules = (await edit({ action: "save tradition" }))?.answer;
  if (!rules) return;
  // A new one has taken over the set-up's options. The set-up's deal would overrule its own.
  const chosen = isNew ? { rules, options: [] } : { rules };
  if (isForPractice) ofPractice.choose(chosen);
  else choose({ ...chosen, hand: null, decks: null });
  offered.forget();
  go(back);
  tell("It is saved, and chosen.");
}

/** @param {string} [purpose] the set-up that it was opened from */
export function traditionScreen(purpose) {
  const tradition = draft();
  const back = purpose === "practice" ? "practise" : "setup/rules";
  if (!offered() || tradition === undefined) return loading();
  if (!tradition) {
    go(back);
    return loading();
  }
  const discard = () => edit({ action: "discard tradition" });
  const warning = "All that you have changed here will be lost.";
  return h(
    "main.tradition",
    { key: "tradition" },
    topBar("Your own Mao"),
    tradition.problem && h("p.problem", tradition.problem),
    h(
      "div.columns",
      panel(
        "The game",
        nameBox(tradition),
        baseChoice(tradition),
        dealChoices(tradition),
        tradition.has_more &&
          hint("Its file has settings that are not shown here. They are kept as they are."),
      ),
      panel(
        "The rules",
        ruleBeingMade(tradition) ?? [
          ownRules(tradition),
          optionList(tradition.options, (options) => change({ options })),
          switchList(tradition),
        ],
      ),
    ),
    h(
      "footer.row",
      link("Back", `#${back}`),
      button(
        "Discard",
        tradition.is_changed || isMakingARule()
          ? askFirst("Discard your changes?", warning, "Discard them", discard)
          : discard,
      ),
      mainButton("Save", () => save(purpose === "practice", back)),
    ),
  );
}
