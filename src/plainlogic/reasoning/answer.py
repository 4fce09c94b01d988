"""The answer to a question."""

from dataclasses import asdict, dataclass
from typing import Any

from plainlogic.logic.outcome import Verdict
from plainlogic.reasoning.premises import Origin


@dataclass(frozen=True)
class Premise:
    """A sentence, its logic, and that logic said back in English."""

    number: int
    text: str
    logic: str | None
    english: str | None
    origin: Origin = "user"
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class ProofStep:
    """A conclusion from the steps before it and some premises, by number and as quoted."""

    conclusion: str
    premises: tuple[int, ...]
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Untranslated:
    text: str
    reason: str


@dataclass(frozen=True)
class Answer:
    """A verdict and what supports it.

    Attributes
    ----------
    verdict : ``yes``, ``no``, ``unknown``, ``contradictory`` or ``failed``.
    choice : the one choice that follows, if there were choices.
    claims : the logic of what was asked, once for each choice.
    program : the whole problem for plain clingo.
    proof : the steps to a yes, a no or a contradiction. No premise that they cite is spare.
    missing : for ``unknown``, questions whose answers would settle it.
    reason : for ``failed``, the sentence or limit at fault.
    opinion : whether the proof rests on the model's bare word for the answer.
    """

    id: str | int | None
    question: str
    verdict: Verdict
    choice: str | None = None
    choices: tuple[str, ...] = ()
    claims: tuple[str | None, ...] = ()
    premises: tuple[Premise, ...] = ()
    program: str = ""
    proof: tuple[ProofStep, ...] = ()
    missing: tuple[str, ...] = ()
    untranslated: tuple[Untranslated, ...] = ()
    reason: str = ""
    opinion: bool = False

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
