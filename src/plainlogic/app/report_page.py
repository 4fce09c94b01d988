"""An evaluation as one page that needs no network and runs no script."""

from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from plainlogic.app.report import Section
from plainlogic.audit.evaluation import Evaluation

_LEFT, _TOP, _SIDE = 62, 12, 250


def report_page(heading: str, sections: Sequence[Section], found: Evaluation) -> str:
    return Template(files("plainlogic.app").joinpath("report.html").read_text("utf-8")).substitute(
        style=files("plainlogic.circuits.page").joinpath("page.css").read_text("utf-8"),
        title=escape(heading),
        quality=_section(sections[0]),
        plots="\n".join(_plots(found)),
        sections="\n".join(map(_section, sections[1:])),
    )


def _section(section: Section) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    header, *rows = section.table
    table = "\n".join([row(header, "th"), *(row(cells, "td") for cells in rows)])
    notes = "".join(f"<p>{escape(note)}</p>" for note in section.notes)
    return f"<section><h2>{escape(section.title)}</h2>\n<table>{table}</table>\n{notes}</section>"


def _plots(found: Evaluation) -> list[str]:
    plots = []
    if found.curves:
        caption = f"ROC curve for {found.label}. The challenger's is dashed."
        axes = "false positive rate", "true positive rate"
        plots.append(_plot("roc", caption, axes, found.curves, []))
    bands = [[band.predicted, band.observed] for band in found.calibration]
    caption = "Calibration. On the diagonal, predictions come true."
    plots.append(_plot("calibration", caption, ("predicted", "observed"), {"model": bands}, bands))
    if shares := [[r.training, r.now] for r in found.rules if r.training is not None]:
        caption = "Each rule's coverage. Off the diagonal, it has drifted."
        plots.append(_plot("drift", caption, ("in training", "now"), {}, shares))
    return plots


def _plot(
    name: str,
    caption: str,
    axes: tuple[str, str],
    lines: Mapping[str, Sequence[Sequence[float]]],
    dots: Sequence[Sequence[float]],
) -> str:
    """A square plot with its diagonal. Both axes run from 0 to 1 if the dots allow."""
    values = [value for dot in dots for value in dot]
    low, high = (0, 1) if all(0 <= value <= 1 for value in values) else (min(values), max(values))
    span = (high - low) or 1

    def place(point: Sequence[float]) -> tuple[float, float]:
        x, y = ((value - low) / span * _SIDE for value in point)
        return round(_LEFT + x, 1), round(_TOP + _SIDE - y, 1)

    def path(points: Sequence[Sequence[float]], kind: str) -> str:
        steps = "L".join("{} {}".format(*place(point)) for point in points)
        return f'<path class="{kind}" d="M{steps}"/>'

    top, middle, bottom = low + span, _LEFT + _SIDE / 2, _TOP + _SIDE
    marks = [path([(low, low), (top, top)], "grid")]
    for tick in (low + span * quarter / 4 for quarter in range(5)):
        x, y = place((tick, tick))
        marks += [
            path([(tick, low), (tick, top)], "grid"),
            path([(low, tick), (top, tick)], "grid"),
            f'<text x="{x}" y="{bottom + 14}">{tick:.3g}</text>',
            f'<text x="{_LEFT - 22}" y="{y}">{tick:.3g}</text>',
        ]
    marks += [path(line, "on" if who == "model" else "rival") for who, line in lines.items()]
    marks += ['<circle class="on" cx="{}" cy="{}" r="3.5"/>'.format(*place(dot)) for dot in dots]
    marks += [
        f'<text x="{middle}" y="{bottom + 34}">{axes[0]}</text>',
        f'<text transform="translate(8 {_TOP + _SIDE / 2}) rotate(-90)">{axes[1]}</text>',
    ]
    return (
        f'<figure id="{name}"><svg role="img" aria-label="{escape(caption)}" '
        f'viewBox="0 0 {_LEFT + _SIDE + 24} {bottom + 46}">{"".join(marks)}</svg>'
        f"<figcaption>{escape(caption)}</figcaption></figure>"
    )
