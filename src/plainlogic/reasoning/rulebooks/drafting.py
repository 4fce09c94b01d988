"""Turning a policy's sentences into the lines of a rulebook."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from plainlogic.errors import InputError
from plainlogic.logic.statements import Clause, If, Iff, Not, Statement, all_of, clauses, rewrite
from plainlogic.logic.syntax import parse, unless, write
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    MODALS,
    NEGATORS,
    Words,
    find,
    join,
    length,
    phrase_at,
    split,
    split_prose,
)
from plainlogic.reasoning.premises import Problem, Sentence, Translator
from plainlogic.reasoning.readings import subjects
from plainlogic.reasoning.readings.building import denial
from plainlogic.reasoning.readings.links import LINKS, link_at
from plainlogic.reasoning.readings.sentences import DUTIES
from plainlogic.reasoning.rulebooks.conditions import Coarse, as_clause, read_coarsely
from plainlogic.reasoning.rulebooks.document import Document, Entry, Line
from plainlogic.reasoning.rulebooks.matching import ENTITLEMENT, gist, is_negative
from plainlogic.reasoning.rulebooks.outline import read_item
from plainlogic.reasoning.rulebooks.policy import Policy

# Beyond this, splitting every "and" and "or" gives more noise than structure.
_FINE_WORDS = 28
_GENERAL_OUTCOME = "X meets the requirements"
_BANS = ("banned from", "prohibited from", "barred from", "forbidden from")


@dataclass(frozen=True)
class _Draft:
    """``outcome`` is None for a requirement or exception on whatever the policy last spoke of."""

    link: str
    outcome: Statement | None
    condition: Statement | None
    scope: tuple[Statement, ...] = ()
    note: str = ""


def draft(sections: Sequence[Sequence[str]], translator: Translator) -> list[list[list[Line]]]:
    """The lines for each sentence of each section."""
    fine = [
        [text for text in texts if _is_short(text) and _may_be_rule(text)] for texts in sections
    ]
    problems = translator.translate(
        [Problem("", (), tuple(map(Sentence, texts))) for texts in fine]
    )
    outcomes: list[str] = []
    found = []
    for texts, problem in zip(sections, problems, strict=True):
        translated = {sentence.text: sentence for sentence in problem.premises}
        found.append([_checked_lines(text, translated.get(text), outcomes) for text in texts])
    return found


def _checked_lines(text: str, translated: Sentence | None, outcomes: list[str]) -> list[Line]:
    try:
        lines = _lines(text, translated, outcomes)
        Policy(Document((Entry(Line("Sentence", text), tuple(lines)),)))
    except InputError as error:
        return [Line("Untranslated", re.sub(r"^line \d+, column \d+: ", "", str(error)))]
    return lines


def _is_short(text: str) -> bool:
    return (
        not read_item(text).items
        and len(split_prose(text)) <= _FINE_WORDS
        and not set(text) & set("();")
    )


def _may_be_rule(text: str) -> bool:
    words = split_prose(text)
    conditional = any(
        link_at(words, at) or phrase_at(words, at, DUTIES) for at in range(len(words))
    )
    ruling = set(words) & (MODALS | NEGATORS) or {lexicon.root(w) for w in words} & ENTITLEMENT
    stated = verbs.is_clause(words) and not text.endswith("?")
    return bool(
        read_item(text).items
        or (
            stated
            and (conditional or ruling or any(map(str.isdigit, text)) or subjects.opening(words))
        )
    )


def _lines(text: str, translated: Sentence | None, outcomes: list[str]) -> list[Line]:
    if not _may_be_rule(text):
        return [Line("Not a rule", "")]
    words = split_prose(text)
    coarse = None if translated and translated.logic else read_coarsely(read_item(text))
    if translated and translated.logic:
        found = _from_logic(parse(translated.logic), words)
        other = f"It may also mean: {translated.alternatives[0]}" if translated.alternatives else ""
        found = replace(found, note=other)
    elif coarse:
        found = _from_coarse(coarse)
    elif any(link_at(words, at) for at in range(len(words))):
        return [
            Line(
                "Untranslated", translated.problem if translated else "its condition was not found"
            )
        ]
    else:
        found = _Draft(
            "if",
            as_clause(tuple(w for w in words if w not in "()")),
            None,
            note="It is kept whole.",
        )
    return [_line(found, outcomes), *([Line("Note", found.note)] if found.note else [])]


def _from_coarse(coarse: Coarse) -> _Draft:
    outcome = as_clause(coarse.outcome) if coarse.outcome else None
    return _Draft(coarse.link, outcome, coarse.condition, note=coarse.note)


def _from_logic(statement: Statement, words: Words) -> _Draft:
    scope: tuple[Statement, ...] = ()
    while isinstance(statement, If):
        scope, statement = (*scope, statement.condition), statement.result
    links = {LINKS[link] for at in range(len(words)) if (link := link_at(words, at))}
    if scope and ("only if" in links or phrase_at(words, 0, ("to", "in order to", "only"))):
        return _Draft("only if", scope[-1], statement, scope[:-1])
    if isinstance(statement, Iff):
        exception = statement.right.part if isinstance(statement.right, Not) else None
        return _Draft(
            "unless" if exception else "exactly when",
            statement.left,
            exception or statement.right,
            scope,
        )
    duties = [_without_duty(clause) for clause in clauses(statement)]
    if not links and duties[0] != clauses(statement)[0]:
        # "Items must be unused" is a condition of what the policy was speaking of.
        return _Draft("only if", None, rewrite(statement, _without_duty))
    if isinstance(statement, Clause) and (deadline := _deadline(statement)):
        statement, scope = deadline[0], (*scope, deadline[1])
    return _Draft("if", statement, all_of(*scope) if scope else None)


def _without_duty(clause: Statement) -> Statement:
    assert isinstance(clause, Clause)
    words = split(clause.text)
    start = verbs.predicate_start(words) or 0
    duty = phrase_at(words, start, DUTIES)
    rest = words[start + length(duty) :]
    if not (duty and rest):
        return clause
    denied = rest[0] == "not" and len(rest) > 1
    said = as_clause(("it", *rest[denied:])).text.removeprefix("X ")
    plain = as_clause((*words[:start], *split(said))) if words[0] != "you" else Clause(f"X {said}")
    return denial(plain) if denied else plain


def _deadline(clause: Clause) -> tuple[Statement, Statement] | None:
    """In "X can be returned within 30 days", the time is a condition."""
    words = split(clause.text)
    start, at = verbs.predicate_start(words), find(words, ("within",))
    if not (
        start
        and at
        and words[start] in ("can", "may")
        and start + 1 < at
        and words[start + 1] != "not"
    ):
        return None
    return Clause(join(words[:at])), _without_duty(
        Clause(join((*words[:start], "must", *words[start + 1 :])))
    )


def _line(found: _Draft, outcomes: list[str]) -> Line:
    outcome = found.outcome or Clause(outcomes[-1] if outcomes else _GENERAL_OUTCOME)
    negative = False
    if isinstance(outcome, Clause):
        outcome, negative = _known_outcome(as_clause(split(outcome.text)), outcomes)
    condition = found.condition and rewrite(found.condition, _about_the_case)
    opening = "".join(f"IF {_part(part)} THEN " for part in found.scope)
    if found.link == "only if" and condition and isinstance(outcome, Clause) and not negative:
        return Line("Requirement", f"{opening}{outcome.text} ONLY IF {_part(condition)}")
    if found.link == "unless" and condition:
        return Line("Rule", opening + write(unless(outcome, condition)))
    if found.link in ("exactly when", "only if") and condition:
        return Line("Rule", opening + write(Iff(outcome, condition)))
    return Line(
        "Exception" if negative and condition else "Rule",
        write(If(condition, outcome) if condition else outcome),
    )


def _about_the_case(clause: Statement) -> Statement:
    assert isinstance(clause, Clause)
    return as_clause(split(clause.text)) if clause.text.startswith(("you ", "your ")) else clause


def _part(statement: Statement) -> str:
    return f"({write(statement)})" if isinstance(statement, If | Iff) else write(statement)


def _known_outcome(outcome: Clause, outcomes: list[str]) -> tuple[Statement, bool]:
    """Say "is not eligible" in the words of the entitlement that it refers back to."""
    text = re.sub(
        rf"\b(?:is|are) (?:{'|'.join(_BANS)}) (\w+)",
        lambda m: f"cannot {lexicon.base_verb(m[1])}",
        outcome.text,
    )
    text = re.sub(r"\b(is|are) ineligible\b", r"\1 not eligible", text)
    negative = is_negative(text)
    entitling = {lexicon.root(word) for word in split(text)} & ENTITLEMENT
    same = next(
        (
            o
            for o in reversed(outcomes)
            if entitling and gist(text) <= gist(o) and not quantities(split(o))
        ),
        None,
    )
    said: Statement = Clause(text)
    if same:
        said = denial(Clause(same)) if negative else Clause(same)
    positive = denial(said) if negative else said
    if (
        isinstance(positive, Clause)
        and not negative
        and (split(text)[0] == "X" or not outcomes or entitling or set(split(text)) & MODALS)
    ):
        outcomes.append(positive.text)
    return said, negative
