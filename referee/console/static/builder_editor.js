// Making a rule. A sentence fills the builder in, and nothing is adopted until its reading is confirmed.

import { send } from "./app.js";
import { builder, goTo } from "./builder.js";
import { blankStatement, gapsIn, haveChoices } from "./builder_form.js";
import { h } from "./dom.js";
import { button, handler, hint, mainButton, row, textBox } from "./widgets.js";

/** @typedef {import("./builder_form.js").Statement} Statement */
/**
 * @typedef {object} Reading
 * @property {string} words
 * @property {{ play: string, outcome: string }[]} examples
 * @property {string[]} warnings
 * @property {Record<string, unknown> | null} rule As a rule file has it.
 * @property {Record<string, number | string>} deal
 */
/** @typedef {{ form: Statement[] } | { sentence: string, called: boolean }} Written */
/** @typedef {{ readings: Reading[], doubt: string, problem: string, form: Statement[], written: Written }} ReadBack */
/** @typedef {import("./builder.js").Building & { sentence: string, readBack: ReadBack | null, isBusy: boolean }} Draft */
/** @typedef {(reading: Reading, asWritten: Written & { reading: number }) => unknown} Adopt */

/** @returns {Draft} */
export const blankDraft = () => ({
  form: [blankStatement()],
  open: null,
  group: "",
  past: [],
  sentence: "",
  readBack: null,
  isBusy: false,
});

/** @param {Record<string, unknown>} rule */
export function draftOf(rule) {
  const draft = blankDraft();
  fillIn(draft, rule);
  return draft;
}

/**
 * @param {Draft} draft
 * @param {Statement[]} form
 */
function replaceForm(draft, form) {
  if (draft.form[0].moment[0]) draft.past.push(JSON.stringify(draft.form));
  Object.assign(draft, { form, open: null });
}

/**
 * One request at a time, so that a second tap does nothing.
 * @param {Draft} draft
 * @param {() => unknown} work
 */
async function busyWith(draft, work) {
  if (draft.isBusy) return;
  draft.isBusy = true;
  try {
    await work();
  } finally {
    draft.isBusy = false;
  }
}

/**
 * @param {Draft} draft
 * @param {Record<string, unknown>} rule
 */
async function fillIn(draft, rule) {
  await busyWith(draft, async () => {
    const reply = await send({ action: "rule form", rule });
    if (reply) replaceForm(draft, reply.answer);
    draft.readBack = null;
  });
  goTo(draft, null);
}

/**
 * @param {Draft} draft
 * @param {Written} written
 */
async function read(draft, written) {
  await busyWith(draft, async () => {
    const answer = (await send({ action: "read rule", ...written }))?.answer;
    draft.readBack = answer ? { ...answer, written } : null;
    if (answer?.form.length) replaceForm(draft, answer.form);
  });
  requestAnimationFrame(() => document.querySelector(".editor")?.scrollIntoView());
}

/** @param {() => unknown} work */
const submitting = (work) =>
  handler((/** @type {Event} */ event) => {
    event.preventDefault();
    return work();
  });

/** @param {Draft} draft */
function sentenceBox(draft) {
  /** @param {boolean} called */
  const readIt = (called) => read(draft, { sentence: draft.sentence, called });
  const { problem, form } = draft.readBack ?? {};
  /** @param {string} sentence */
  const change = (sentence) => Object.assign(draft, { sentence });
  return [
    h(
      "form.row",
      { onsubmit: submitting(() => readIt(false)) },
      textBox(draft.sentence, change, {
        ariaLabel: "Your rule",
        placeholder: "On a nine, say hello",
      }),
      h("button", { disabled: draft.isBusy || !draft.sentence.trim() }, "Read"),
    ),
    problem && h("p.problem", problem),
    problem && row(button("Keep it for players to call", () => readIt(true))),
    hint(
      form?.length
        ? "This much I followed. Finish it by tapping."
        : "Write your rule above, or tap it together.",
    ),
  ];
}

/** @param {Draft} draft */
function building(draft) {
  const hasAGap = gapsIn(draft.form).length > 0;
  const onsubmit = submitting(() =>
    hasAGap ? goTo(draft, null) : read(draft, { form: draft.form }),
  );
  return h(
    "form.stack",
    { onsubmit },
    builder(draft),
    row(
      h(
        "button",
        { className: !hasAGap && "main", disabled: draft.isBusy },
        draft.isBusy ? "Reading…" : hasAGap ? "Next" : "Read it back",
      ),
    ),
  );
}

/** @param {Reading} reading */
const readingView = ({ words, examples, warnings }) => [
  h("p.strong", words),
  examples.length > 0 &&
    h(
      "ul.examples",
      { ariaLabel: "Examples" },
      examples.map(({ play, outcome }) => h("li", h("strong", play), h("span", outcome))),
    ),
  warnings.map((warning) => h("p.problem", warning)),
];

/**
 * @param {Draft} draft
 * @param {ReadBack} readBack
 * @param {Adopt} adopt
 * @param {string} label
 */
function confirming(draft, { readings, doubt, written }, adopt, label) {
  /** @type {(reading: Reading, place: number) => unknown} */
  const offer = (reading, place) => {
    const confirm = () => busyWith(draft, () => adopt(reading, { ...written, reading: place + 1 }));
    const change = () =>
      reading.rule && "sentence" in written
        ? fillIn(draft, reading.rule)
        : Object.assign(draft, { readBack: null });
    return h(
      "section.stack.reading",
      { ariaLabel: `Reading ${place + 1}`, className: readings.length > 1 && "one-of-several" },
      readingView(reading),
      row(mainButton(label, confirm, { disabled: draft.isBusy }), button("Change it", change)),
    );
  };
  return [
    doubt && h("p.banner", doubt, readings.length > 1 && " Which do you mean?"),
    readings.map(offer),
    hint("If the tradition does the same kind of thing on the same cards, yours takes its place."),
  ];
}

/**
 * @param {Draft} draft
 * @param {Adopt} adopt Awaited once the author has confirmed a reading.
 * @param {string} label Of the button that confirms it.
 */
export function editor(draft, adopt, label = "That is my rule") {
  const { readBack } = draft;
  const isBeingFilledIn = draft.isBusy && !draft.sentence && !draft.form[0].moment[0];
  if (isBeingFilledIn) return hint("One moment…");
  return h(
    "div.stack.editor",
    readBack?.readings.length
      ? confirming(draft, readBack, adopt, label)
      : [sentenceBox(draft), haveChoices() ? building(draft) : hint("One moment…")],
  );
}
