import { byId } from "./page.js";
import { showPractice } from "./practice.js";
import { forgetRules, showRules } from "./rules.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";

const POLL_EVERY = 400; // ms
let latest = 0;
let shown;

async function refresh() {
  const ticket = ++latest;
  const state = await fetch("state").then((response) => response.json()).catch(() => null);
  if (ticket !== latest) return;
  byId("offline").hidden = Boolean(state);
  if (!state) return;
  const screen = state.mode !== "setup" ? "table" : state.host ? "setup" : "waiting";
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  document.body.classList.toggle("is-host", state.host);
  document.body.classList.toggle("is-practice", state.mode === "practice");
  byId("round").hidden = byId("senses").hidden = screen !== "table";
  const isNew = shown !== screen;
  shown = screen;
  if (isNew) forgetRules();
  if (screen === "setup") await showSetup(state, isNew);
  if (screen === "table") {
    showTable(state);
    showRules(state);
    showPractice(state);
  }
}

async function poll() {
  await refresh().finally(() => setTimeout(poll, POLL_EVERY));
}

addEventListener("acted", refresh);
poll();
