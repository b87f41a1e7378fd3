// What the host has chosen. The referee keeps it, so a reload or a restart loses nothing.

import { act, app, fetched, refresh, send } from "./app.js";

export const offered = fetched(async () => {
  const reply = await send({ action: "choices" });
  await refresh(); // it may have filled in the last camera
  return reply?.answer;
});

export const offeredAs = (name) => offered()?.rulesets.find((ruleset) => ruleset.name === name);
export const titleOf = (name) => offeredAs(name)?.title ?? name;

const unsaved = [];
export const chosen = () => Object.assign({}, app.state.choices, ...unsaved);

let saving = Promise.resolve();
export function choose(changes) {
  unsaved.push(changes);
  saving = saving.then(async () => {
    await send({ action: "remember", choices: changes });
    refresh(); // which also discards any older answer that is on its way
    Object.assign(app.state.choices ?? {}, unsaved.shift());
  });
}

// A practice has rules and settings of its own, under the same names as an evening's.
export const ofEvening = { chosen, choose };
export const ofPractice = {
  chosen: () => chosen().practice,
  choose: (changes) => choose({ practice: { ...chosen().practice, ...changes } }),
};

export const start = (action, more = {}) => act({ ...chosen(), action, ...more });
