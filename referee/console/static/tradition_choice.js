// Under "Which Mao?": making a tradition of one's own, and changing or deleting one.

import { act, go } from "./app.js";
import { offered, offeredAs, ofPractice } from "./choices.js";
import { draft, edit } from "./tradition_draft.js";
import { closeTheEditor, isMakingARule } from "./tradition_rules.js";
import { askFirst, button, link, row } from "./widgets.js";

/** @typedef {{ chosen: () => any, choose: (changes: object) => unknown }} Choices */

/** @param {string} name */
async function remove(name) {
  if (!(await act({ action: "delete tradition", name }))) return;
  if (draft()?.opened === name) await edit({ action: "discard tradition" });
  offered.forget();
}

/** @param {Choices} choices */
export function ownTraditionButtons(choices) {
  const address = `tradition/${choices === ofPractice ? "practice" : "evening"}`;
  const { rules, options, hand = null, decks = null } = choices.chosen();
  const ruleset = offeredAs(rules);
  const unsaved = draft();
  const isUnsaved =
    unsaved && (unsaved.is_changed || isMakingARule() || (unsaved.name && !unsaved.opened));

  /** @param {Parameters<typeof edit>[0]} action */
  const opening = (action) => {
    const open = async () => {
      if (!(await edit(action))) return;
      closeTheEditor();
      go(address);
    };
    const warning = "You have a tradition that is not saved. Its changes would be lost.";
    return isUnsaved ? askFirst("Discard your changes?", warning, "Discard them", open) : open;
  };
  const base = ruleset?.hand ? rules : "core"; // its file may be gone, or have a mistake
  const warning = "This cannot be undone. Groups and past evenings that use it keep their rules.";
  return row(
    isUnsaved && link(`Carry on with ${unsaved.name || "your own"}`, `#${address}`),
    button(
      "Make your own",
      opening({ action: "new tradition", changes: { base, options, hand, decks } }),
    ),
    ruleset?.is_own && [
      button(`Change ${ruleset.title}`, opening({ action: "open tradition", name: rules })),
      button(
        `Delete ${ruleset.title}`,
        askFirst(`Delete ${ruleset.title}?`, warning, "Delete it", () => remove(rules)),
      ),
    ],
  );
}
