// Making a rule, by tapping or as a sentence. Nothing is added until its reading is confirmed.

import { act, app, closeSheet, fetched, isUnderWay, openSheet, send, tell } from "./app.js";
import { h } from "./dom.js";
import { button, chip, field, handler, hint, mainButton, row, sheet, textBox } from "./widgets.js";

const PHRASE = "…";
const parts = fetched(async () => (await send({ action: "rule parts" }))?.answer);

// With no author, it is a rule that the table has agreed to.
export const newDraft = (author) => ({ author, isTyped: false, trigger: null, effect: null, phrase: "", sentence: "", called: false, reply: null });

const actionFor = (draft) => (draft.author ? "add rule" : "add rule anyway");
const needsAPhrase = (draft) => draft.effect?.words.includes(PHRASE);

function sentenceOf(draft) {
  if (draft.isTyped) return draft.sentence.trim();
  const phrase = draft.phrase.replace(/["“”]/g, "").trim();
  if (!draft.trigger || !draft.effect || (needsAPhrase(draft) && !phrase)) return "";
  return `${draft.trigger.words}, ${draft.effect.words.replace(PHRASE, () => phrase)}`;
}

const submit = (draft, more) => act({ action: actionFor(draft), player: draft.author ?? "", sentence: sentenceOf(draft), called: draft.called, ...more });

async function read(draft, called) {
  draft.called = called;
  draft.reply = (await submit(draft, { only_read: true }))?.answer ?? draft.reply;
}

function builder(draft) {
  const { triggers = [], effects = [] } = parts() ?? {};
  const choice = (title, name, options) => h("div.field", h("span", title), draft[name]
    ? row(chip(`${draft[name].label} ×`, true, () => (draft[name] = null), { ariaLabel: `${draft[name].label}. Choose another` }))
    : row(options.map((part) => chip(part.label, false, () => (draft[name] = part)))));
  return [
    choice("On", "trigger", triggers.filter((trigger) => trigger.card || !draft.effect?.card)),
    draft.trigger && choice("Then", "effect", effects.filter((effect) => draft.trigger.card || !effect.card)),
    needsAPhrase(draft) && field("The words", textBox(draft.phrase, (phrase) => (draft.phrase = phrase), { maxLength: 100 })),
  ];
}

function writing(draft) {
  const isBusy = isUnderWay(actionFor(draft));
  const mode = (label, isTyped) => chip(label, draft.isTyped === isTyped, () => Object.assign(draft, { isTyped, reply: null }));
  const onsubmit = handler((event) => {
    event.preventDefault();
    return read(draft, false);
  });
  return h("form.stack", { onsubmit },
    h("div.row.tabs", mode("Build it", false), mode("Write it", true)),
    draft.isTyped
      ? field("Your rule", textBox(draft.sentence, (sentence) => Object.assign(draft, { sentence, reply: null }), { placeholder: "On a nine, say purple elephant" }))
      : builder(draft),
    draft.reply?.refused && [h("p.problem", draft.reply.refused), row(button("Keep it for players to call", () => read(draft, true)))],
    row(h("button.main", { disabled: isBusy || !sentenceOf(draft) }, isBusy ? "Reading…" : "Read it back")));
}

function confirming(draft, done) {
  const [reading, ...examples] = draft.reply.read_back.split("\n");
  const add = async () => {
    const reply = await submit(draft);
    if (!reply) return;
    done();
    tell(`Your rule is in from ${app.state.rules_hold_at_once ? "now on" : "the next round"}. ${reply.answer.remarks}`);
  };
  return h("div.stack.reading",
    h("p.strong", reading),
    examples.map((line) => h("p", { className: line.startsWith("Warning") && "problem" }, line.trim())),
    row(mainButton("That is my rule", add), button("Change it", () => (draft.reply = null))));
}

export const ruleEditor = (draft, done) => (draft.reply?.read_back ? confirming(draft, done) : writing(draft));

export function lookAway(author) {
  const draft = newDraft(author);
  let isAlone = false;
  const content = () => sheet(isAlone ? "Your secret rule" : "Look away",
    isAlone ? ruleEditor(draft, closeSheet) : [
      h("p.hero", author ? `Everyone but ${author}, look away.` : "Unless it is your rule, look away."),
      hint("The rule stays on this screen only until it is confirmed."),
      row(mainButton("Nobody is looking", () => (isAlone = true))),
    ]);
  openSheet(Object.assign(content, { isSecret: true, outlastsTheRound: true }));
}
