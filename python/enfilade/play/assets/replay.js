"use strict";
// A frame goes with each line of the log. Its parts are the new content of the elements that it changes.
const byId = (id) => document.getElementById(id);
const frames = JSON.parse(byId("frames").textContent);
const entries = [...byId("log").children];
const units = [...document.querySelectorAll("#rosters li")].map((row) => Number(row.id.slice(5)));
let place = 0;
let timer = null;

const partsAt = (last) => Object.assign({}, ...frames.slice(0, last + 1).map((frame) => frame.parts));

// The x, y and radius of a unit's leader, from the unit's picture.
const base = (picture) => /data-base="([^"]*)"/.exec(picture ?? "")?.[1].split(" ").map(Number);

// From the rim of one base to the rim of another, if there is room between them.
function arrow(from, to, style) {
  if (!from || !to) return "";
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length - from[2] - to[2] < 14) return "";
  const point = (distance) => [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * distance) / length);
  return `<polyline class="${style}" points="${point(from[2] + 2)} ${point(length - to[2] - 4)}"/>`;
}

function mark(unit, style, on) {
  for (const id of [`pieces-${unit}`, `unit-${unit}`]) byId(id).classList.toggle(style, on);
}

// The place of the nearest heading in a direction. A round also counts as the start of an activation.
function seek(from, by, heading) {
  const stops = (entry) => !heading || entry.matches(`.${heading}, .round`);
  let next = from + by;
  while (entries[next] && !stops(entries[next])) next += by;
  return Math.max(0, Math.min(next, frames.length - 1));
}

// Where units stood when this activation began, and whom the latest event with two units was about.
function showActivation(parts) {
  const began = seek(place + 1, -1, "activation");
  const before = partsAt(began);
  const at = (unit) => base(parts[`pieces-${unit}`] || before[`pieces-${unit}`]);
  const changed = units.filter((unit) => before[`pieces-${unit}`] !== parts[`pieces-${unit}`]);
  const pair = frames.slice(began, place + 1).findLast((frame) => frame.names.length > 1)?.names;
  for (const unit of units) mark(unit, "named", [...frames[place].names, ...(pair ?? [])].includes(unit));
  byId("trails").innerHTML = changed.map((unit) => before[`pieces-${unit}`] ?? "").join("");
  byId("pointers").innerHTML =
    changed.map((unit) => arrow(base(before[`pieces-${unit}`]), at(unit), "moved")).join("") +
    (pair ? arrow(at(pair[0]), at(pair[1]), "aimed") : "");
}

function show(next) {
  entries[place].classList.remove("current");
  place = Math.max(0, Math.min(next, frames.length - 1));
  const entry = entries[place];
  const parts = partsAt(place);
  for (const [id, content] of Object.entries(parts)) byId(id).innerHTML = content;
  for (const unit of units) mark(unit, "absent", !parts[`pieces-${unit}`]);
  showActivation(parts);
  entry.classList.add("current");
  byId("now").textContent = entry.textContent;
  byId("slider").value = place;
  byId("log").scrollTop = entry.offsetTop - byId("log").clientHeight / 2;
}

function play(on) {
  clearInterval(timer);
  if (on && place === frames.length - 1) show(0);
  timer = on ? setInterval(() => (place < frames.length - 1 ? show(place + 1) : play(false)), 450) : null;
  byId("play").textContent = on ? "Pause" : "Play";
}

// The address keeps the place, so that a moment of the game can be linked to.
function go(next) {
  play(false);
  show(next);
  if (window.top === window) history.replaceState(null, "", `#${place}`);
}

const keys = {
  ArrowLeft: () => go(place - 1),
  ArrowRight: () => go(place + 1),
  ArrowUp: () => go(seek(place, -1, "activation")),
  ArrowDown: () => go(seek(place, 1, "activation")),
  PageUp: () => go(seek(place, -1, "round")),
  PageDown: () => go(seek(place, 1, "round")),
  Home: () => go(0),
  End: () => go(frames.length - 1),
  " ": () => play(timer === null),
};
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
for (const button of document.querySelectorAll("button[data-by]")) {
  button.onclick = () => go(seek(place, Number(button.dataset.by), button.dataset.to));
}
for (const unit of units) {
  for (const element of [byId(`pieces-${unit}`), byId(`unit-${unit}`)]) {
    element.onmouseenter = () => mark(unit, "pointed", true);
    element.onmouseleave = () => mark(unit, "pointed", false);
  }
}
entries.forEach((entry, index) => (entry.onclick = () => go(index)));
byId("play").onclick = keys[" "];
byId("slider").oninput = (event) => go(Number(event.target.value));
window.onhashchange = () => show(parseInt(location.hash.slice(1), 10) || 0);
window.onhashchange();
