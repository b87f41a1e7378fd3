// Adding a rule. It is read back on this screen alone, until its author puts it away.

import { addedRule } from "./groups.js";
import { act, byId, draw, line } from "./page.js";

const form = byId("new-rule");
let current;
let unjudged = ""; // a sentence that was not understood

function showReply(text, buttons) {
  byId("reply-text").textContent = text;
  for (const one of byId("reply").querySelectorAll("button")) one.hidden = !buttons.includes(one.id);
  byId("reply").hidden = !text;
  if (text) byId("reply").scrollIntoView({ block: "nearest" });
}

async function add(sentence, called) {
  const reply = (await act({ action: current.rule_maker ? "add rule" : "add rule anyway", sentence, called }))?.answer;
  if (!reply) return;
  unjudged = reply.refused ? sentence : "";
  if (reply.refused) return showReply(reply.refused, ["keep-called", "reword"]);
  form.reset();
  showReply(reply.read_back, ["keep-rule", "cancel-rule"]);
}

export function showRules(state) {
  if (current && current.round !== state.round) showReply("", []);
  current = state;
  const live = state.mode === "table";
  form.hidden = !(live && (state.rule_maker || (state.host && state.over)));
  form.elements.sentence.placeholder = state.rule_maker ? `${state.rule_maker}, type your new rule` : "A new rule, if the table agrees";
  const remove = state.host && ((number) => line(`drop anyway rule ${number}`));
  draw("added", live ? state.added : [], (rules) => rules.map((rule) => addedRule(rule, remove)));
}

export function forgetRules() {
  current = undefined;
  form.reset();
  showReply("", []);
}

form.onsubmit = (event) => {
  event.preventDefault();
  add(form.elements.sentence.value, false);
};
byId("keep-called").onclick = () => add(unjudged, true);
byId("keep-rule").onclick = byId("reword").onclick = () => showReply("", []);
byId("cancel-rule").onclick = async () => (await act({ action: "cancel rule" })) && showReply("", []);
