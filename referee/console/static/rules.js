// The table's own rules, by number and author: adding, removing, guessing and revealing.

import { act, app, isUnderWay, openSheet, send } from "./app.js";
import { h } from "./dom.js";
import { guessButton } from "./guessing.js";
import { authorButtons } from "./own_rules.js";
import { lookAway } from "./rule_editor.js";
import { askFirst, button, hint, row, sheet } from "./widgets.js";

export function addedRules(rules, remove) {
  const removal = ({ number, author }) => button("Remove", remove(number, `rule ${number}, by ${author}`), { ariaLabel: `Remove rule ${number}` });
  const line = (rule) => h("li", { key: rule.number }, h("span", `Rule ${rule.number}, by ${rule.author}, ${rule.date}`), remove && removal(rule));
  return rules.length ? h("ul.list", rules.map(line)) : hint("No rule has been added.");
}

const askToRemove = (number, label) => askFirst(`Remove ${label}?`, "Nobody is told what it was. A group loses it too.", "Remove it", () => act({ action: "drop rule", number }));

const revealButton = () => button("Reveal the secret rules",
  askFirst("Reveal the secret rules?", "Whoever can see this screen will know them, and the table is told.", "Reveal them", async () => {
    const reply = await send({ action: "reveal" });
    if (reply) openSheet(() => sheet("The secret rules", reply.answer.split("\n").map((line) => h("p", line))));
  }));

const rulesSheet = (state) => sheet("The table’s rules",
  addedRules(state.added, state.host && askToRemove),
  guessButton(state),
  state.host && authorButtons(state),
  state.host && state.owed_a_rule && row(button(`Make ${state.owed_a_rule}’s rule from the last round`, () => lookAway(state.owed_a_rule))),
  !state.host && app.me && state.rules_hold_at_once && row(button("Make a rule that holds at once", () => lookAway(app.me))),
  state.host && [
    h("h3", `If the table agrees, from ${state.rules_hold_at_once ? "now on" : "the next round"}`),
    row(button("Add a rule", () => lookAway(null)),
      button(isUnderWay("invent rule") ? "Inventing…" : "Invent a secret rule", () => act({ action: "invent rule" })),
      revealButton()),
  ]);

export const rulesButton = () => button("Rules", () => openSheet(rulesSheet));
