"""Stage 1 without a context: the model supplies the premises from what it knows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from plainlogic.language.grammar import Characters, Repeat, choice, sequence
from plainlogic.language.model import LanguageModel, Request
from plainlogic.logic import english
from plainlogic.logic.statements import Every, Statement
from plainlogic.logic.syntax import parse, write, written_variables
from plainlogic.reasoning.choices import is_yes_or_no
from plainlogic.reasoning.english.sentences import split_sentences
from plainlogic.reasoning.examples import load_prompt
from plainlogic.reasoning.general_rules import GeneralRule, general_rules, restates
from plainlogic.reasoning.premises import Problem, Sentence, Translator
from plainlogic.reasoning.translation.predicates import denial

_SENTENCE = sequence(Repeat(Characters(r'^\n?"'), 8), ".")
_YES_OR_NO = choice("yes", "no")
_MOST_FACTS = 3


class ModelKnowledge:
    """Has the model state facts, and a general rule that leads from one of them to the answer.

    The rule is put to the model without the question's subject, and kept only if the model
    stands by it there. What the model thinks of the question itself comes last, marked as its
    opinion, and the solver uses it only if nothing else settles the matter.
    """

    def __init__(self, model: LanguageModel, translator: Translator, *, examples: str | Path | None = None) -> None:
        self.model, self.translator = model, translator
        self.facts = load_prompt("facts", examples)
        self.conclusion = load_prompt("conclusion", examples)

    def premises(self, problems: Sequence[Problem]) -> list[Sequence[Sentence]]:
        replies = self.model.write([Request(self.facts, p.question, _SENTENCE, 70) for p in problems])
        informed = self.translator.translate(
            [replace(p, premises=_facts(reply.text, p)) for p, reply in zip(problems, replies, strict=True)]
        )
        views = self.model.write([self._view(problem) for problem in informed])
        rules = [general_rules(p) if is_yes_or_no(p.choices) else [] for p in informed]
        tests = iter(self.model.write([self._ask(r.case, r.question) for found in rules for r in found]))
        supplied: list[Sequence[Sentence]] = []
        for problem, view, found in zip(informed, views, rules, strict=True):
            upheld = [rule for rule in found if next(tests).text == view.text]
            general = [_general(rule, view.text == "yes") for rule in upheld[:1]]
            supplied.append([*problem.premises, *general, *_opinion(problem, view.text)])
        return supplied

    def _view(self, problem: Problem) -> Request:
        request = self._ask(" ".join(fact.text for fact in problem.premises), problem.question)
        if is_yes_or_no(problem.choices):
            return request
        listed = f"{request.text}\nChoices: {'; '.join(problem.choices)}"
        return replace(request, text=listed, grammar=choice(*problem.choices))

    def _ask(self, facts: str, question: str) -> Request:
        return Request(self.conclusion, f"{facts}\nQuestion: {question}", _YES_OR_NO)


def _facts(reply: str, problem: Problem) -> tuple[Sentence, ...]:
    whole = [text for text in dict.fromkeys(split_sentences(reply)) if text.endswith(".")]
    return tuple(
        Sentence(text, origin="opinion" if any(restates(text, c.text) for c in problem.claims) else "model")
        for text in whole[:_MOST_FACTS]
    )


def _general(rule: GeneralRule, affirmed: bool) -> Sentence:
    statement = rule.statement(affirmed)
    return Sentence(english.sentence(statement), write(statement), "model")


def _opinion(problem: Problem, view: str) -> list[Sentence]:
    at = 0 if is_yes_or_no(problem.choices) else [c.strip() for c in problem.choices].index(view)
    if not (logic := problem.claims[at].logic):
        return []
    statement: Statement = parse(logic)
    if view == "no" and is_yes_or_no(problem.choices):
        for variable in written_variables(statement):
            statement = Every(variable, statement)
        statement = denial(statement)
    return [Sentence(f"The model's answer is: {view}.", write(statement), "opinion")]
