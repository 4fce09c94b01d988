"""Premises, and the two stages that supply and translate them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from plainlogic.logic.outcome import Verdict

# Who vouches for a premise: the user; a rulebook; a model that read it in the case; a likeness of
# words; a model, from its knowledge or with no reason but the answer; the meaning of the words.
Origin: TypeAlias = Literal["user", "rule", "read", "matched", "model", "opinion", "assumed"]


@dataclass(frozen=True)
class Sentence:
    """A sentence and, once translated, its logic.

    Attributes
    ----------
    logic : the statement in written form. None until translated, and if that failed.
    alternatives : other statements that the sentence may equally mean.
    problem : why it could not be translated.
    reviewed : for a rule, whether a person has checked its logic.
    """

    text: str
    logic: str | None = None
    origin: Origin = "user"
    alternatives: tuple[str, ...] = ()
    problem: str = ""
    reviewed: bool | None = None


@dataclass(frozen=True)
class Problem:
    """A question, the statements that it asks about (one for each choice), and its premises.

    ``outcomes`` are the clauses that a rulebook decides. ``wanted`` has the verdicts that make a
    choice the right one. ``refused`` has assumptions, in English, that must not be made.
    """

    question: str
    claims: tuple[Sentence, ...]
    premises: tuple[Sentence, ...] = ()
    choices: tuple[str, ...] = ()
    id: str | int | None = None
    outcomes: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    wanted: frozenset[Verdict] = frozenset({"yes"})


class PremiseSource(Protocol):
    """Stage 1, for questions that come with no context."""

    def premises(self, problems: Sequence[Problem]) -> list[Sequence[Sentence]]:
        """Premises for each problem, whose claims are translated already."""


class Translator(Protocol):
    """Stage 2."""

    def translate(self, problems: Sequence[Problem]) -> list[Problem]:
        """Give each claim and premise its logic or its problem, unless it has logic already."""
