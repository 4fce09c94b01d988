"""An answer as one web page: the proof beside its source sentences."""

from html import escape
from importlib.resources import files
from string import Template

from plainlogic.app.answer_text import headline, marks
from plainlogic.reasoning.answer import Answer, Premise


def answer_page(answer: Answer) -> str:
    cited = "\n".join(premise.text for premise in answer.cited)
    # A sentence may have given several premises. It is shown once, as the one that a proof cites.
    shown = {p.text: p for p in (*answer.premises, *answer.cited)}
    anchors = {text: f"s{place}" for place, text in enumerate(shown)}
    by_number = {premise.number: premise for premise in answer.premises}
    steps = (
        f"<li>{escape(step.conclusion)}"
        + "".join(
            f'<a href="#{anchors[by_number[n].text]}">{escape(by_number[n].text)}</a>'
            for n in step.premises
        )
        + "</li>"
        for step in answer.proof
    )
    record = [f"Rulebook {answer.rulebook}", f"Today was {answer.today}"] if answer.rulebook else []
    template = Template(files("plainlogic.app").joinpath("answer.html").read_text("utf-8"))
    return template.substitute(
        question=escape(answer.question),
        verdict=answer.verdict,
        headline=escape(headline(answer)),
        reason=escape(answer.reason),
        heading="Proof" if answer.proof else "To settle it" if answer.missing else "",
        steps="".join([*steps, *(f"<li>{escape(question)}</li>" for question in answer.missing)]),
        sources="".join(_source(p, anchors[text], text in cited) for text, p in shown.items()),
        record=escape(". ".join(record)),
    )


def _source(premise: Premise, anchor: str, cited: bool) -> str:
    text = f"<mark>{escape(premise.text)}</mark>" if cited else escape(premise.text)
    logic = escape(premise.english or "Not translated.")
    return f'<li id="{anchor}">{text}<em>{escape(marks(premise))}</em><small>{logic}</small></li>'
