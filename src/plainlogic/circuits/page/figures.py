"""The page's two drawings, as SVG."""

from html import escape

import numpy as np

from plainlogic.circuits import printing
from plainlogic.circuits.formulas import Formula, Join, depth, wire_formulas
from plainlogic.circuits.gates import WORDS
from plainlogic.circuits.model import Model

_LINE, _LETTER, _STAGE = 28, 7.3, 84


def diagram(model: Model) -> str:
    """Each rule as a tree: conditions on the left, then gates, then its points."""
    if model.kind == "network" or not model.rules:
        return ""
    circuit = model.circuit
    texts = {test: test.describe(circuit.columns[test.column]) for test in circuit.conditions}
    left = _LETTER * max(map(len, texts.values())) + 24
    right = left + _STAGE * (max(map(depth, model.rules)) + 0.8)
    wires = {formula: wire for wire, formula in enumerate(wire_formulas(circuit))}
    lines: list[str] = []
    boxes: list[str] = []
    top = 0.0

    def link(x: float, y: float, wire: int, to_x: float, to_y: float) -> None:
        bend = to_x - 44
        path = f"M{x:.0f} {y:.0f}H{bend:.0f}L{to_x - 20:.0f} {to_y:.0f}H{to_x:.0f}"
        lines.append(f'<path data-wire="{wire}" d="{path}"/>')

    def box(x: float, y: float, width: float, wire: int, text: str, kind: str) -> None:
        boxes.append(
            f'<g class="{kind}" data-wire="{wire}"><rect x="{x - width / 2:.0f}" y="{y - 11:.0f}" '
            f'width="{width:.0f}" height="22"/>'
            f'<text x="{x:.0f}" y="{y:.0f}">{escape(text)}</text></g>'
        )

    def draw(formula: Formula) -> tuple[float, float, int]:
        """Draw a formula, and return where its output is and which wire that is."""
        nonlocal top
        if not isinstance(formula, Join):
            top += _LINE
            width, y = _LETTER * len(texts[formula]) + 16, top - _LINE / 2
            box(left - width / 2, y, width, wires[formula], texts[formula], "condition")
            return left, y, wires[formula]
        inputs = [draw(part) for part in formula.parts]
        x, y = left + _STAGE * depth(formula), (inputs[0][1] + inputs[-1][1]) / 2
        wire = wires[formula]
        for source in inputs:
            link(*source, x, y)
        box(x, y, 42, wire, WORDS[formula.gate], "gate")
        return x, y, wire

    labels = [" ".join(points) for points, _, _ in printing.rule_rows(model)[1:]]
    width = _LETTER * max(map(len, labels)) + 16
    for rule, label in zip(model.rules, labels, strict=True):
        x, y, wire = draw(rule)
        link(x, y, wire, right, y)
        box(right + width / 2, y, width, wire, label, "points")
        top += 8
    return _figure("Circuit", "diagram", right + width + 4, top, lines + boxes)


def size_plot(model: Model) -> str:
    """Accuracy, or error, on validation rows against the number of conditions."""
    sizes = model.training.sizes
    if len(sizes) < 2:
        return ""
    name, form = ("Accuracy", ".1%") if model.classes else ("RMSE", ".3g")
    counts = np.array([size.conditions for size in sizes])
    values = np.array([size.loss if size.accuracy is None else size.accuracy for size in sizes])
    most, low, span = max(int(counts.max()), 1), values.min(), np.ptp(values) or 0.01
    xs, ys = 70 + 520 * counts / most, 220 - 200 * (values - low) / span
    shapes = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        y, count = 220 - 200 * share, round(most * share)
        shapes += [
            f'<path class="grid" d="M70 {y:.0f}H590"/>',
            f'<text x="34" y="{y:.0f}">{low + span * share:{form}}</text>',
            f'<text x="{70 + 520 * count / most:.0f}" y="240">{count}</text>',
        ]
    line = "L".join(f"{x:.1f} {y:.1f}" for x, y in zip(xs, ys, strict=True))
    shapes += [f'<path d="M{line}"/>', '<text x="330" y="262">conditions</text>']
    for count, value, x, y in zip(counts, values, xs, ys, strict=True):
        look = 'class="on" r="6"' if count == model.n_conditions else 'r="3"'
        note = f"<title>{printing.counted(count, 'condition')}: {value:{form}}</title>"
        shapes.append(f'<circle {look} cx="{x:.1f}" cy="{y:.1f}">{note}</circle>')
    return _figure(f"{name} on validation rows, by size", "sizes", 610, 275, shapes)


def _figure(heading: str, name: str, width: float, height: float, shapes: list[str]) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    svg = f'<svg id="{name}" {size} role="img" aria-label="{heading}">'
    return "\n".join([f"<section><h2>{heading}</h2>", svg, *shapes, "</svg></section>"])
