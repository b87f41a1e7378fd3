// Requests to the referee that cannot hang. After a phone has slept or changed network, its browser
// may wait a minute for an answer that will never come.

const PATIENCE = 4000; // ms

/**
 * Requests that may rightly take long, each with the time since which the referee has been idle.
 * @type {Map<AbortController, number | null>}
 */
const waiting = new Map();

export const isWaiting = () => waiting.size > 0;

/**
 * For what the referee answers at once. Resolves to the response, or to null.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export function fetchPromptly(address, options = {}) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE); // iOS 15 has no AbortSignal.timeout
  return fetch(address, { ...options, signal: controller.signal }).catch(() => null);
}

/**
 * The same, for what may take minutes, such as starting an evening. See `noteProgress`.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export function fetchPatiently(address, options = {}) {
  const controller = new AbortController();
  waiting.set(controller, null);
  return fetch(address, { ...options, signal: controller.signal })
    .then(withItsBody)
    .catch(() => null)
    .finally(() => waiting.delete(controller));
}

/**
 * An answer may be lost after its headers. A transcript is not waited for, since it may be long.
 * @param {Response} response
 */
async function withItsBody(response) {
  const isJson = response.headers.get("content-type") === "application/json";
  return isJson ? new Response(await response.text(), response) : response;
}

/**
 * Call it after each try for the state. If the referee keeps answering that it has nothing to do,
 * a request that is still open was lost.
 * @param {{ working: boolean } | null} state
 */
export function noteProgress(state) {
  const now = performance.now();
  for (const [controller, idleSince] of waiting) {
    if (!state || state.working) waiting.set(controller, null);
    else if (idleSince === null) waiting.set(controller, now);
    else if (now - idleSince > PATIENCE) controller.abort();
  }
}

/**
 * Calls `work` when the page is back from sleep, or on a network again.
 * @param {() => unknown} work
 */
export function whenBack(work) {
  document.addEventListener("visibilitychange", () => document.hidden || work());
  addEventListener("online", work);
}
