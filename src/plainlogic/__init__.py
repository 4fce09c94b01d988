"""Decisions that a person can read and a solver can check, from text or from a table."""

from importlib import import_module
from typing import Any

# Names load on first use, so that neither half pays for the other's libraries.
_HOMES = {
    "Answer": "reasoning.answer",
    "Question": "reasoning.question",
    "Reasoner": "reasoning.reasoner",
    "Rulebook": "reasoning.rulebooks.rulebook",
    "Sentence": "reasoning.premises",
    "InputError": "errors",
    "ModelError": "errors",
    "LogicClassifier": "learning.scorecards",
    "LogicRegressor": "learning.scorecards",
    "LogicNetworkClassifier": "learning.layered",
    "load": "circuits.storage",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'plainlogic' has no attribute {name!r}")
    return getattr(import_module(f"plainlogic.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
