"""Questions with choices: what to ask the solver, and which choice its verdicts pick."""

import re
from collections.abc import Sequence
from dataclasses import replace

from plainlogic.logic.outcome import Outcome, Verdict
from plainlogic.reasoning.premises import Problem, Sentence
from plainlogic.reasoning.readings.questions import with_choice

_VERDICT_WORDS: dict[str, Verdict] = {
    **dict.fromkeys(("yes", "true"), "yes"),
    **dict.fromkeys(("no", "false"), "no"),
    **dict.fromkeys(("unknown", "uncertain", "maybe", "cannot be determined"), "unknown"),
}
_LABEL = re.compile(r"^\(?[A-Ha-h][.)]\s+")
_IMPOSSIBLE = re.compile(
    r"\b(?:is|are|be) (?:false|not true|impossible|incorrect)\b"
    r"|\b(?:cannot|can't|not) be (?:true|the case)\b"
    r"|\b(?:could|can) be\b.*\bexcept\b",
    re.IGNORECASE,
)
_POSSIBLE = re.compile(
    r"\b(?:could|can|might|may) be (?:true|the case)\b|\bis possible\b", re.IGNORECASE
)
# Questions about choices that entailment alone does not answer.
_OTHER = re.compile(
    r"\b(?:could|can|might) be false\b|\bexcept\b|\b(?:not|cannot)\b", re.IGNORECASE
)


def _as_verdicts(choices: Sequence[str]) -> list[Verdict] | None:
    """The verdicts that choices such as "True" and "False" stand for."""
    found = [_VERDICT_WORDS.get(_LABEL.sub("", c).strip(" .").lower()) for c in choices]
    return [verdict for verdict in found if verdict] if all(found) else None


def is_yes_or_no(choices: Sequence[str]) -> bool:
    return _as_verdicts(choices) is not None


def claims(question: str, choices: Sequence[str]) -> tuple[Sentence, ...]:
    if not is_yes_or_no(choices):
        return tuple(Sentence(with_choice(question, _LABEL.sub("", choice))) for choice in choices)
    return (Sentence(question),)


def choose(problem: Problem, outcomes: Sequence[Outcome]) -> tuple[Outcome, str | None]:
    """The outcome to report, and the choice if exactly one answers the question."""
    if (meant := _as_verdicts(problem.choices)) is not None:
        picked = [
            c for c, v in zip(problem.choices, meant, strict=True) if v == outcomes[0].verdict
        ]
        return outcomes[0], picked[0] if len(picked) == 1 else None
    if stopped := next((o for o in outcomes if o.verdict in ("failed", "contradictory")), None):
        return stopped, None
    # A choice that is not a sentence takes the question's own words, "not" included.
    about_truth = problem.claims[0].text == _LABEL.sub("", problem.choices[0])
    wanted = {"yes"}
    if (
        about_truth
        and _IMPOSSIBLE.search(problem.question)
        and "could be false" not in problem.question
    ):
        wanted = {"no"}
    elif about_truth and _OTHER.search(problem.question):
        return Outcome("failed", reason="Ask which choice must, could or cannot be true."), None
    elif about_truth and _POSSIBLE.search(problem.question):
        wanted = {"yes", "unknown"}
    fitting = [at for at, outcome in enumerate(outcomes) if outcome.verdict in wanted]
    if len(fitting) != 1:
        missing = (fact for outcome in outcomes for fact in outcome.missing)
        refuted = all(outcome.verdict == "no" for outcome in outcomes) and wanted != {"no"}
        return _together("no", outcomes) if refuted else Outcome(
            "unknown", missing=tuple(missing)[:6]
        ), None
    outcome = outcomes[fitting[0]]
    if outcome.verdict == "unknown":
        outcome = _together("yes", [other for other in outcomes if other is not outcome])
    return replace(outcome, verdict="yes"), problem.choices[fitting[0]]


def _together(verdict: Verdict, outcomes: Sequence[Outcome]) -> Outcome:
    core = tuple(dict.fromkeys(index for outcome in outcomes for index in outcome.core))
    return Outcome(
        verdict, core, tuple(dict.fromkeys(s for outcome in outcomes for s in outcome.steps))
    )
