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
from plainlogic.reasoning.readings.boundaries import between_clauses
from plainlogic.reasoning.readings.building import denial
from plainlogic.reasoning.readings.coordination import cuts
from plainlogic.reasoning.readings.links import LINKS, link_at
from plainlogic.reasoning.readings.predicates import described
from plainlogic.reasoning.readings.scope import Scope
from plainlogic.reasoning.readings.sentences import DUTIES
from plainlogic.reasoning.rulebooks.conditions import Coarse, as_clause, read_coarsely
from plainlogic.reasoning.rulebooks.document import Document, Entry, Line
from plainlogic.reasoning.rulebooks.matching import ENTITLEMENT, gist, is_negative
from plainlogic.reasoning.rulebooks.outline import read_item
from plainlogic.reasoning.rulebooks.policy import Policy
from plainlogic.reasoning.translation.discourse import LEANS_ON_LAST, leans_on

# Beyond this, splitting every "and" and "or" gives more noise than structure.
_FINE_WORDS = 28
_GENERAL_OUTCOME = "X meets the requirements"
_EXCEPTED = re.compile(
    r"(.+) (?:is|are) (?:exempt|excluded|an exception)"
    r"|(?:this|that) (?:rule )?does not apply to (.+)"
)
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
    """Whether a sentence is plain enough to be split at every "and" and "or"."""
    words = split_prose(text)
    joints = len(cuts(words))
    room = joints < 2 or len(words) <= _FINE_WORDS // 2 or len(between_clauses(words)) + 1 >= joints
    return (
        not read_item(text).items
        and len(words) <= _FINE_WORDS
        and room
        and not set(text) & set("();\u2014")
        and " - " not in text
    )


def _may_be_rule(text: str) -> bool:
    words = split_prose(text)
    conditional = any(
        link_at(words, at) or phrase_at(words, at, DUTIES) for at in range(len(words))
    )
    ruling = set(words) & (MODALS | NEGATORS)
    stated = verbs.is_clause(words) and not text.endswith("?")
    return bool(
        read_item(text).items
        or (
            stated
            and (conditional or ruling or any(map(str.isdigit, text)) or subjects.opening(words))
        )
    )


def _lines(text: str, translated: Sentence | None, outcomes: list[str]) -> list[Line]:
    words = split_prose(text)
    if defined := _definition(words):
        return [Line("Rule", write(defined))]
    if text.count("|") > 2 or (
        leans_on(words, ("if",)) and not (_excepted(words) and outcomes) and words[0] != "then"
    ):
        return [Line("Untranslated", "it is a table" if "|" in text else LEANS_ON_LAST)]
    if not (_may_be_rule(text) or _excepted(words)):
        return [Line("Not a rule", "")]
    if (excepted := _excepted(words)) and outcomes:
        return [Line("Exception", write(If(excepted, denial(Clause(outcomes[-1])))))]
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


def _definition(words: Words) -> Statement | None:
    """Read '"Senior" means a person who is 65 or older'."""
    at = find(words[:5], ("means",), 1)
    term = tuple(word.strip('"').lower() for word in words[:at] if word not in ("a", "an", "the"))
    if not (
        at
        and term
        and words[at + 1 : at + 2]
        and words[at + 1] in ("a", "an", "any", "anyone", "someone")
    ):
        return None
    phrase = (
        ("a", *words[at + 2 :])
        if words[at + 1] == "any"
        else ("someone", *words[at + 2 :])
        if words[at + 1] == "anyone"
        else words[at + 1 :]
    )
    found = described(("X",), phrase, Scope(words))
    return If(found[0][0], Clause(join(("X", "is", *verbs.one_of(term))))) if found else None


def _excepted(words: Words) -> Statement | None:
    """Whom "Interns are exempt" and "This does not apply to interns" take out of the last rule."""
    found = _EXCEPTED.fullmatch(join(words).removeprefix("however, "))
    phrase = split(found[1] or found[2]) if found else ()
    phrase = (phrase[0].lower(), *phrase[1:]) if phrase and found and found[1] else phrase
    return (
        next((kind for kind, _ in described(("X",), phrase, Scope(words))), None)
        if phrase
        else None
    )


def _from_coarse(coarse: Coarse) -> _Draft:
    if not coarse.outcome:
        return _Draft(coarse.link, None, coarse.condition, note=coarse.note)
    general = next(subjects.quantified(coarse.outcome, Scope(coarse.outcome)), None)
    if not (
        general
        and general.clause
        and general.force in ("every", "any", "bare", "a")
        and not general.exception
    ):
        return _Draft(coarse.link, as_clause(coarse.outcome), coarse.condition, note=coarse.note)

    def about_it(clause: Statement) -> Statement:
        assert isinstance(clause, Clause)
        words = split(clause.text)
        same = general.scope.referent(words, 0)
        return Clause(join((same[0], *words[same[1] :]))) if same else clause

    outcome = as_clause(("it", *general.clause[1:]))
    kind = (general.kind,) if general.kind else ()
    return _Draft(coarse.link, outcome, rewrite(coarse.condition, about_it), kind, coarse.note)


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
        # What holds without any condition is nothing that a later sentence refers back to.
        known = outcomes if found.condition else outcomes.copy()
        outcome, negative = _known_outcome(as_clause(split(outcome.text)), known)
    condition = found.condition and rewrite(found.condition, _about_the_case)
    opening = "".join(f"IF {_part(part)} THEN " for part in found.scope)
    if found.link == "only if" and condition and isinstance(outcome, Clause) and not negative:
        return Line("Requirement", f"{opening}{outcome.text} ONLY IF {_part(condition)}")
    if found.link == "unless" and condition:
        return Line("Rule", opening + write(unless(outcome, condition)))
    if found.link in ("exactly when", "only if") and condition:
        return Line("Rule", opening + write(Iff(outcome, condition)))
    condition = all_of(*found.scope, condition) if condition else None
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
