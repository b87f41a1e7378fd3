// Helpers for every screen. Text only ever reaches the page as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export function card(symbol, onclick) {
  const face = symbol === "Joker" ? "★" : symbol.replace(/(?=[♠♥♦♣])/, "\n");
  const className = /[♥♦]/.test(symbol) ? "card red" : "card";
  return element(onclick ? "button" : "span", { className, onclick, ariaLabel: symbol }, face);
}

export function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, String(cell))));
  return element("table", {}, row("th", headings), ...rows.map((cells) => row("td", cells)));
}

// Redraws only on a change, so that an open panel or a playing sound is left alone.
const drawn = new Map();
export function draw(id, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  byId(id).replaceChildren(...build(data));
}

let fading;
export function tell(text, isError = false) {
  Object.assign(byId("message"), { textContent: text, hidden: !text, className: isError ? "error" : "" });
  clearTimeout(fading);
  fading = setTimeout(() => (byId("message").hidden = true), 4000 + 60 * text.length);
}

// Resolves to { answer }, or to null once the reason for a refusal has been shown.
export async function act(request, keepMessage = false) {
  try {
    const response = await fetch("act", { method: "POST", body: JSON.stringify(request) });
    const isJson = response.headers.get("content-type") === "application/json";
    const reply = isJson ? await response.json() : { error: await response.text() };
    if (!(keepMessage && response.ok)) tell(reply.error ?? (typeof reply.answer === "string" ? reply.answer : ""), !response.ok);
    dispatchEvent(new Event("acted"));
    return response.ok ? reply : null;
  } catch {
    tell("The referee is not answering. Try again in a moment.", true);
    return null;
  }
}

export const line = (text) => act({ action: "line", line: text });

export function refreshPicture(image, mirrored = false) {
  if (image.complete) image.src = `picture.jpg?mirrored=${mirrored ? 1 : ""}&at=${Date.now()}`;
}
