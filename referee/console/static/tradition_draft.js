// The tradition that is being set up. The referee keeps it, so a reload or a restart loses nothing.

import { fetched, redraw, send, tell } from "./app.js";

/** @typedef {{ hand: number | null, decks: number | null, jokers: number | null, direction: string | null }} Deal */
/** @typedef {{ id: string, words: string, rule: Record<string, unknown> }} OwnRule */
/** @typedef {{ id: string, words: string, is_replaced: boolean }} Switch */
/** @typedef {Deal & { name: string, base: string, options: string[], off: string[] }} Settings */
/**
 * @typedef {Settings & {
 *   name_problem: string, opened: string, is_a_copy: boolean, is_changed: boolean, rules: OwnRule[],
 *   has_more: boolean, usual: Partial<Deal>, switches: Switch[], has_dead_jokers?: boolean,
 *   problem?: string,
 * }} Tradition
 */

const stored = fetched(async () => (await send({ action: "tradition" }))?.answer);
/** @type {Tradition | null | undefined} */
let answered;
/** @type {Partial<Settings>[]} */
const unanswered = [];

/**
 * Null if none is open, and undefined until that is known.
 * @returns {Tradition | null | undefined}
 */
export function draft() {
  const latest = answered === undefined ? stored() : answered;
  return latest && Object.assign({}, latest, ...unanswered);
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Sends an action after those before it. Resolves to its reply, or to null if it was refused.
 * @param {{ action: string, changes?: Partial<Settings> } & Record<string, unknown>} action
 * @returns {Promise<{ answer: any } | null>}
 */
export function edit(action) {
  unanswered.push(action.changes ?? {});
  const done = queue.then(async () => {
    const reply = await send(action);
    // Once it is saved, the answer is only its name.
    if (reply) answered = typeof reply.answer === "object" ? reply.answer : null;
    if (reply) tell(""); // an earlier refusal no longer holds
    unanswered.shift();
    redraw();
    return reply;
  });
  queue = done;
  return done;
}

/** @param {Partial<Settings>} changes */
export const change = (changes) => edit({ action: "change tradition", changes });
