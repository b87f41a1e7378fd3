// Choosing a practice.

import { isUnderWay } from "./app.js";
import { choose, chosen, offered, ofPractice, start } from "./choices.js";
import { h } from "./dom.js";
import { loading, saved, topBar } from "./home.js";
import { feedbackChoice, rulesetChoice, secretChoice } from "./setup.js";
import { chip, field, hint, link, mainButton, panel, row, textBox, tick } from "./widgets.js";

let isHarder = false; // a choice that is remembered must not be hidden

export function practiceSetup() {
  if (!offered() || !saved(2)) return loading();
  const groups = saved(2).groups.map(({ name }) => name);
  const group = groups.find((name) => name === chosen().practice_group) ?? "";
  const groupChip = (label, name) => chip(label, name === group, () => choose({ practice_group: name }));
  const { practice } = chosen();
  isHarder ||= chosen().all_rules || practice.secret > 0 || practice.feedback !== "call";
  return h("main", { key: "practise" },
    topBar("Practise"),
    h("div.columns",
      panel("You",
        field("Your name, to keep your progress", textBox(chosen().practiser, (practiser) => choose({ practiser }), { placeholder: "Newcomer" })),
        tick("Speak into this computer’s microphone", chosen().speak, (speak) => choose({ speak })),
        tick("No voices", practice.mute, (mute) => ofPractice.choose({ mute })),
        h("details", { open: isHarder }, h("summary", "Make it harder"),
          h("div.stack", feedbackChoice(ofPractice), secretChoice(ofPractice),
            tick("Every rule at once", chosen().all_rules, (all_rules) => choose({ all_rules }))))),
      panel("Which Mao?",
        groups.length > 0 && row(groupChip("A tradition", ""), groups.map((name) => groupChip(`Group: ${name}`, name))),
        group ? hint(`You will meet the rules that ${group} plays by. None is revealed.`) : rulesetChoice(ofPractice))),
    h("footer.row", link("Back", "#"),
      mainButton(isUnderWay("practise") ? "Starting…" : "Start practising", () => start("practise", { ...practice, practice_group: group }))));
}
