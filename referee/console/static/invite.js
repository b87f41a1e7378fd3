// How a phone joins.

import { openSheet, redraw, request } from "./app.js";
import { fetchPromptly } from "./connection.js";
import { h } from "./dom.js";
import { nameHolders, phonesAsking } from "./names.js";
import { button, hint, mainButton, select, sheet } from "./widgets.js";

const ASK_EVERY = 3000; // ms, since the laptop may join or leave a network
let link = {};
let askedAt = -Infinity;

async function askForLink() {
  const mine = (askedAt = performance.now());
  const answer = await fetchPromptly("link").then((response) => response.json()).catch(() => link);
  if (mine === askedAt) link = answer;
  redraw();
}

async function changeAccess(address) {
  if (await request(address, { method: "POST" })) await askForLink();
}

export function invitation(state) {
  if (performance.now() - askedAt > ASK_EVERY) askForLink();
  const { url, code, network, networks = {} } = link;
  const choices = Object.entries(networks);
  return h("div.stack.invitation",
    code
      ? [h("img", { src: code, alt: "QR code of the players' view" }), hint("Scan it with a phone that is on the same Wi-Fi.")]
      : [network && h("p.problem", "This computer has left the network that the phones were on."),
        hint("Players can follow the game, dispute a ruling and add their rule on their own phones. Anyone on this network who has the address can, so use one that you trust."),
        mainButton("Let phones join", () => changeAccess("link"))],
    (code || !network) && h("a", { href: url, target: "_blank", rel: "noopener" }, code ? url : "Open the players’ view on this computer"),
    code && choices.length > 1 && select("The phones’ network", choices, network, (address) => changeAccess(`link?network=${address}`)),
    phonesAsking(state),
    nameHolders(state) || code && hint("If this computer’s firewall asks about Python, allow it. If a phone cannot connect, check the firewall and turn off any VPN. A guest Wi-Fi may keep devices apart."),
    network && button("Shut phones out", () => changeAccess("link?out")));
}

export const phonesButton = () => button("Phones", () => openSheet((state) => sheet("Join on a phone", invitation(state))));
