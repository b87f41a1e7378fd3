// What every screen shares: the referee's latest state, requests to it, messages and the sheet.

import { fetchPatiently, fetchPromptly, noteProgress } from "./connection.js";
import { phone } from "./own_name.js";

const DOUBLE_TAP = 400; // ms
const headers = { "Phone-Key": phone.key };

export const app = {
  state: null,
  offline: false,
  message: null,
  sheet: null, // a function that describes the open dialog
  me: "", // the name that this phone holds, if any
};

export const redraw = () => dispatchEvent(new Event("redraw"));
export const go = (address) => (location.hash = address);
export const openSheet = (sheet) => (app.sheet = sheet);
export const closeSheet = () => (app.sheet = null);

let fading;
export function tell(text, isError = false) {
  app.message = text && { text, isError };
  clearTimeout(fading);
  if (text) fading = setTimeout(tell, (isError ? 9000 : 3000) + 50 * text.length, "");
  redraw();
}

let latest = 0;
export async function refresh() {
  const ticket = ++latest;
  const state = await fetchPromptly("state", { headers }).then((response) => response.json()).catch(() => null);
  if (ticket !== latest) return;
  noteProgress(state);
  Object.assign(app, { offline: !state, state: state ?? app.state, me: (state ?? app.state)?.me ?? "" });
  redraw();
}

let unanswered = 0;

// Resolves to the response, or to null once the reason for a refusal has been shown.
export async function request(address, options) {
  const response = await fetchPatiently(address, options);
  if (response?.ok) return response;
  if (!response) unanswered++;
  const isJson = response?.headers.get("content-type") === "application/json";
  tell(isJson ? (await response.json()).error : "The referee did not answer. Try again in a moment.", true);
  return null;
}

// Resolves to { answer }, or to null.
export async function send(action) {
  return (await request("act", { method: "POST", headers, body: JSON.stringify(action) }))?.json() ?? null;
}

const underWay = new Set();
export const isUnderWay = (name) => [...underWay].some((body) => JSON.parse(body).action === name);

// Like `send`, for a tap: the same one again is ignored until the first has been dealt with.
export async function act(action) {
  const body = JSON.stringify(action);
  if (underWay.has(body)) return null;
  underWay.add(body);
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  const reply = await send(action);
  if (reply) tell(typeof reply.answer === "string" ? reply.answer : "");
  await refresh();
  pause.then(() => underWay.delete(body)).then(redraw);
  return reply;
}

// Something that is asked for when a screen first needs it, and kept until it is forgotten.
// If the request is lost, it is made again once the referee answers.
export function fetched(ask) {
  const answers = new Map();
  const get = (key) => {
    if (!answers.has(key) && !app.offline) {
      answers.set(key, undefined);
      const before = unanswered;
      ask(key).then((answer) => (!answer && unanswered > before ? answers.delete(key) : answers.set(key, answer ?? null))).then(redraw);
    }
    return answers.get(key);
  };
  return Object.assign(get, { forget: () => answers.clear() });
}
