// Draws the frames that Python sends, and reports clicks. Nothing here learns or predicts.
"use strict";

const MARKERS = [["●", 24, 0], ["▲", 3, 0], ["■", 4, 0.5], ["◆", 4, 0], ["▼", 3, 0.5]]; // corners, turn
const INK = "#222", FAINT = "#777", CURVES = [INK, "#9c4477"];
const FRAME_MILLISECONDS = 50;
const REACH = 7; // pixels, within which a click is on a point

const byId = (id) => document.getElementById(id);
const short = (number) => String(Number(number.toPrecision(3)));
let data, plane, cursor, timer, asked = 0, frame = { losses: [], layers: [] };

function element(tag, text, color = "") {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  made.style.color = color;
  return made;
}

function ticks([low, high], count) {
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((size) => size * power >= rough), first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

// Clears a canvas and draws its axes. Returns its pen, its box, and where values lie in it.
function axes(canvas, limits, names) {
  const { clientWidth, clientHeight } = canvas, pen = canvas.getContext("2d");
  [canvas.width, canvas.height] = [clientWidth * devicePixelRatio, clientHeight * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const box = [56, 6, clientWidth - 68, clientHeight - 42], [left, top, width, height] = box;
  const share = (value, [low, high]) => (value - low) / (high - low);
  const x = (value) => left + width * share(value, limits[0]);
  const y = (value) => top + height * (1 - share(value, limits[1]));
  const label = (value) => String(Number(value.toPrecision(12)));
  Object.assign(pen, { font: "12px sans-serif", fillStyle: INK, strokeStyle: FAINT, textAlign: "right" });
  pen.strokeRect(...box);
  for (const tick of ticks(limits[1], height / 30)) pen.fillText(label(tick), left - 4, y(tick) + 4, 38);
  pen.textAlign = "center";
  for (const tick of ticks(limits[0], width / 60)) pen.fillText(label(tick), x(tick), top + height + 14, 56);
  pen.fillText(names[0], left + width / 2, top + height + 31, width);
  pen.save();
  pen.rotate(-Math.PI / 2);
  pen.fillText(names[1], -top - height / 2, 11, height);
  pen.restore();
  return { pen, box, x, y };
}

// A square of cells. Each has a class's colour, and a strength from 0 to 100 unless all have one.
function cells(kinds, strengths, depth) {
  const side = Math.sqrt(kinds.length), image = new ImageData(side, side);
  const colors = data.colors.map((color) => [1, 3, 5].map((at) => parseInt(color.substr(at, 2), 16)));
  kinds.forEach((kind, at) => {
    image.data.set(colors[kind], 4 * at);
    image.data[4 * at + 3] = depth * (strengths[at] ?? strengths[0]);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function outline(pen, x, y, radius, [, corners, turn]) {
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * (corner + turn)) / corners, reach = radius * (1 + 1 / corners);
    pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  pen.closePath();
}

function drawPlane() {
  if (!data) return;
  const { pen, box, x, y } = (plane = axes(byId("plane"), data.limits, data.names));
  if (frame.regions) pen.drawImage(cells(frame.regions.kinds, frame.regions.strengths, 0.95), ...box);
  const radius = data.points.length < 20 ? 7 : 3.6;
  data.points.forEach(([across, up, kind], row) => {
    outline(pen, x(across), y(up), radius, MARKERS[kind % MARKERS.length]);
    const colors = [data.colors[kind], "white"];
    [pen.fillStyle, pen.strokeStyle] = row < data.training ? colors : colors.reverse();
    pen.lineWidth = row < data.training ? 0.6 : 1.4;
    pen.fill();
    pen.stroke();
  });
  Object.assign(pen, { strokeStyle: INK, lineWidth: 2 });
  const ringed = data.points[frame.ringed];
  if (ringed) outline(pen, x(ringed[0]), y(ringed[1]), radius + 6, MARKERS[0]), pen.stroke();
  if (cursor) pen.strokeRect(cursor[0] - REACH, cursor[1] - REACH, 2 * REACH, 2 * REACH);
}

function drawLosses() {
  const { losses, measure = "loss" } = frame, last = losses.at(-1) ?? [0, null, null];
  const highest = Math.max(1e-3, ...losses.flatMap((line) => line.slice(1))) * 1.05;
  const limits = [[0, Math.max(1, last[0])], [0, losses.length ? highest : 1]];
  const { pen, x, y } = axes(byId("losses"), limits, ["epoch", measure]), words = [];
  ["— training", "- - test"].forEach((part, at) => {
    if (last[at + 1] === null) return;
    words.push(element("span", `${part} ${short(last[at + 1])}\u2003`, CURVES[at]));
    Object.assign(pen, { strokeStyle: CURVES[at], fillStyle: CURVES[at], lineWidth: 2 });
    pen.setLineDash(at ? [5, 3] : []);
    pen.beginPath();
    for (const line of losses) pen.lineTo(x(line[0]), y(line[at + 1]));
    pen.stroke();
    pen.fillRect(x(last[0]) - 2.5, y(last[at + 1]) - 2.5, 5, 5);
  });
  byId("loss_words").replaceChildren(...words);
}

function drawUnits() {
  let first = 1;
  byId("units").replaceChildren(...frame.layers.map(({ count, units }) => {
    const words = `Hidden units h${first} to h${first + units.length - 1}: greener is a higher output`;
    const layer = element("div", "");
    layer.append(element("small", words), ...units.map((unit) => cells(unit.map(() => 2), unit, 2)));
    first += count;
    return layer;
  }));
}

function draw() {
  drawPlane();
  drawLosses();
  drawUnits();
}

function askForFrame() {
  asked = performance.now();
  Shiny.setInputValue("drawn", asked, { priority: "event" });
}

function clickAt(across, up) {
  const [left, top, width, height] = plane.box;
  const shares = [(across - left) / width, 1 - (up - top) / height];
  if (shares.some((share) => share < 0 || share > 1)) return;
  const gaps = data.points.map((point) => Math.hypot(plane.x(point[0]) - across, plane.y(point[1]) - up));
  const least = Math.min(...gaps), row = least <= REACH ? gaps.indexOf(least) : null;
  const place = data.limits.map(([low, high], axis) => low + shares[axis] * (high - low));
  Shiny.setInputValue("click", { place, row, rows: gaps.length }, { priority: "event" });
}

function pressKey(event) {
  const [left, top, width, height] = plane.box, within = (at, low, size) => Math.min(Math.max(at, low), low + size);
  const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!move && event.key !== "Enter") return;
  event.preventDefault();
  cursor ??= [left + width / 2, top + height / 2];
  if (move) cursor = [within(cursor[0] + REACH * move[0], left, width), within(cursor[1] + REACH * move[1], top, height)];
  else clickAt(...cursor);
  drawPlane();
}

addEventListener("DOMContentLoaded", () => {
  Shiny.addCustomMessageHandler("points", (message) => {
    data = message;
    byId("legend").replaceChildren(element("span", `${data.names[2]}:`), ...data.classes.flatMap((name, kind) => {
      const entry = element("span", ` ${name}`);
      entry.prepend(element("b", MARKERS[kind % MARKERS.length][0], data.colors[kind]));
      return [entry, " "];
    }));
    drawPlane();
  });
  Shiny.addCustomMessageHandler("frame", (message) => {
    frame = message;
    clearTimeout(timer);
    const wait = asked + FRAME_MILLISECONDS - performance.now();
    if (frame.playing && wait <= 0) askForFrame(); // Python works while this frame is drawn
    else if (frame.playing) timer = setTimeout(askForFrame, wait);
    draw();
  });
  const canvas = byId("plane");
  canvas.onclick = (event) => data && clickAt(event.offsetX, event.offsetY);
  canvas.onkeydown = (event) => data && pressKey(event);
  canvas.onblur = () => ((cursor = null), drawPlane());
  new ResizeObserver(draw).observe(canvas);
  for (const button of document.querySelectorAll(".copy")) {
    button.onclick = () => navigator.clipboard.writeText(button.nextElementSibling.textContent);
  }
});
