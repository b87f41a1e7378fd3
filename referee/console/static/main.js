// Chooses the screen, draws it, and keeps asking the referee how things stand.

import { app, closeSheet, go, refresh, tell } from "./app.js";
import { betweenRounds } from "./between.js";
import { isWaiting, whenBack } from "./connection.js";
import { h, patch } from "./dom.js";
import { eveningScreen } from "./ending.js";
import { forgetSaved, home, pastEvenings } from "./home.js";
import { phoneScreen } from "./phone.js";
import { playScreen } from "./play.js";
import { practiceScreen } from "./practice.js";
import { practiceSetup } from "./practice_setup.js";
import { resumeScreen, setupScreen } from "./setup.js";
import { traditionScreen } from "./tradition.js";
import { button, handler } from "./widgets.js";

const POLL_EVERY = 400; // ms
const POLL_PRACTICE_EVERY = 120;
const WITH_NO_GAME = { setup: setupScreen, resume: resumeScreen, past: pastEvenings, evening: eveningScreen, practise: practiceSetup, tradition: traditionScreen };

function screen(state) {
  if (state.mode === "practice") return practiceScreen(state);
  if (!state.host) return phoneScreen(state);
  if (state.mode === "table") return state.over || !state.running ? betweenRounds(state) : playScreen(state);
  const [name, detail] = location.hash.slice(1).split("/");
  return (Object.hasOwn(WITH_NO_GAME, name) ? WITH_NO_GAME[name] : home)(detail);
}

let shown = {};
function noticeChanges({ mode, round, over, host, result }) {
  if (shown.mode && (mode !== shown.mode || round !== shown.round || over !== shown.over)) {
    if (mode !== shown.mode || !app.sheet?.outlastsTheRound) closeSheet();
    scrollTo(0, 0);
  }
  if (host && shown.mode && mode !== shown.mode) {
    forgetSaved();
    go(result ? `evening/${encodeURIComponent(result.name)}` : "");
  }
  shown = { mode, round, over };
}

// While it starts an evening or tests the voice, the referee answers nothing else.
const offlineNotice = ({ host }) => (host && isWaiting() ? h("p", "Waiting for the referee…")
  : h("p.error", "The referee is not answering. This page will carry on when it is back.",
    !host && " Check that you are on the laptop’s Wi-Fi. If the laptop has changed network, scan its code again."));

function draw() {
  if (!app.state) return;
  noticeChanges(app.state);
  const focused = [document.activeElement];
  while (focused.at(-1)?.parentElement) focused.push(focused.at(-1).parentElement);
  const message = h("div.messages", { role: "status" },
    app.offline && offlineNotice(app.state),
    app.message && h("p", { className: app.message.isError && "error" }, app.message.text,
      button("×", () => tell(""), { className: "plain", ariaLabel: "Dismiss" })));
  const main = screen(app.state); // which may open a sheet
  const content = app.sheet?.(app.state);
  patch(document.body, [
    main,
    h("dialog", { className: app.sheet?.isSecret && "secret", "aria-labelledby": "sheet-title", oncancel: handler(closeSheet) },
      content, content && message),
    !content && message,
  ]);
  const dialog = document.querySelector("dialog");
  if (content && !dialog.open) dialog.showModal();
  else if (!content && dialog.open) dialog.close();
  else if (document.activeElement === document.body) refocus(focused.find((element) => element?.isConnected));
}

// The focused element was moved or has gone. Tab carries on from what is left around it.
function refocus(element) {
  if (!element || element === document.body) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// The second click of a double click would repeat the first, or land on what has replaced it.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats]), a")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

addEventListener("hashchange", () => {
  if (app.state?.mode !== "practice") closeSheet(); // a practice begins with one open
  draw();
  scrollTo(0, 0);
});
addEventListener("redraw", draw);

async function poll() {
  await refresh().finally(() => setTimeout(poll, app.state?.mode === "practice" ? POLL_PRACTICE_EVERY : POLL_EVERY));
}
poll();
whenBack(refresh);
