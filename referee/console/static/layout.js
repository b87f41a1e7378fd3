// The zones and seats, dragged over the camera's picture. Places are fractions of the picture.

import { byId, draw, element } from "./page.js";

const USUAL_ZONES = { pile: [0.42, 0.24, 0.3, 0.52], stock: [0.24, 0.33, 0.15, 0.34] };
let profile = {};
let version = 0;
let dragged = false;
let dragging = false;

export const wasDragged = () => dragged;

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const percent = (share) => `${100 * share}%`;
const aspect = () => byId("plan").clientWidth / byId("plan").clientHeight;

export function useProfile(stored) {
  profile = structuredClone({ ...stored, zones: { ...USUAL_ZONES, ...stored.zones }, seats: stored.seats ?? {} });
  version += 1;
}

export function currentProfile(names) {
  const seats = names.map((name, place) => [name, seatOf(name) ?? (180 + (360 * place) / names.length) % 360]);
  return { ...profile, seats: Object.fromEntries(seats) };
}

const seatOf = (name) => (Object.hasOwn(profile.seats, name) ? profile.seats[name] : undefined);

function pileCentre() {
  const [x, y, width, height] = profile.zones.pile;
  return [x + width / 2, y + height / 2];
}

function onDrag(handle, move) {
  handle.onpointerdown = (down) => {
    down.stopPropagation();
    handle.setPointerCapture(down.pointerId);
    dragging = true;
    const box = byId("plan").getBoundingClientRect();
    const place = (event) => [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    let last = place(down);
    handle.onpointermove = (event) => {
      const now = place(event);
      move(now[0] - last[0], now[1] - last[1], now);
      last = now;
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      version += 1;
      dragged = true;
      dragging = false;
    };
  };
}

function zoneMark(name) {
  const zone = profile.zones[name];
  const corner = element("span", { className: "corner" });
  const mark = element("div", { className: "zone", id: `zone-${name}` }, name, corner);
  const place = () => ["left", "top", "width", "height"].forEach((side, n) => (mark.style[side] = percent(zone[n])));
  onDrag(mark, (across, down) => {
    zone[0] = clamp(zone[0] + across, 0, 1 - zone[2]);
    zone[1] = clamp(zone[1] + down, 0, 1 - zone[3]);
    place();
  });
  onDrag(corner, (across, down) => {
    zone[2] = clamp(zone[2] + across, 0.05, 1 - zone[0]);
    zone[3] = clamp(zone[3] + down, 0.05, 1 - zone[1]);
    place();
  });
  place();
  return mark;
}

function seatMark([name, firstBearing]) {
  const mark = element("div", { className: "seat" }, name);
  const place = (bearing) => {
    const [x, y] = pileCentre();
    const across = Math.sin((bearing * Math.PI) / 180) / aspect();
    const down = -Math.cos((bearing * Math.PI) / 180);
    const reach = Math.min(Math.abs(((across > 0 ? 0.92 : 0.08) - x) / across), Math.abs(((down > 0 ? 0.93 : 0.07) - y) / down));
    Object.assign(mark.style, { left: percent(x + across * reach), top: percent(y + down * reach) });
  };
  onDrag(mark, (_across, _down, [toX, toY]) => {
    const [x, y] = pileCentre();
    const bearing = Math.round((Math.atan2((toX - x) * aspect(), y - toY) * 180) / Math.PI + 360) % 360;
    profile.seats = { ...profile.seats, [name]: bearing };
    place(bearing);
  });
  place(firstBearing);
  return mark;
}

export function drawLayout(names) {
  if (dragging) return; // a mark that is drawn again drops out of the hand
  draw("marks", [names, version, aspect().toFixed(1)], () => [
    ...Object.keys(USUAL_ZONES).map(zoneMark),
    ...Object.entries(currentProfile(names).seats).map(seatMark),
  ]);
}
