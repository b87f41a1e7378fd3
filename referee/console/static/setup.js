// The set-up form.

import { showSaved } from "./groups.js";
import { currentProfile, drawLayout, useProfile, wasDragged } from "./layout.js";
import { act, byId, element, refreshPicture, tell } from "./page.js";

const form = byId("choices");
const fields = form.elements;
let choices;
let learned;

const names = () => fields.players.value.split(/[,;]/.test(fields.players.value) ? /[,;]/ : /\s/).map((name) => name.trim()).filter(Boolean);
const option = (value, label = value) => element("option", { value }, label);

function fill() {
  fields.rules.append(...Object.keys(choices.rulesets).map((name) => option(name)));
  fields.rules.value = "catalina";
  byId("cameras").append(...choices.cameras.map((name) => option(name)));
  fields.microphone.append(option("", "Default"), ...choices.microphones.map((name) => option(name)));
  fields.speaker.append(option("", "Default"), ...choices.speakers.map((name) => option(name)));
  for (const [value, about] of Object.entries(choices.options)) {
    const box = element("input", { type: "checkbox", name: "options", value });
    byId("options").append(element("label", { className: "tick" }, box, about));
  }
  const seats = choices.profile.seats ?? {};
  fields.players.value ||= Object.keys(seats).sort((a, b) => seats[a] - seats[b]).join(", ");
  fields.camera.value ||= choices.profile.camera ?? "";
  adopt(choices.profile);
}

function adopt(profile) {
  fields.mirrored.checked = profile.mirrored ?? false;
  useProfile(profile);
}

export async function showSetup(state, isNew) {
  if (isNew) showSaved(start);
  if (choices === undefined) {
    choices = null;
    choices = (await act({ action: "choices" }))?.answer;
    if (choices) fill();
  }
  if (!choices) return;
  if (state.learned && JSON.stringify(state.learned) !== learned) {
    learned = JSON.stringify(state.learned);
    adopt({ ...choices.profile, mirrored: false, ...state.learned });
  }
  byId("about").textContent = choices.rulesets[fields.rules.value];
  byId("guidance").textContent = state.learned ? "All set." : state.guidance.join(" ");
  byId("layout").hidden = !state.picture;
  if (state.picture) {
    if (byId("preview").naturalWidth) drawLayout(names());
    refreshPicture(byId("preview"), fields.mirrored.checked);
  }
}

byId("show-camera").onclick = () => act({ action: "camera", camera: fields.camera.value });
byId("calibrate").onclick = () => {
  if (!names().length) return tell("Name the players first.", true);
  return act({ action: "camera", camera: fields.camera.value, calibrate: fields.players.value });
};

// The form's devices and newcomers hold for a saved group too.
function start(overrides) {
  const request = { secret: Number(fields.secret.value) };
  for (const name of ["players", "group", "rules", "learner", "feedback", "camera", "microphone", "speaker"]) request[name] = fields[name].value;
  for (const name of ["quiet", "mute", "evidence", "speak"]) request[name] = fields[name].checked;
  request.options = new FormData(form).getAll("options");
  // Zones and seats that nobody has placed are only guesses, and play learns better ones.
  const profile = learned || wasDragged() ? currentProfile(names()) : choices?.profile;
  if (!byId("layout").hidden) request.profile = { ...profile, mirrored: fields.mirrored.checked };
  if (!request.rules) delete request.rules; // the choices have yet to arrive
  tell("Starting…");
  act({ ...request, ...overrides });
}

form.onsubmit = (event) => {
  event.preventDefault();
  start({ action: event.submitter.value });
};
