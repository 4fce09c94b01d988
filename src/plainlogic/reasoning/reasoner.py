"""The three stages, put together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from plainlogic.language.cache import CachedModel, default_folder
from plainlogic.language.local import LocalModel
from plainlogic.language.model import DEFAULT_MODEL, LanguageModel
from plainlogic.logic.outcome import Solver
from plainlogic.logic.solver import ClingoSolver
from plainlogic.reasoning.answer import Answer
from plainlogic.reasoning.knowledge import ModelKnowledge
from plainlogic.reasoning.premises import PremiseSource, Translator
from plainlogic.reasoning.question import Question, corrected
from plainlogic.reasoning.translation.translator import ModelTranslator
from plainlogic.reasoning.verdicts import conclude


class Reasoner:
    """Answers questions about text: a model writes logic, and a solver gives the verdict.

    Parameters
    ----------
    model : a Hugging Face name, a folder, or a `LanguageModel`. It is loaded when first needed.
    premise_model : writes the premises of questions without context. By default, ``model``.
    examples : a TOML file of examples for the model stages, to follow the built-in ones.
    cache : a folder for the model's replies, True for the user's cache folder, or False.
    premises, translator, solver : take the place of stage 1, 2 or 3.

    Examples
    --------
    >>> Reasoner(cache=False).ask("Is Rex loyal?", context="Dogs are loyal. Rex is a dog.").verdict
    'yes'
    """

    def __init__(
        self,
        model: str | Path | LanguageModel = DEFAULT_MODEL,
        *,
        premise_model: str | Path | LanguageModel | None = None,
        examples: str | Path | None = None,
        cache: bool | str | Path = True,
        premises: PremiseSource | None = None,
        translator: Translator | None = None,
        solver: Solver | None = None,
    ) -> None:
        writer = _prepared(model, cache)
        knower = writer if premise_model in (None, model) else _prepared(premise_model, cache)
        self.translator = translator or ModelTranslator(writer, examples=examples)
        self.premises = premises or ModelKnowledge(knower, self.translator, examples=examples)
        self.solver = solver or ClingoSolver()

    def ask(
        self, question: str, *, context: str = "", rules: str = "", choices: Sequence[str] = ()
    ) -> Answer:
        """Answer from the ``context`` and ``rules``, or without them from the model's knowledge."""
        return self.ask_many([Question(question, context, rules, choices)])[0]

    def ask_many(self, questions: Iterable[Question]) -> list[Answer]:
        """Answer several questions, which is faster than asking them one by one."""
        problems = self.translator.translate([question.problem() for question in questions])
        bare = [at for at, problem in enumerate(problems) if not problem.premises]
        supplied = self.premises.premises([problems[at] for at in bare])
        informed = [
            replace(problems[at], premises=tuple(s)) for at, s in zip(bare, supplied, strict=True)
        ]
        for at, problem in zip(bare, self.translator.translate(informed), strict=True):
            problems[at] = problem
        return [conclude(problem, self.solver) for problem in problems]

    def revise(self, answer: Answer, corrections: Mapping[int, str | None]) -> Answer:
        """Solve again, with no model, after replacing the logic of some premises.

        ``corrections`` maps a premise's number to its new logic, or to None to leave it out.
        Number 0 is the question.
        """
        return conclude(corrected(answer, corrections), self.solver)


def _prepared(model: str | Path | LanguageModel, cache: bool | str | Path) -> LanguageModel:
    model = LocalModel(model) if isinstance(model, str | Path) else model
    if cache is False:
        return model
    return CachedModel(model, default_folder() if cache is True else Path(cache))
