"""The readings of what is said about one subject."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from plainlogic.logic.statements import (
    And,
    Clause,
    Every,
    If,
    Not,
    Some,
    Statement,
    Variable,
    all_of,
    any_of,
)
from plainlogic.logic.syntax import VARIABLES
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.lists import split_list
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    BE,
    COORDINATORS,
    DETERMINERS,
    EVERYONE,
    INDEFINITE,
    LIGHT_NOUNS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    RELATIVES,
    SOMEONE,
    Words,
    content_end,
    find,
    is_capitalised,
    is_content,
    join,
    split,
    word_set,
)
from plainlogic.reasoning.translation.coordination import (
    COLLECTIVE,
    MARKERS,
    Join,
    cuts,
    spelled_out,
)
from plainlogic.reasoning.translation.scope import Scope

Reading: TypeAlias = tuple[Statement, Scope]

MOST_READINGS = 48
_PLACING = word_set("in at from on over under above below near outside inside aged")
_RELATIONAL = word_set("good bad eligible available responsible open similar close able fit")
_TIME_NOUNS = word_set("day morning evening night week month year time hour weekend summer winter")


def predicate(subject: Words, words: Words, scope: Scope, *, condition: bool) -> list[Reading]:
    """Readings of a subject with a predicate. In a ``condition``, either/or includes both."""
    found: list[Reading] = []
    if not (subject and words):
        return found
    if not _inside_relative(words):
        for parts, join_parts in spelled_out(words, exclusive=not condition):
            found += _joined(subject, parts, join_parts, scope, condition)
    if not found or _may_be_one_thing(words):
        found += _simple(subject, words, scope, condition)
    return found[:MOST_READINGS]


def _inside_relative(words: Words) -> bool:
    """Whether the first "and" or "or" goes on with a description: "is a person who A and B"."""
    at = cuts(words)
    relative = find(words[: at[0]], RELATIVES) if at else None
    if (
        relative is None
        or find(words[:relative], MARKERS) is not None
        or words[relative + 1] in DETERMINERS
    ):
        return False
    return (
        (not any(words[i + 1] in INDEFINITE | SOMEONE for i in at)
        and "a" in words)
        or words[1] in SOMEONE
    )


def _may_be_one_thing(words: Words) -> bool:
    """Whether "and" may join the parts of a name or a pair, as in "salt and pepper"."""
    at = [i for i in cuts(words) if words[i] != ","]
    if any(words[i] != "and" for i in at) or set(words) & set(MARKERS):
        return False
    after_preposition = find(words[: at[0]], PREPOSITIONS) is not None if at else False
    bare = all(
        is_content(words[i + 1])
        and not verbs.starts_with_verb(words[i + 1 : i + 2] * (i + 2 < len(words)))
        for i in at
    )
    return bool(COLLECTIVE & set(words)) or (after_preposition and bare)


def _joined(
    subject: Words, parts: Sequence[Words], join_parts: Join, scope: Scope, condition: bool
) -> list[Reading]:
    chains: list[tuple[tuple[Statement, ...], Scope]] = [((), scope)]
    for part in parts:
        if not verbs.starts_with_verb(part):
            return []
        chains = [
            ((*done, statement), after)
            for done, before in chains
            for statement, after in predicate(subject, part, before, condition=condition)
        ][:MOST_READINGS]
    return [(whole, after) for done, after in chains for whole in join_parts(done)]


def _simple(subject: Words, words: Words, scope: Scope, condition: bool) -> list[Reading]:
    if subject[0] in VARIABLES and len(subject) == 1:
        words = verbs.in_singular(words)
    end = verbs.verb_group_end(words, 0)
    verb, rest = words[:end], words[end:]
    copular = bool(verb) and all(word in BE or word == "not" for word in verb)
    if copular and rest[:1] and rest[0] in INDEFINITE | SOMEONE and _head_end(rest, 1) < len(rest):
        affirmed = tuple(word for word in verb if word != "not")
        parts = described(subject, rest, scope, be=affirmed)
        if parts:
            return [(Not(part) if "not" in verb else part, after) for part, after in parts]
    if (at := find(words, ("who", "which"), end + 1)) and words[at - 1] == ",":
        name = _name_before(words, at - 1)
        if name and verbs.starts_with_verb(words[at + 1 :]):
            return [
                (all_of(main, aside), after)
                for main, between in _simple(subject, words[: at - 1], scope, condition)
                for aside, after in predicate(name, words[at + 1 :], between, condition=condition)
            ]
    return list(islice(_objects(subject, words, end, scope, condition), MOST_READINGS))


def _name_before(words: Words, end: int) -> Words:
    start = end
    while start and is_capitalised(words[start - 1]):
        start -= 1
    return words[start:end]


def _objects(
    subject: Words, words: Words, start: int, scope: Scope, condition: bool
) -> Iterator[Reading]:
    """Put variables and names in place of the pronouns and quantifiers after the verb."""

    def with_term(at: int, end: int, term: Words, then: Scope) -> Iterator[Reading]:
        changed = (*words[:at], *term, *words[end:])
        return _objects(subject, changed, at + len(term), then, condition)

    denied = "not" in words[:start] or "never" in words[:start]
    for at in range(start, len(words)):
        word, end = words[at], content_end(words, at + 1)
        noun = words[at + 1 : end]
        if referent := scope.referent(words, at):
            yield from with_term(at, referent[1], (referent[0],), scope)
            return
        if word in OBJECT_PRONOUNS and not (word == "her" and noun):
            meanings = [name for name in scope.meanings(word) if name != subject]
            for name in meanings:
                yield from with_term(at, at + 1, name, scope)
            if meanings:
                return
        if scope.is_full or denied or words[at - 1] in BE:
            continue
        ends_there = end == len(words) or words[end] not in PREPOSITIONS | RELATIVES
        every = (
            word in ("every", "all", "each") and noun and lexicon.stem(noun[-1]) not in _TIME_NOUNS
        )
        if word in EVERYONE or (every and ends_there and "other" not in noun):
            variable, inner = scope.bind()
            for said, _ in with_term(at, end if every else at + 1, (variable.name,), inner):
                kind = clause((variable.name, "is", *verbs.one_of(noun))) if every else None
                yield Every(variable, If(kind, said) if kind else said), scope
            return
        told = find(words, ("who", "that"), at) == end and verbs.starts_with_verb(words[end + 1 :])
        if told and word in INDEFINITE | SOMEONE and (condition or subject[0] not in VARIABLES):
            variable, inner = scope.bind()
            for kind, _ in described((variable.name,), words[at:], inner):
                yield (
                    some(variable, all_of(kind, clause((*subject, *words[:at], variable.name)))),
                    scope,
                )
            return
        if condition and word in INDEFINITE and noun and scope.is_repeated(noun[-1]):
            variable, inner = scope.bind(noun[-1])
            for said, after in with_term(at, end, (variable.name,), inner):
                yield all_of(said, clause((variable.name, "is", word, *noun))), after
            return
    yield clause((*subject, *words)), _with_objects(scope, words)


def _with_objects(scope: Scope, words: Words) -> Scope:
    names = (
        _name_before(words, at + 1)
        for at, word in enumerate(words)
        if is_capitalised(word) and not (at + 1 < len(words) and is_content(words[at + 1]))
    )
    direct = [
        n
        for n in names
        if words[words.index(n[0]) - 1] not in PREPOSITIONS | BE | DETERMINERS
        and n[0] not in VARIABLES
    ]
    return replace(
        scope, mentioned=tuple(dict.fromkeys((*scope.mentioned[:1], *direct, *scope.mentioned)))
    )


def clause(words: Words) -> Clause:
    return Clause(join(words))


def some(variable: Variable, body: Statement) -> Statement:
    """SOME is written before a clause that starts with its variable."""
    first = body.parts[0] if isinstance(body, And) else body
    if not (isinstance(first, Clause) and split(first.text)[0] == variable.name):
        body = all_of(clause((variable.name, "is", "a", "thing")), body)
    return Some(variable, body)


def denial(statement: Statement) -> Statement:
    """The opposite of a statement, as a plain clause where there is one."""
    if isinstance(statement, Clause):
        words = split(statement.text)
        start = verbs.predicate_start(words)
        if start and not {"must", "should", "might", "no", "never"} & set(words):
            return clause((*words[:start], *verbs.deny(words[start:])))
    return statement.part if isinstance(statement, Not) else Not(statement)


def _head_end(words: Words, start: int) -> int:
    """Where a noun phrase's own words end, and what narrows it down begins."""
    for at in range(start, len(words) - 1):
        word = words[at]
        if word in RELATIVES or (word in _PLACING | {"with", "without"} and at > start):
            return at
        if word in PREPOSITIONS:
            return at if at == start else find(words, RELATIVES, at) or len(words)
        if (at == start or words[at - 1] == "," or lexicon.can_be_noun(words[at - 1])) and _narrows(
            words, at, start
        ):
            return at
    return len(words)


