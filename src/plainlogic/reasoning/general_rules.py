"""General rules that would lead from a fact to a claim, and premises that only restate one."""

import re
from dataclasses import dataclass

from plainlogic.logic.statements import Clause, If, Statement, clauses, rewrite
from plainlogic.logic.syntax import parse, written_variables
from plainlogic.reasoning.english import verbs
from plainlogic.reasoning.english.lexicon import can_be_noun
from plainlogic.reasoning.english.topics import topics
from plainlogic.reasoning.english.words import DETERMINERS, is_capitalised, join, split, split_prose
from plainlogic.reasoning.premises import Problem, Sentence
from plainlogic.reasoning.readings.building import denial

_ARTICLE = r"(?:(?:the|an?) )?"


@dataclass(frozen=True)
class GeneralRule:
    """Whatever meets ``condition`` has ``result``. ``case`` and ``question`` put it to a model."""

    condition: Statement
    result: Statement
    case: str
    question: str

    def statement(self, affirmed: bool) -> Statement:
        if affirmed:
            return If(self.condition, self.result)
        if isinstance(self.result, If):
            return If(self.condition, If(self.result.condition, denial(self.result.result)))
        return If(self.condition, denial(self.result))


def restates(premise: str, claim: str) -> bool:
    """Whether a premise has nearly all the claim's words, and so is the answer over again."""
    asked = topics(claim)
    return len(asked - topics(premise)) <= len(asked) // 4


def general_rules(problem: Problem) -> list[GeneralRule]:
    """For each fact about something in the claim, the rule that leaves that something out."""
    claim = problem.claims[0]
    found = (_rule(fact, claim) for fact in problem.premises if fact.origin == "model")
    return [rule for rule in found if rule]


def _rule(fact: Sentence, claim: Sentence) -> GeneralRule | None:
    words = split_prose(fact.text)
    if not (fact.logic and claim.logic and (start := verbs.predicate_start(words))):
        return None
    # A condition with no word of its own is a piece of the question.
    if not topics(join(words[start:])) - topics(claim.text):
        return None
    subject = re.sub(f"^{_ARTICLE}", "", join(words[:start]))
    mention = re.compile(rf"(?<![\w-]){_ARTICLE}{re.escape(subject)}s?(?![\w-])", re.IGNORECASE)
    known, asked = parse(fact.logic), parse(claim.logic)

    def generalised(statement: Statement) -> Statement:
        def leaf(part: Statement) -> Statement:
            return Clause(mention.sub("Z", part.text)) if isinstance(part, Clause) else part

        return rewrite(statement, leaf)

    if (
        isinstance(known, If)
        and isinstance(asked, If)
        and _words(known.condition) == _words(asked.condition)
    ):
        condition, result = known.result, asked.result
    elif not written_variables(known):
        condition, result = generalised(known), generalised(asked)
    else:
        return None
    if not (
        set(written_variables(condition)) & set(written_variables(result))
        and mention.search(claim.text)
    ):
        return None
    if any(map(_splits_a_phrase, clauses(result))):
        return None
    someone = "Someone" if all(map(is_capitalised, words[:start])) and start > 1 else "Something"
    case = f"{someone} {join(verbs.in_singular(words[start:]))}."
    return GeneralRule(condition, result, case, mention.sub("that one", claim.text))


def _splits_a_phrase(clause: Clause) -> bool:
    """Whether the variable took the place of only part of a noun phrase, as in "a Z candy"."""
    words = ("", *split(clause.text), "")
    return any(
        word == "Z"
        and (
            words[at - 1] in DETERMINERS
            or is_capitalised(words[at - 1] or ".")
            or (at > 1 and can_be_noun(words[at + 1]))
        )
        for at, word in enumerate(words)
    )


def _words(statement: Statement) -> set[str]:
    return {topic for clause in clauses(statement) for topic in topics(join(split(clause.text)))}
