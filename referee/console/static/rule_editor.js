// Making a rule at the table, on a phone or while the others look away.

import { act, closeSheet, openSheet } from "./app.js";
import { blankDraft, draftOf, editor } from "./builder_editor.js";
import { h } from "./dom.js";
import { hint, mainButton, row, sheet } from "./widgets.js";

// With no author, it is a rule that the table has agreed to. `own` is one that they are changing.
export const newDraft = (author, own = null) => Object.assign(own ? draftOf(own.rule) : blankDraft(), { author, number: own?.number ?? null });

const actionFor = (draft) => (draft.author ? "add rule" : "add rule anyway");

export const ruleEditor = (draft, done) => editor(draft, async (_, asWritten) => {
  if (await act({ action: actionFor(draft), player: draft.author ?? "", number: draft.number, ...asWritten })) done();
});

export function lookAway(author, own = null) {
  const draft = newDraft(author, own);
  let isAlone = Boolean(own);
  const content = () => sheet(isAlone ? "Your secret rule" : "Look away",
    isAlone ? ruleEditor(draft, closeSheet) : [
      h("p.hero", author ? `Everyone but ${author}, look away.` : "Unless it is your rule, look away."),
      hint("The rule stays on this screen only until it is confirmed."),
      row(mainButton("Nobody is looking", () => (isAlone = true))),
    ]);
  openSheet(Object.assign(content, { isSecret: true, outlastsTheRound: true }));
}
