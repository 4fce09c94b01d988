"""Deciding cases that come as named values. No model takes part."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from plainlogic.errors import InputError
from plainlogic.logic import english
from plainlogic.logic.cases import Case, Ruling, decide_cases
from plainlogic.logic.outcome import Verdict
from plainlogic.logic.solver import ClingoSolver, LimitError
from plainlogic.logic.statements import Not
from plainlogic.reasoning.rulebooks.amounts import Rounding, formula
from plainlogic.reasoning.rulebooks.doubts import doubt_on
from plainlogic.reasoning.rulebooks.grounding import Grounded
from plainlogic.reasoning.rulebooks.policy import Outcome, Policy
from plainlogic.reasoning.rulebooks.rows import RowReader

# Cases sent to the solver together, under one time limit.
_TOGETHER = 20_000


@dataclass(frozen=True)
class Decision:
    """The verdict on one outcome for one case.

    Attributes
    ----------
    value : the amount or date, where the outcome has one and the case gives what it needs.
    facts, reasons : the facts of the case and the sentences of the policy that give the verdict.
    missing : for ``unknown``, the questions that can change it, most decisive first.
    unreviewed : those of ``reasons`` that nobody has marked as reviewed.
    """

    outcome: str
    verdict: Verdict
    value: str | None = None
    facts: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    unreviewed: tuple[str, ...] = ()


class Decider:
    def __init__(self, policy: Policy, outcomes: Sequence[Outcome], solver: ClingoSolver) -> None:
        self.outcomes, self.solver = outcomes, solver
        self.grounded = Grounded(policy, outcomes)
        self.reader = RowReader(policy, self.grounded)
        self.doubts = [doubt_on(outcome, policy) for outcome in outcomes]
        self.rounding = Rounding.of(policy.document)
        self.formulas = [formula(outcome.text) for outcome in outcomes]

    def decide(
        self, cases: Iterable[Mapping[str, object]], today: date, first: int = 1
    ) -> list[list[Decision]]:
        rows = list(cases)
        read = []
        for number, row in enumerate(rows, first):
            try:
                read.append(self.reader.case(row, today))
            except InputError as error:
                raise InputError(f"Case {number}, {error}") from error
        decided = [
            found
            for start in range(0, len(read), _TOGETHER)
            for found in self._rule(read[start : start + _TOGETHER])
        ]
        for at, worked_out in enumerate(self.formulas):
            for row, decisions in zip(rows, decided, strict=True) if worked_out else ():
                if worked_out and decisions[at].verdict == "yes":
                    value = worked_out.value(self.reader.lookup(row, today), self.rounding)
                    missing = () if value else (f"What is {worked_out.operand}?",)
                    decisions[at] = replace(decisions[at], value=value, missing=missing)
        return decided

    def _rule(self, cases: list[Case]) -> list[list[Decision]]:
        grounded = self.grounded
        try:
            rulings = self.solver.run(
                decide_cases,
                grounded.given,
                grounded.claims,
                grounded.facts,
                grounded.relevant,
                cases,
            )
        except LimitError as error:
            if len(cases) > 50:
                return [
                    *self._rule(cases[: len(cases) // 8]),
                    *self._rule(cases[len(cases) // 8 :]),
                ]
            rulings = [[Ruling("failed", reason=str(error))] * len(self.outcomes)] * len(cases)
        # Cases share rulings, so each is put into words once.
        worded: dict[tuple[int, int], Decision] = {}
        return [
            [
                worded.get((at, id(r))) or worded.setdefault((at, id(r)), self._decision(at, r))
                for at, r in enumerate(row)
            ]
            for row in rulings
        ]

    def _decision(self, at: int, ruling: Ruling) -> Decision:
        grounded, text = self.grounded, self.outcomes[at].text
        if doubt := self.doubts[at]:
            return Decision(text, "failed", reasons=(doubt,))
        holding, failing = ruling.used
        known = [(i, fact) for i, fact in enumerate(grounded.facts) if (holding | failing) >> i & 1]
        cited = [
            grounded.premises[index] for index in ruling.core if index < len(grounded.premises)
        ]
        return Decision(
            text,
            ruling.verdict,
            facts=tuple(
                english.sentence(fact if holding >> i & 1 else Not(fact)) for i, fact in known
            ),
            reasons=tuple(dict.fromkeys(filter(None, [*(p.text for p in cited), ruling.reason]))),
            missing=tuple(english.question(grounded.facts[index]) for index in ruling.missing),
            unreviewed=tuple(dict.fromkeys(p.text for p in cited if p.reviewed is False)),
        )
