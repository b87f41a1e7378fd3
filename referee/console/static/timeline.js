// The round so far, the latest first, with what each viewer may do about an entry.

import { act, app, openSheet } from "./app.js";
import { moveSheet, whoSheet } from "./corrections.js";
import { h } from "./dom.js";
import { button, clock, hint, panel, sheet } from "./widgets.js";

export function evidence(kept) {
  if (!kept) return hint("No picture or sound was kept of this.");
  return h("div.evidence",
    kept.pile && h("img", { src: kept.pile, alt: "The pile at that moment", loading: "lazy" }),
    h("div.stack",
      kept.doubt && h("p", kept.doubt),
      h("p", kept.heard?.length ? `I heard “${kept.heard.join(" … ")}”.` : "I heard no words."),
      kept.sound && h("audio", { src: kept.sound, controls: true, preload: "none" }),
      kept.picture && h("a", { href: kept.picture, target: "_blank" }, "The whole picture, which may show hands")));
}

const overrule = (entry) => act({ action: "overrule", rulings: entry.standing });
const evidenceButton = (entry) => button("Evidence", () => openSheet(() => sheet(entry.text, evidence(entry.evidence))));

function confirmButton(state, entry, rulings) {
  const confirm = (player) => act({ action: "confirm", rulings, player });
  if (state.over) return null;
  if (state.names.includes(entry.player)) return button("Confirm", () => confirm(entry.player));
  return button("Who was it?", () => openSheet((now) => whoSheet(now, "Who was it?", confirm)));
}

export const rulingControls = (state, entry) => entry && [controls(state, entry), entry.evidence && evidenceButton(entry)];

function controls(state, entry) {
  const stands = entry.standing?.length > 0;
  if (!state.host) {
    const mayDispute = stands && state.next_players.includes(app.me) && !entry.upheld && !entry.disputed_by.includes(app.me);
    return mayDispute && button("Dispute", () => act({ action: "dispute", rulings: [entry.ruling], player: app.me }));
  }
  if (entry.move) return button("Change", () => openSheet((now) => moveSheet(now, entry)), { className: "plain", ariaLabel: `Change: ${entry.text}` });
  if (entry.kind === "suspicion") return confirmButton(state, entry, [entry.ruling]);
  return stands && [button("Overrule", () => overrule(entry)), !state.names.includes(entry.player) && confirmButton(state, entry, entry.standing)];
}

function entryRow(state, entry) {
  const isWithdrawn = entry.standing?.length === 0;
  const disputed = entry.disputed_by?.length > 0 && `Disputed by ${entry.disputed_by.join(" and ")}${entry.upheld ? ", and upheld" : ""}.`;
  return h("li", { key: entry.key, className: isWithdrawn ? "withdrawn" : entry.kind },
    h("time", clock(entry.at)),
    h("div",
      h("p.text", entry.text),
      disputed && hint(disputed)),
    h("div.row", controls(state, entry)),
    entry.evidence && h("details", h("summary", "Evidence"), evidence(entry.evidence)));
}

export const timeline = (state) => panel("This round",
  state.timeline.length ? h("ol.timeline", state.timeline.map((entry) => entryRow(state, entry))) : hint("Nothing has happened yet."));

export const notices = (state) => state.notices.length > 0 && h("details.panel", { key: "notices" },
  h("summary", `The referee’s notices (${state.notices.length})`),
  h("ol.timeline", state.notices.map((notice) => h("li.notice", h("time", clock(notice.at)), h("p.text", notice.text)))));

export const disputes = (state) => state.disputes.filter((entry) => entry.outcome === "open").map((entry) =>
  h("section.panel.dispute", { key: entry.key, ariaLabel: "Dispute" },
    h("div.stack",
      h("h2", `${entry.disputed_by.join(" and ")} ${entry.disputed_by.length > 1 ? "dispute" : "disputes"} this${entry.round === state.round ? "" : `, from round ${entry.round}`}`),
      h("p.strong", entry.text),
      h("div.row",
        button("Overrule", () => act({ action: "grant dispute", rulings: entry.standing, number: entry.round }), { className: "main" }),
        button("Let it stand", () => act({ action: "uphold", rulings: [entry.ruling], number: entry.round })))),
    evidence(entry.evidence)));
