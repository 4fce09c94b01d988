"""Putting the page together. Every text from the user's table is escaped here or in figures."""

import json
import math
from html import escape
from importlib.resources import files
from string import Template

from plainlogic.circuits import printing
from plainlogic.circuits.model import Model
from plainlogic.circuits.page import figures
from plainlogic.circuits.storage import to_json
from plainlogic.tables.columns import MISSING, UNSEEN, Column


def to_html(model: Model) -> str:
    """The scorecard, a what-if form, the circuit, and quality against size."""
    folder = files(__package__)
    page, style, script = (
        (folder / f"page.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    circuit = model.circuit
    data = to_json(model) | {"labels": [str(label) for label in model.classes], "training": None}
    return Template(page).substitute(
        style=style,
        script=script,
        # "<" cannot then close the script element.
        model=json.dumps(data).replace("<", "\\u003c"),
        title=escape(printing.title(model)),
        rules=_rules(model) if model.kind == "scorecard" else "",
        reading=_paragraphs(printing.reading(model)),
        findings=_paragraphs(printing.findings(model)),
        fields="\n".join(_field(n, circuit.columns[n]) for n in circuit.used_columns),
        diagram=figures.diagram(model),
        plot=figures.size_plot(model),
    )


def to_frame(model: Model) -> str:
    """The page in a frame of its own, so that it and a notebook leave each other alone."""
    return (
        f'<iframe sandbox="allow-scripts" title="{escape(printing.title(model))}" '
        f'style="width: 100%; height: 44rem; border: 0" srcdoc="{escape(to_html(model))}"></iframe>'
    )


def _paragraphs(lines: list[str]) -> str:
    return "\n".join(f"<p>{escape(line)}</p>" for line in lines)


def _rules(model: Model) -> str:
    names = [*printing.headings(model), "rows", "rule"]
    lines = ["<tr>" + "".join(f"<th>{escape(name)}</th>" for name in names) + "</tr>"]
    wires = ["", *(f' data-wire="{wire}"' for wire in model.circuit.outputs)]
    for wire, (points, share, text) in zip(wires, printing.rule_rows(model), strict=True):
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in (*points, share, text))
        lines.append(f"<tr{wire}>{cells}</tr>")
    return '<table id="rules">\n' + "\n".join(lines) + "\n</table>"


def _field(place: int, column: Column) -> str:
    """An input whose value is a number, an ISO date or a category's code."""
    attributes = f'id="column-{place}" data-column="{place}"'
    if column.kind == "category":
        options = [*enumerate(column.categories), (MISSING, "(missing)"), (UNSEEN, "(other)")]
        listed = "".join(
            f'<option value="{code}">{escape(name)}</option>' for code, name in options
        )
        control = f"<select {attributes}>{listed}</select>"
    elif column.kind == "date" and column.step >= 1:
        control = (
            f'<input {attributes} type="date" value="{column.write(math.floor(column.typical))}">'
        )
    elif column.kind == "date":
        value = column.write(math.floor(column.typical)) + "T00:00"
        control = f'<input {attributes} type="datetime-local" step="1" value="{value}">'
    else:
        control = (
            f'<input {attributes} type="number" step="any" value="{column.write(column.typical)}">'
        )
    return f'<label for="column-{place}">{escape(column.name)}</label>{control}'
