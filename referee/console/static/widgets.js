// The small parts that screens are made of.

import { app, closeSheet, openSheet, redraw } from "./app.js";
import { h } from "./dom.js";

const PICTURE_LOST_AFTER = 4000; // ms

export const counted = (count, noun) => `${count} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
export const clock = (at) => `${Math.floor(at / 60)}:${String(Math.floor(at % 60)).padStart(2, "0")}`;

// The page is drawn again when the handler is called, and again when it has finished.
export const handler = (work) => (event) => {
  Promise.resolve(work(event)).then(redraw);
  redraw();
};

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick: handler(onclick), ...more }, label);
export const mainButton = (label, onclick, more = {}) => button(label, onclick, { className: "main", ...more });
export const link = (label, href, more = {}) => h("a.button", { href, ...more }, label);
export const row = (...children) => h("div.row", children);
export const hint = (...text) => h("p.hint", text);
export const panel = (title, ...children) => h("section.panel", { ariaLabel: title }, h("h2", title), children);
export const field = (label, control) => h("label.field", h("span", label), control);

export const chip = (label, isChosen, onclick, more = {}) =>
  button(label, onclick, { className: "chip", "aria-pressed": Boolean(isChosen), ...more });

export const tick = (label, checked, change) =>
  h("label.tick", h("input", { type: "checkbox", checked, onchange: handler((event) => change(event.target.checked)) }), label);

export const select = (label, options, value, change) => field(label,
  h("select", { value, ariaLabel: label, onchange: handler((event) => change(event.target.value)) },
    options.map(([value, text]) => h("option", { value }, text))));

export const textBox = (value, change, more = {}) =>
  h("input", { value, autocomplete: "off", maxLength: 300, oninput: handler((event) => change(event.target.value)), ...more });

// A text box and its button. The box is emptied unless `submit` gives a false value.
export function entry(label, verb, submit, more = {}) {
  const onsubmit = handler(async (event) => {
    event.preventDefault();
    const box = event.target.querySelector("input");
    const text = box.value;
    if (!text.trim()) return;
    box.value = "";
    if (!(await submit(text.trim()))) box.value ||= text;
  });
  return h("form.row", { onsubmit },
    h("input", { ariaLabel: label, placeholder: label, autocomplete: "off", maxLength: 300, ...more }),
    h("button", verb));
}

export function card(symbol, onclick, more = {}) {
  const [, rank, suit] = symbol === "Joker" ? [0, "★", ""] : (symbol ?? "").match(/(.*?)([♠♥♦♣]?)$/);
  const className = !symbol ? "back" : /[♥♦]/.test(suit) ? "red" : "";
  const kind = onclick ? { type: "button", onclick: handler(onclick) } : { role: "img" };
  return h(onclick ? "button.card" : "span.card", { className, ariaLabel: symbol ?? "No card", ...kind, ...more },
    h("span", rank), h("span", suit));
}

export const table = (headings, rows) => h("table",
  h("thead", h("tr", headings.map((heading) => h("th", heading)))),
  h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell))))));

export const colourOf = (name, names = app.state.names) => `var(--seat-${Math.max(0, names.indexOf(name)) % 10})`;

export const sheet = (title, ...children) => [
  h("header", h("h2", { id: "sheet-title" }, title), button("Close", closeSheet, { className: "plain" })),
  h("div.stack", { key: title }, children),
];

// For a button in a sheet whose job ends the sheet.
export const closing = (work) => () => {
  closeSheet();
  return work();
};

export const askFirst = (question, warning, verb, work) => () => openSheet(() =>
  sheet(question, h("p", warning), row(button(verb, closing(work), { className: "danger" }), button("Cancel", closeSheet))));

// The camera's picture. Each one is asked for when the last has arrived, or seems to be lost.
let nextPicture;
function askForPicture(after) {
  clearTimeout(nextPicture);
  nextPicture = setTimeout(() => {
    const images = document.querySelectorAll("img.camera");
    nextPicture = null;
    for (const image of images) image.src = `picture.jpg?${Date.now()}`;
    if (images.length) askForPicture(PICTURE_LOST_AFTER);
  }, after);
}

export function cameraPicture() {
  const next = () => askForPicture(200);
  if (!nextPicture) askForPicture(PICTURE_LOST_AFTER);
  return h("img.camera", { src: "picture.jpg", alt: "The camera's picture", draggable: false, onload: next, onerror: next });
}
