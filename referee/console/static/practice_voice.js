// The bots' and the referee's voices, where the browser has one that needs no network.

import { app } from "./app.js";

const PITCHES = [1.5, 0.6, 1.25, 0.8]; // by seat
const MOST_WAITING = 3; // older words are stale

const voice = () => window.speechSynthesis?.getVoices().find((one) => one.localService && one.lang.startsWith("en"));

// A browser stays silent until the page has been touched, and WebKit until it has spoken within a tap.
let isAllowed = false;
for (const tap of ["click", "submit"]) {
  addEventListener(tap, () => {
    if (isAllowed || !window.speechSynthesis || !(app.state?.mode === "practice" || location.hash === "#practise")) return;
    speechSynthesis.speak(new SpeechSynthesisUtterance(""));
    isAllowed = true;
  }, { capture: true });
}

export const canSpeak = () => Boolean(voice()) && isAllowed;

let waiting = 0;
export function speak({ kind, player, aloud }, seats) {
  if (!aloud || !canSpeak()) return;
  if (waiting >= MOST_WAITING) speechSynthesis.cancel();
  const place = kind === "say" ? seats.findIndex(({ name }) => name === player) : -1;
  const done = () => waiting--;
  waiting++;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(aloud),
    { voice: voice(), pitch: PITCHES[place % PITCHES.length] ?? 1, rate: 1.1, onend: done, onerror: done }));
}
