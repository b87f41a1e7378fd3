// An evening that is over: its scores, its group's league, and its transcript.

import { act, app, fetched, go, request, send } from "./app.js";
import { offered } from "./choices.js";
import { h } from "./dom.js";
import { carryOn, forgetSaved, loading, saved, topBar } from "./home.js";
import { addedRules } from "./rules.js";
import { askFirst, button, counted, hint, link, panel, row, select, sheet, table, tick } from "./widgets.js";

const FORMATS = { html: "Web page", md: "Markdown", csv: "Spreadsheet", srt: "Subtitles", mao: "Script" };
const results = fetched(async (evening) => (await send({ action: "result", evening }))?.answer);
const wanted = { reveal: false, round: "" };

export function forgetResults() {
  results.forget();
  Object.assign(wanted, { reveal: false, round: "" });
}

export function eveningTitle({ group_name: group, started }) {
  const date = new Date(started.replace(" ", "T"));
  const when = isNaN(date) ? started : date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return group ? `${group}, ${when}` : when;
}

const hasCalls = (rows) => rows.some((one) => one.catches || one.bad_calls);
const withCalls = (rows, headings, cells) => (hasCalls(rows)
  ? table([...headings, "Catches", "Bad calls"], rows.map((one) => [...cells(one), one.catches, one.bad_calls]))
  : table(headings, rows.map(cells)));
export const scoreTable = (scores) => withCalls(scores, ["Player", "Wins", "Penalties"], (one) => [one.player, one.wins, one.penalties]);
const leagueTable = (group) => withCalls(group.league, ["Player", "Evenings", "Wins", "Penalties"], (one) => [one.player, one.evenings, one.wins, one.penalties]);

export function finalScores({ scores, group, interrupted }) {
  const [best] = scores;
  const leaders = scores.filter((one) => one.wins === best.wins && one.penalties === best.penalties).map((one) => one.player);
  return [
    h("p.hero", interrupted ? "This evening was interrupted" : !best.wins ? "No round was won" : `${leaders.join(" and ")} ${leaders.length > 1 ? "share" : "takes"} the evening`),
    h("div.columns", panel(interrupted ? "Scores so far" : "Final scores", scoreTable(scores)), group && panel(`The ${group.name} league`, leagueTable(group))),
  ];
}

export function groupSheet(name) {
  const group = saved(2)?.groups.find((one) => one.name === name);
  const remove = (number, label) => askFirst(`Remove ${label}?`, `${name} loses it for good.`, "Remove it",
    () => act({ action: "remove rule", group: name, number }).then(forgetSaved));
  return sheet(name, group && [leagueTable(group), h("h3", `Rules: ${group.ruleset}`), addedRules(group.added, remove)]);
}

function transcriptPanel({ name, rounds, last_round: lastRound, group }) {
  const address = (format) => `transcript.${format}?${new URLSearchParams({ evening: name, round: wanted.round, ...(wanted.reveal && { reveal: 1 }) })}`;
  const download = async (format) => {
    const response = await request(address(format));
    if (!response) return;
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: `mao-${name}.${format}` }).click();
  };
  const remove = async () => {
    go("");
    await act({ action: "delete", evening: name });
    forgetSaved();
  };
  const numbers = Array.from({ length: lastRound }, (_, place) => [place + 1, `Round ${place + 1}`]);
  return panel("The transcript",
    row(link("Read it", address("html"), { target: "_blank", className: "main" }),
      button("Delete it", askFirst("Delete this transcript?",
        `Its words, pictures and sound go for good, and the evening cannot be carried on.${group ? " The league keeps its scores." : ""}`, "Delete for good", remove))),
    h("h3", "Download"),
    row(Object.entries(FORMATS).map(([format, label]) => button(label, () => download(format)))),
    row(select("Rounds", [["", `All (${counted(rounds, "round")})`], ...numbers], wanted.round, (round) => (wanted.round = round))),
    tick("Include the rules, secret ones too", wanted.reveal, (reveal) => (wanted.reveal = reveal)),
    hint("A script holds one round, the last unless you choose another. If any rule is secret, it has to include the rules."));
}

export function eveningScreen(encoded = "") {
  const name = decodeURIComponent(encoded);
  const result = app.state.result?.name === name ? app.state.result : results(name);
  if (result === undefined || !offered()) return loading();
  const warning = result?.warning ? h("p.problem", result.warning) : null;
  if (result?.problem && warning) return h("main.narrow", { key: "lost" }, topBar("The evening is over", link("Home", "#")), warning, finalScores(result));
  if (result === null || result.problem) return h("main.narrow", { key: "gone" }, topBar("That evening cannot be opened", link("Home", "#")), result && hint(result.problem));
  return h("main.narrow", { key: "evening" },
    topBar(eveningTitle(result), carryOn(result), link("Home", "#")),
    warning,
    finalScores(result),
    transcriptPanel(result));
}
