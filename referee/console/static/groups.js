// The saved groups on the set-up page, each ready to start with one tap.

import { act, button, byId, draw, element, table } from "./page.js";

export function addedRule(rule, remove) {
  const label = `rule ${rule.number}, by ${rule.author}`;
  const ask = () => confirm(`Remove ${label}, for good?`) && remove(rule.number);
  return element("li", { className: "buttons" },
    element("span", {}, `Rule ${rule.number}, by ${rule.author}, ${rule.date}`),
    remove && Object.assign(button("Remove", ask), { ariaLabel: `Remove ${label}` }));
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function groupCard(group, start) {
  const players = element("input", { value: group.players.join(", "), autocomplete: "off" });
  const remove = (number) => act({ action: "remove rule", group: group.name, number }).then(() => showSaved(start));
  const onsubmit = (event) => {
    event.preventDefault();
    start({ action: "play group", group: group.name, players: players.value });
  };
  return element("section", {},
    element("h2", {}, group.name),
    element("p", { className: "faint" }, `${group.ruleset}, ${counted(group.added.length, "added rule")}, ${counted(group.evenings, "evening")}`),
    element("form", { onsubmit },
      element("label", {}, "Who is here tonight", players),
      element("button", { className: "main" }, `Play with ${group.name}`)),
    element("details", {},
      element("summary", {}, "League table and authors"),
      table(["Player", "Evenings", "Wins", "Penalties"], group.league.map((row) => [row.player, row.evenings, row.wins, row.penalties])),
      element("ul", {}, ...group.added.map((rule) => addedRule(rule, remove)))));
}

export async function showSaved(start) {
  const saved = (await act({ action: "saved" }, true))?.answer;
  if (!saved) return;
  draw("groups", [saved.groups, saved.problems], ([groups, problems]) => [
    ...groups.map((group) => groupCard(group, start)),
    ...problems.map((problem) => element("section", {}, problem)),
  ]);
  byId("resume").hidden = !saved.last_evening;
  byId("resume").textContent = `Carry on ${saved.last_evening}`;
}
