// The zones and seats over the camera's picture. Places are fractions of the picture.

import { refresh, send } from "./app.js";
import { h } from "./dom.js";
import { handler } from "./widgets.js";

const USUAL_ZONES = { pile: [0.42, 0.24, 0.3, 0.52], stock: [0.24, 0.33, 0.15, 0.34] };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01;
const KEY_TURN = 5; // degrees

let unsaved = {}; // the zones or the seats, while they are being moved

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const percent = (share) => `${100 * share}%`;
const plan = () => document.querySelector(".plan")?.getBoundingClientRect() ?? { width: 16, height: 9 };
const aspect = () => plan().width / plan().height || 1;

async function save() {
  const saving = unsaved;
  await send({ action: "adjust table", ...saving });
  await refresh();
  if (unsaved === saving) unsaved = {};
}

function movable(label, drag, press) {
  return {
    tabIndex: 0,
    role: "application",
    ariaLabel: label,
    onpointerdown(event) {
      event.stopPropagation();
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onpointermove: handler((event) => {
      const box = plan();
      if (event.currentTarget.hasPointerCapture(event.pointerId)) drag([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
    }),
    onlostpointercapture: handler(save),
    onkeydown: handler((event) => {
      if (!ARROWS[event.key] || event.target !== event.currentTarget) return;
      event.preventDefault();
      press(ARROWS[event.key], event.shiftKey);
      return save();
    }),
  };
}

function zoneMark(name, zones) {
  const [x, y, width, height] = zones[name] ?? USUAL_ZONES[name];
  const set = (zone) => (unsaved = { ...unsaved, zones: { ...zones, [name]: zone.map((share) => Number(share.toFixed(3))) } });
  const move = (left, top) => set([clamp(left, 0, 1 - width), clamp(top, 0, 1 - height), width, height]);
  const resize = (wide, high) => set([x, y, clamp(wide, 0.05, 1 - x), clamp(high, 0.05, 1 - y)]);
  const press = ([across, down], isResizing) =>
    isResizing ? resize(width + across * KEY_STEP, height + down * KEY_STEP) : move(x + across * KEY_STEP, y + down * KEY_STEP);
  const style = { left: percent(x), top: percent(y), width: percent(width), height: percent(height) };
  return h("div.zone", { style, ...movable(`The ${name}`, ([toX, toY]) => move(toX - width / 2, toY - height / 2), press) },
    name,
    h("span.corner", { ...movable(`The size of the ${name}`, ([toX, toY]) => resize(toX - x, toY - y), press), tabIndex: -1 }));
}

function seatMark(name, seats, [x, y]) {
  const set = (bearing) => (unsaved = { ...unsaved, seats: { ...seats, [name]: Math.round(bearing + 360) % 360 } });
  const angle = (seats[name] * Math.PI) / 180;
  const [across, down] = [Math.sin(angle) / aspect(), -Math.cos(angle)];
  const reach = Math.min(Math.abs(((across > 0 ? 0.92 : 0.08) - x) / across), Math.abs(((down > 0 ? 0.93 : 0.07) - y) / down));
  const drag = ([toX, toY]) => set((Math.atan2((toX - x) * aspect(), y - toY) * 180) / Math.PI);
  // An arrow moves the seat whichever way round the table is nearer to its direction.
  const press = ([right, lower]) => set(seats[name] + KEY_TURN * (right * Math.cos(angle) + lower * Math.sin(angle) < 0 ? -1 : 1));
  const style = { left: percent(x + across * reach), top: percent(y + down * reach) };
  return h("div.seat", { key: name, style, ...movable(`${name}’s seat`, drag, press) }, name);
}

export function marks(profile, players) {
  const { zones = {}, seats: known = {} } = { ...profile, ...unsaved };
  const [x, y, width, height] = zones.pile ?? USUAL_ZONES.pile;
  const evenly = (place) => (180 + (360 * place) / players.length) % 360;
  const seats = Object.fromEntries(players.map((name, place) => [name, Object.hasOwn(known, name) ? known[name] : evenly(place)]));
  return [
    Object.keys(USUAL_ZONES).map((name) => zoneMark(name, zones)),
    players.map((name) => seatMark(name, seats, [x + width / 2, y + height / 2])),
  ];
}
