// The last step of set-up: what the camera reads, the microphone's level, and a test of the voice.

import { act, app, isUnderWay, refresh, send } from "./app.js";
import { choose, chosen } from "./choices.js";
import { h } from "./dom.js";
import { marks } from "./layout.js";
import { askFirst, button, cameraPicture, chip, field, handler, hint, panel, row, select, tick } from "./widgets.js";

let opening = null;
let isAdjusting = false;
let offered = { cameras: [], microphones: [], speakers: [] };

function openDevices() {
  const { camera, microphone } = chosen();
  const mine = (opening = send({ action: "camera", camera, microphone }).then(refresh).then(() => {
    if (opening === mine) opening = null;
  }));
}

function change(device) {
  choose(device);
  openDevices();
}

const problem = (text) => text && h("p.problem", { role: "alert" }, text);
const devices = (names, current) => [...new Set(["", ...names, current])].map((name) => [name, name || "The usual one"]);

function picture(preview, players) {
  const reading = preview.cards.length ? `I read ${preview.cards.join(" ")}.` : "Lay a card face up, and I will show what I read.";
  const isLive = preview.picture && !preview.problems.camera;
  return [
    preview.picture && h("div.plan", { className: !isLive && "stalled" }, cameraPicture(), isAdjusting && marks(preview.profile, players)),
    problem(preview.problems.camera),
    problem(preview.problems.table),
    h("p.guidance", { role: "status" }, isLive && (preview.calibrating ? preview.guidance : `${preview.guidance} ${reading}`.trim())),
    isLive && preview.advice.map(problem),
    preview.problems.table && row(forgetButton()),
    preview.problems.camera && row(button("Try the camera again", openDevices)),
  ];
}

const forgetButton = () => button("Forget the table",
  askFirst("Forget the table?", "The places of the pile, the stock and the seats will be learned again.", "Forget it", () => act({ action: "forget table" })));

function adjustments(preview, players) {
  const calibrate = () => act({ action: "calibrate", players: preview.calibrating ? [] : players });
  return [
    hint("You can start now. I find the pile, the stock and the seats in the first lap."),
    row(button(preview.calibrating ? "Stop learning" : "Learn the table first", calibrate),
      chip("Adjust by hand", isAdjusting, () => (isAdjusting = !isAdjusting))),
    isAdjusting && [
      hint("Drag a zone, its corner or a name. Or reach it with Tab and use the arrow keys, with Shift to resize."),
      row(tick("The picture is mirrored", preview.profile.mirrored ?? false, (mirrored) => act({ action: "adjust table", mirrored })),
        forgetButton()),
    ],
  ];
}

export function deviceCheck(players) {
  const { preview } = app.state;
  if (!preview && !opening && !app.offline && !document.hidden && !["play", "play group", "resume"].some(isUnderWay)) openDevices();
  const { camera, microphone, speaker, mute } = chosen();
  offered = preview?.offered ?? offered;
  const onchange = handler((event) => change({ camera: event.target.value.trim() }));
  return h("div.columns.uneven",
    panel("What I see", preview ? [picture(preview, players), preview.picture && adjustments(preview, players)] : hint("Opening the camera…")),
    panel("Camera and sound",
      field("Camera", h("input", { value: camera, onchange, placeholder: "The usual one, or a stream’s address", autocomplete: "off" })),
      row(offered.cameras.map((name) => chip(name, camera === name, () => change({ camera: name })))),
      select("Microphone", devices(offered.microphones, microphone), microphone, (name) => change({ microphone: name })),
      h("meter", { value: preview?.level ?? 0, ariaLabel: "Microphone level" }),
      problem(preview?.problems.microphone) || hint(preview?.has_heard ? "That is loud enough." : "Say something from your seat."),
      select("Loudspeaker", devices(offered.speakers, speaker), speaker, (name) => choose({ speaker: name })),
      row(button("Test the voice", () => act({ action: "test voice", speaker }))),
      tick("Show rulings, and do not speak them", mute, (on) => choose({ mute: on }))));
}
