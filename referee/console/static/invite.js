// How a phone joins.

import { fetched, openSheet, request } from "./app.js";
import { h } from "./dom.js";
import { button, hint, mainButton, sheet } from "./widgets.js";

const playersLink = fetched(async () => (await request("link"))?.json());

async function changeAccess(address) {
  if (await request(address, { method: "POST" })) playersLink.forget();
}

export function invitation({ phones }) {
  const { url, code } = playersLink() ?? {};
  return h("div.stack.invitation",
    code
      ? [h("img", { src: code, alt: "QR code of the players' view" }), hint("Scan it with a phone that is on the same Wi-Fi.")]
      : [hint("Players can follow the game, dispute a ruling and add their rule on their own phones. Anyone on this network who has the address can, so use one that you trust."),
        mainButton("Let phones join", () => changeAccess("link"))],
    h("a", { href: url, target: "_blank", rel: "noopener" }, code ? url : "Open the players’ view on this computer"),
    phones.length > 0 && h("p", `On their phones: ${phones.join(", ")}`),
    code && button("Shut phones out", () => changeAccess("link?out")));
}

export const phonesButton = () => button("Phones", () => openSheet((state) => sheet("Join on a phone", invitation(state))));
