"""Whether a case in prose meets a condition: one small question to the model for each."""

from collections.abc import Sequence
from dataclasses import dataclass

from plainlogic.language.grammar import choice
from plainlogic.language.model import LanguageModel, Request
from plainlogic.logic.statements import Clause
from plainlogic.logic.syntax import write
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import join, split_prose
from plainlogic.reasoning.examples import load_prompt
from plainlogic.reasoning.premises import Sentence
from plainlogic.reasoning.readings.building import denial

NOT_STATED = "not stated"
# The model leans to yes and rarely abstains, so an answer counts only when it is this sure.
_SURE = 0.6


@dataclass(frozen=True)
class Query:
    """A condition to look for in a case's sentences.

    With ``unit``, ``clause`` has AMOUNT in it. The model then only finds the amount, which code
    compares: a model may well think that two months are 26 weeks.
    """

    case: tuple[str, ...]
    question: str
    clause: str
    dimension: str | None = None

    def amounts(self) -> dict[str, str]:
        """Each amount of the right kind in the case, with the sentence that has it."""
        words = {text: split_prose(text) for text in self.case}
        kinds = ("", "duration") if self.dimension in ("", "duration") else (self.dimension,)
        return {
            join(w[q.start : q.end]): text
            for text, w in words.items()
            for q in quantities(w)
            if q.dimension in kinds
        }


def judge(queries: Sequence[Query], model: LanguageModel) -> list[Sentence | None]:
    """For each query, the fact that the model reads, under the words that support it."""
    prompt, pointing = load_prompt("condition"), load_prompt("evidence")
    asked = [query for query in queries if query.dimension is None or query.amounts()]
    requests = [
        Request(
            prompt,
            _shown(q),
            choice(*(("yes", "no") if q.dimension is None else q.amounts()), NOT_STATED),
        )
        for q in asked
    ]
    found = {
        query: reply.text
        for query, reply in zip(asked, model.write(requests), strict=True)
        if reply.complete
        and reply.text != NOT_STATED
        and (reply.probability is None or reply.probability >= _SURE)
    }
    unclear = [query for query in found if query.dimension is None and len(query.case) > 1]
    replies = model.write(
        [Request(pointing, _shown(query), choice(*query.case), 400) for query in unclear]
    )
    evidence = {query: reply.text for query, reply in zip(unclear, replies, strict=True)}
    return [
        _fact(query, found[query], evidence.get(query)) if query in found else None
        for query in queries
    ]


def _shown(query: Query) -> str:
    return f"{' '.join(query.case)}\nQuestion: {query.question}"


def _fact(query: Query, reply: str, evidence: str | None) -> Sentence:
    if query.dimension is not None:
        return Sentence(query.amounts()[reply], query.clause.replace("AMOUNT", reply), "read")
    clause = Clause(query.clause)
    return Sentence(
        evidence or query.case[0], write(clause if reply == "yes" else denial(clause)), "read"
    )
