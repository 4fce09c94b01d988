"""The paper's pipeline as it describes it: the model writes clingo's syntax directly."""

import subprocess
import sys
import tomllib
from pathlib import Path

from plainlogic.language.grammar import Characters, Repeat, choice, optional, sequence
from plainlogic.language.model import Prompt, Request

EXAMPLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["examples"]
RULES = Prompt(
    "Write the conditional sentence that links the facts to the question.",
    "Question",
    "Rule",
    tuple((f"{e['question']} {e['facts']}", e["rule"]) for e in EXAMPLES),
)
PROGRAMS = Prompt(
    "Translate the premises into a clingo program that derives `answer` if the answer is yes.",
    "Question",
    "Program",
    tuple((f"{e['question']} {e['facts']} {e['rule']}", e["program"]) for e in EXAMPLES),
)

# Without "#", a program can neither open a file nor run a script.
ANY_LINE = Repeat(Characters(r"^\n#"), 1)

_NAME = sequence(Characters("a-z"), Repeat(Characters("a-z0-9_")))
_NUMBER = choice("0", sequence(Characters("1-9"), Repeat(Characters("0-9"), 0, 8)))
_TERM = choice(_NAME, _NUMBER, Characters("A-Z"))
_ATOM = sequence(_NAME, optional("(", _TERM, Repeat(sequence(",", _TERM), 0, 3), ")"))
_SIGN = choice(" < ", " > ", " = ", " != ", " <= ", " >= ")
_LITERAL = choice(sequence(optional("not "), _ATOM), sequence(_TERM, _SIGN, _TERM))
_BODY = sequence(" :- ", _LITERAL, Repeat(sequence(", ", _LITERAL), 0, 4))
CLINGO = sequence(Repeat(sequence(_ATOM, optional(_BODY), ". "), 0, 5), "answer", _BODY, ".")


def programs(model, cases: list[str], *, constrained: bool) -> list[str]:
    """A program for each question with its facts."""
    rule = sequence("If ", Repeat(Characters(r"^\n."), 1), ".")
    rules = model.write([Request(RULES, case, rule, 40) for case in cases])
    grammar = CLINGO if constrained else ANY_LINE
    asked = [
        Request(PROGRAMS, f"{c} {r.text}", grammar, 110) for c, r in zip(cases, rules, strict=True)
    ]
    return [reply.text for reply in model.write(asked)]


def verdict(program: str) -> str:
    """As in the paper, what cannot be derived is false."""
    command = [sys.executable, "-m", "clingo", "--verbose=0", "--warn=none"]
    try:
        run = subprocess.run(command, input=program, capture_output=True, text=True, timeout=5)
    except subprocess.TimeoutExpired:
        return "failed"
    if "SATISFIABLE" not in run.stdout.split():
        return "failed"
    return "yes" if "answer" in run.stdout.split() else "no"
