// A tradition's own rules: the list, and the editor in which one is added or changed.

import { tell } from "./app.js";
import { blankDraft, draftOf, editor } from "./builder_editor.js";
import { titleOf } from "./choices.js";
import { h } from "./dom.js";
import { keptOverAReload } from "./reloads.js";
import { change, edit } from "./tradition_draft.js";
import { askFirst, button, row } from "./widgets.js";

/** @typedef {import("./tradition_draft.js").Tradition} Tradition */
/** @typedef {import("./tradition_draft.js").OwnRule} OwnRule */
/** @typedef {{ id: string, draft: import("./builder_editor.js").Draft }} Making */

const KEY = "rule of a tradition";

/**
 * The rule in the editor. Its id is empty if it is a new one.
 * @type {Making | null}
 */
let making = keptOverAReload(KEY, () => making);
let hasMadeOne = false;

export const isMakingARule = () => making !== null;

export function closeTheEditor() {
  making = null;
  hasMadeOne = false;
}

/**
 * @param {Tradition} before
 * @param {string} id
 * @param {import("./builder_editor.js").Reading} reading
 */
async function adopt(before, id, { rule, deal, words }) {
  const reply = await (rule ? edit({ action: "put tradition rule", id, rule }) : change(deal));
  if (!reply) return;
  making = null;
  hasMadeOne = true;
  if (!rule) tell(words);
  else if (reply.answer.off.length > before.off.length)
    tell(`It takes the place of a rule of ${titleOf(before.base)}, which is now switched off.`);
}

/** @param {OwnRule} own */
function ruleRow({ id, words, rule }) {
  const open = () => {
    making = { id, draft: draftOf(rule) };
  };
  const remove = () => edit({ action: "remove tradition rule", id });
  return h(
    "li",
    { key: id },
    h("p", words),
    row(
      button("Change", open, { ariaLabel: `Change: ${words}` }),
      button("Remove", askFirst("Remove this rule?", words, "Remove it", remove), {
        ariaLabel: `Remove: ${words}`,
      }),
    ),
  );
}

/**
 * Null unless a rule is being made.
 * @param {Tradition} tradition
 */
export function ruleBeingMade(tradition) {
  if (!making) return null;
  const { id, draft } = making;
  const cancel = () => {
    making = null;
  };
  return [
    editor(draft, (reading) => adopt(tradition, id, reading), "That is right"),
    row(button("Cancel", cancel)),
  ];
}

/** @param {Tradition} tradition */
export function ownRules({ rules, opened }) {
  const add = () => {
    making = { id: "", draft: blankDraft() };
  };
  return [
    rules.length > 0 &&
      h(
        "details",
        { open: !opened || hasMadeOne }, // a saved tradition's rules may be a secret from the table
        h("summary", `Your own rules (${rules.length})`),
        h("ul.list", rules.map(ruleRow)),
      ),
    row(button("Add a rule", add)),
  ];
}
