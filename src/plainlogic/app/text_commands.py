"""The commands of the text half. Heavy libraries are imported inside each, to keep --help quick."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from plainlogic.errors import InputError
from plainlogic.files import refuse_overwrite
from plainlogic.language.model import DEFAULT_MODEL

commands = typer.Typer()


@commands.command()
def ask(
    question: Annotated[
        str | None, Argument(help="A yes/no question, or one with choices.")
    ] = None,
    context: Annotated[str, Option(help="The facts of the case.")] = "",
    context_file: Annotated[Path | None, Option(help="A text file of facts.")] = None,
    rules: Annotated[Path | None, Option(help="A text or Markdown file of rules.")] = None,
    choice: Annotated[list[str] | None, Option(help="A possible answer. Repeat for each.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the whole answer as JSON.")] = False,
    batch: Annotated[Path | None, Option(help="A file with one JSON question a line.")] = None,
    out: Annotated[Path | None, Option(help="Where a batch's answers go. A rerun resumes.")] = None,
    model: Annotated[str, Option(help="A Hugging Face name or a folder.")] = DEFAULT_MODEL,
    premise_model: Annotated[
        str | None, Option(help="Another model for stating premises when there is no context.")
    ] = None,
    examples: Annotated[Path | None, Option(help="A TOML file of examples for the model.")] = None,
    cache: Annotated[bool, Option(help="Keep the model's replies on disk.")] = True,
) -> None:
    """Answer a question about a text, with a proof."""
    from plainlogic.app.answer_text import describe
    from plainlogic.app.batch import run_batch
    from plainlogic.reasoning.reasoner import Reasoner

    if (question is None) == (batch is None) or (batch is None) != (out is None):
        raise InputError("Give either a question, or --batch with --out.")
    if batch and choice:
        raise InputError('In a batch, choices go on each line, under "choices".')
    refuse_overwrite(out, batch, context_file, rules, examples)
    case, policy = f"{_read(context_file)}\n\n{context}".strip(), _read(rules)
    reasoner = Reasoner(model, premise_model=premise_model, examples=examples, cache=cache)
    if batch and out:
        setup = [model, premise_model, _read(examples)]
        raise typer.Exit(2 if run_batch(reasoner, batch, out, case, policy, setup) else 0)
    answer = reasoner.ask(question or "", context=case, rules=policy, choices=choice or ())
    print(json.dumps(answer.to_dict(), indent=2) if as_json else describe(answer))


@commands.command()
def revise(
    answer: Annotated[Path, Argument(help="An answer from ask --json, with its logic edited.")],
    as_json: Annotated[bool, Option("--json", help="Print the whole answer as JSON.")] = False,
) -> None:
    """Solve a saved answer again after you have corrected its logic. No model is used."""
    from plainlogic.app.answer_text import describe
    from plainlogic.logic.solver import ClingoSolver
    from plainlogic.reasoning.answer import Answer
    from plainlogic.reasoning.question import corrected
    from plainlogic.reasoning.verdicts import conclude

    revised = conclude(corrected(Answer.from_json(_read(answer)), {}), ClingoSolver())
    print(json.dumps(revised.to_dict(), indent=2) if as_json else describe(revised))


def _read(path: Path | None) -> str:
    if path is None:
        return ""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    if not text.strip():
        raise InputError(f"{path} is empty.")
    return text