def _narrows(words: Words, at: int, start: int) -> bool:
    """Whether a word begins a phrase such as "made in Japan" or "good at chess"."""
    verb = min(verbs.skip_adverbs(words, at), len(words) - 2)
    word, following = words[verb], words[verb + 1]
    forms = lexicon.verb_forms(word) if lexicon.is_known(word) else frozenset()
    participle = bool(forms & {"VBN", "VBG"}) and "VB" not in forms
    continues = following in (PREPOSITIONS - {"of"}) | DETERMINERS
    if at > start and lexicon.is_plural(words[at - 1]) and words[at - 1].islower():
        return participle or (
            continues and lexicon.can_be_adjective(word) and not lexicon.is_plural(word)
        )
    if participle and at > start:
        continues |= is_capitalised(following) or following[0].isdigit()
    if at > start and continues and word in _RELATIONAL:
        return True
    if at == start and start > 0:
        return False
    return word.islower() and (
        following == "than"
        or (
            continues
            and (participle or lexicon.can_be_adjective(word))
            and not lexicon.can_be_noun(word)
        )
        or (participle and (following in DETERMINERS or (continues and at == 0)))
    )


def described(subject: Words, phrase: Words, scope: Scope, be: Words = ("is",)) -> list[Reading]:
    """That a subject fits a noun phrase, such as "young people who live in Wales"."""
    phrase = phrase[1:] if phrase[0] in ("those", "of") and len(phrase) > 1 else phrase
    article = int(phrase[0] in INDEFINITE | SOMEONE)
    end = _head_end(phrase, article)
    head, tail = phrase[article:end], phrase[end:]
    head = head[:-1] if head[-1:] == (",",) else head
    kinds = _kinds(
        subject,
        head,
        be,
        counted=phrase[0] in INDEFINITE
        or scope.sentence[0] in ("every", "each", "any", "no", "some"),
        alone=not tail,
    )
    if not tail:
        return [(all_of(*kinds), scope)] if kinds else []
    tail = tail[:-1] if tail[-1] == "," else tail
    who, said = subject, (*be, *tail)
    if tail[0] == "whose" and (start := verbs.predicate_start(("the", *tail[1:]))):
        who, said = (*subject, "'s", *tail[1:start]), tail[start:]
    elif tail[0] in RELATIVES:
        said = tail[1:]
        if not said:
            return []
        if (
            not verbs.starts_with_verb(said[said[0] == "once" :])
            or (verbs.is_clause(said)
            and said[0] in DETERMINERS)
        ):
            start = verbs.predicate_start(said)
            if start is None:
                return []
            # "a book that Ann wrote"
            who, said = said[:start], (*said[start:], *subject)
    elif tail[0] in ("with", "without"):
        said = ("has", *tail[1:]) if tail[0] == "with" else ("does", "not", "have", *tail[1:])
    return [
        (all_of(*kinds, detail), after)
        for detail, after in predicate(who, said, scope, condition=True)
    ]


