// What the host has chosen. The referee keeps it, so a reload or a restart loses nothing.

import { act, fetched, send } from "./app.js";

export const offered = fetched(async () => (await send({ action: "choices" }))?.answer);
export const chosen = () => offered().chosen;

let saving = Promise.resolve();
export function choose(changes) {
  Object.assign(chosen(), changes);
  saving = saving.then(() => send({ action: "remember", choices: chosen() })); // in order
}

export const start = (action, more = {}) => act({ ...chosen(), action, ...more });
