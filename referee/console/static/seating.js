// The players in their order round the table, for set-up and between rounds.

import { h } from "./dom.js";
import { button, colourOf, entry } from "./widgets.js";

// `change` is given the new list, and resolves to whether it was accepted.
export function seating(players, change) {
  const moved = (seat, by) => players.toSpliced(seat, 1).toSpliced(seat + by, 0, players[seat]);
  const step = (sign, label, list, disabled) => button(sign, () => change(list()), { className: "icon", ariaLabel: label, disabled });
  const typed = (text) => text.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  return [
    h("ol.seats", players.map((name, seat) => h("li", { key: name, style: { "--seat": colourOf(name, players) } },
      h("strong", name),
      step("↑", `Move ${name} up`, () => moved(seat, -1), seat === 0),
      step("↓", `Move ${name} down`, () => moved(seat, 1), seat === players.length - 1),
      step("×", `Remove ${name}`, () => players.toSpliced(seat, 1))))),
    entry("A player’s name", "Add", (text) => change([...players, ...typed(text)])),
  ];
}