def _kinds(
    subject: Words, head: Words, be: Words, *, counted: bool, alone: bool
) -> list[Statement]:
    if not head or head == ("those",):
        return []
    if head[-1] in LIGHT_NOUNS and (len(head) > 1 or not alone):
        if "or" in head:
            return [
                any_of(
                    *(clause((*subject, *be, *part)) for part in split_list(head[:-1], (",", "or")))
                )
            ]
        return [clause((*subject, *be, *part)) for part in split_list(head[:-1])]
    alternatives = split_list(head, (",", *COORDINATORS))
    several = (
        len(alternatives) > 1
        and all(
            lexicon.can_be_noun(p[-1]) and lexicon.is_plural(p[-1]) == lexicon.is_plural(head[-1])
            for p in alternatives
        )
        and (lexicon.is_plural(head[-1]) or "or" in head)
    )
    kinds = []
    for part in alternatives if several else [head]:
        noun = min(find(part, PREPOSITIONS, 1) or len(part), len(part))
        one = counted or lexicon.is_plural(part[noun - 1]) or not lexicon.is_known(part[noun - 1])
        part = part[1:] if part[0] in INDEFINITE and len(part) > 1 else part
        noun = min(noun, len(part))
        words = (
            (*verbs.one_of(part[:noun]), *part[noun:]) if one and not quantities(part[:1]) else part
        )
        kinds.append(clause((*subject, *be, *words)))
    return [any_of(*kinds)]
