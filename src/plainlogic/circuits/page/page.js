// Runs the model file on the form's values, and lights the wires that are on.
"use strict";
const model = JSON.parse(document.getElementById("model").textContent);
const form = document.querySelector("form");
const DAY = 86400000;

// A number (NaN when blank), or a category (null when blank, undefined when unseen).
function read(input, column) {
  if (column.kind === "category") {
    return input.value === "-1" ? null : column.categories[Number(input.value)];
  }
  return column.kind === "date" ? input.valueAsNumber / DAY : input.valueAsNumber;
}

function holds({ test, value, values }, cell) {
  switch (test) {
    case ">=": return cell >= value;
    case "<": return cell < value;
    case "=": return cell === value;
    case "!=": return cell < value || cell > value;
    case "missing": return Number.isNaN(cell);
    case "present": return !Number.isNaN(cell);
    case "in": return values.includes(cell);
    default: return !values.includes(cell);
  }
}

function outcome(scores) {
  const logits = scores.map((score) => model.scale * score + model.offset);
  const percent = (chance) => `${(100 * chance).toFixed(1)}%`;
  if (model.labels.length === 0) {
    return [String(Number(logits[0].toPrecision(14))), `${scores[0]} points`];
  }
  if (model.labels.length === 2) {
    const label = scores[0] >= model.cutoffs[0] ? model.positive : 1 - model.positive;
    const chance = percent(1 / (1 + Math.exp(-logits[0])));
    return [model.labels[label], `${scores[0]} points, ${chance} for ${model.labels[model.positive]}`];
  }
  const margins = scores.map((score, place) => score - model.cutoffs[place]);
  const label = margins.indexOf(Math.max(...margins));
  const total = logits.reduce((sum, logit) => sum + Math.exp(logit - logits[label]), 0);
  return [model.labels[label], `${scores[label]} points, ${percent(1 / total)}`];
}

function update() {
  const cells = new Map();
  for (const input of form.elements) {
    const column = model.columns[input.dataset.column];
    cells.set(column.name, read(input, column));
  }
  const wires = model.conditions.map((test) => Number(holds(test, cells.get(test.column))));
  for (const [table, a, b] of model.gates) {
    wires.push((table >> (2 * wires[a] + wires[b])) & 1);
  }
  const scores = model.base.map((base, score) =>
    model.outputs.reduce((sum, { wire, points }) => sum + wires[wire] * points[score], base));
  for (const element of document.querySelectorAll("[data-wire]")) {
    element.classList.toggle("on", wires[element.dataset.wire] === 1);
  }
  const [prediction, details] = outcome(scores);
  document.getElementById("prediction").textContent = prediction;
  document.getElementById("details").textContent = details;
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
update();
