"""Finding a clause's verb, and turning a clause into its denial or its question."""

from functools import lru_cache

from plainlogic.logic.syntax import VARIABLES
from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.lexicon import verb_forms
from plainlogic.reasoning.english.words import (
    ANYONE,
    AUXILIARIES,
    BE,
    COORDINATORS,
    DETERMINERS,
    DO,
    EVERYONE,
    FILLERS,
    HAVE,
    HEDGES,
    MODALS,
    NOBODY,
    PREPOSITIONS,
    RELATIVES,
    SOMEONE,
    SUBJECT_PRONOUNS,
    Words,
    content_end,
    find,
    is_capitalised,
    is_content,
)

# Words that are a whole subject by themselves.
_WHOLE_SUBJECTS = (
    SUBJECT_PRONOUNS | SOMEONE | ANYONE | EVERYONE | NOBODY | {"I", "we", "you", "there"}
)
_PLURAL_PRONOUNS = {"they", "I", "we", "you", "those", "these", "all", "some", "none"}
_SINGULAR_FORMS = {"are": "is", "am": "is", "were": "was", "have": "has", "do": "does"}
_PRE_VERBAL = FILLERS | (HEDGES - {"might", "reasonable", "likely", "unlikely"}) | {"never"}
_SUBORDINATORS = {"if", "unless", "when", "because", "before", "after", "than", "where", "what"}
_FLOATING = {"all", "both", "each", "either", "neither", "only"}


def is_pre_verbal(word: str) -> bool:
    return word in _PRE_VERBAL or (word.endswith("ly") and lexicon.is_adverb(word))


def skip_adverbs(words: Words, at: int) -> int:
    while at < len(words) and (is_pre_verbal(words[at]) or words[at] in _FLOATING):
        at += 1
    return at


def can_be_finite(word: str) -> bool:
    return word in AUXILIARIES or bool(verb_forms(word) & {"VB", "VBZ", "VBD"})


def starts_with_verb(words: Words) -> bool:
    at = skip_adverbs(words, 0)
    return at < len(words) and can_be_finite(words[at])


def is_clause(words: Words) -> bool:
    return predicate_start(words) is not None


def predicate_start(words: Words) -> int | None:
    """Where the subject most likely ends."""
    starts = predicate_starts(words)
    return starts[0] if starts else None


@lru_cache(maxsize=20_000)
def predicate_starts(words: Words) -> tuple[int, ...]:
    """Where the subject may end, likeliest first."""
    found: list[tuple[float, int]] = []
    plural = False
    relative: int | None = None
    for at in range(1, len(words)):
        before = words[at - 1]
        plural |= lexicon.is_plural(before) or before in _PLURAL_PRONOUNS or before in COORDINATORS
        verb = skip_adverbs(words, at)
        if before in RELATIVES and at > 1:
            relative = verb_group_end(words, verb) if before != "whose" else at + 2
        if verb == len(words) or not can_be_finite(words[verb]) or at < (relative or 0):
            continue
        if _can_end_subject(words, at - 1) and (score := _score(words, at, verb, plural)):
            found.append((score - at / 100, at))
            if words[verb] in AUXILIARIES and relative is None:
                break
    return tuple(at for _, at in sorted(found, reverse=True))


def _can_end_subject(words: Words, at: int) -> bool:
    word = words[at]
    if word in _WHOLE_SUBJECTS or word in (")", ",", "them", "him", "her", "themselves"):
        return (
            word != "," or words[:at].count(",") % 2 == 1 or find(words[:at], RELATIVES) is not None
        )
    if word in ("over", "under", "above", "below") and words[at - 1] in ("or", "and"):
        return True
    if at == 0 and word in ("this", "that", "these", "those"):
        return True
    return is_content(word) and (not is_pre_verbal(word) or find(words[:at], RELATIVES) is not None)


def _score(words: Words, at: int, verb: int, plural: bool) -> float:
    """How well a word fits as the main verb. Zero rules it out."""
    word, before = words[verb], words[at - 1]
    after = words[verb + 1] if verb + 1 < len(words) else ""
    narrowing = before in SOMEONE | ANYONE | EVERYONE | NOBODY and "VBN" in verb_forms(word)
    if at == 1 and (before in _WHOLE_SUBJECTS or before in VARIABLES):
        return 2.5 if narrowing else 10
    if word in AUXILIARIES:
        return 5
    forms = verb_forms(word)
    if after in AUXILIARIES or (not forms & {"VBZ", "VBD"} and not plural):
        return 0
    known = lexicon.is_known(word)
    if (
        before.islower()
        and is_content(before)
        and not (lexicon.can_be_noun(before) or before == "together" or find(words[:at], RELATIVES))
    ):
        return 0
    score = 3.0 if known else 1.0
    score += not lexicon.can_be_noun(word)
    score += 1.5 * (
        after in DETERMINERS - {"that"} or after[:1].isdigit() or (after[:1] in "$£€" and after != "")
    )
    score += 0.5 * (is_capitalised(before) or is_capitalised(after or "."))
    # The first word has a capital whether or not it is a name.
    score -= 2 * (
        at == 1
        and lexicon.can_be_adjective(before.lower())
        and lexicon.is_plural(word)
        and can_be_finite(after)
    )
    score -= not after and lexicon.is_plural(word)
    # A noun that agrees with the verb is likelier to be its subject.
    if "VBD" not in forms:
        score += ("VBZ" in forms) != lexicon.is_plural(before)
    if "VBN" in forms and (after in PREPOSITIONS or is_capitalised(after or ".")):
        score -= 1
    # What follows a subordinating word has a verb of its own.
    rest = words[verb + 1 :]
    boundary = find(rest, COORDINATORS | RELATIVES | _SUBORDINATORS)
    auxiliary = find(rest, AUXILIARIES)
    if auxiliary is not None and boundary is not None and boundary < auxiliary:
        score += 3
    elif auxiliary is not None and "VBN" not in forms and after in DETERMINERS:
        score += 1
    return score


def verb_group_end(words: Words, at: int) -> int:
    """The end of the auxiliaries, "not" and main verb that start at a position."""
    at = skip_adverbs(words, at)
    while at < len(words):
        word = words[at]
        at += 1
        if at < len(words) and words[at] == "not" and word in AUXILIARIES:
            at += 1
        following = skip_adverbs(words, at)
        if following == len(words) or not is_helping(word, words[following:]):
            return at
        at = following
    return at


def is_helping(word: str, following: Words) -> bool:
    """Whether a word is an auxiliary of the verb that ``following`` starts with."""
    verb, forms = following[0], verb_forms(following[0])
    if word in MODALS or word in DO:
        return (
            verb in ("be", "have", "do")
            or "VB" in forms
            or (word in MODALS and verb.islower() and is_content(verb))
        )
    if word in HAVE:
        return verb in ("been", "had") or ("VBN" in forms and "VB" not in forms)
    return word in BE and (verb == "being" or ("VBG" in forms and lexicon.is_known(verb)))


def _with_auxiliary(predicate: Words) -> tuple[str, Words]:
    """The auxiliary that a denial or a question needs, and the rest of the predicate."""
    at = skip_adverbs(predicate, 0)
    verb, rest = predicate[at], predicate[at + 1 :]
    following = rest[skip_adverbs(rest, 0) :]
    if verb in BE | MODALS or (
        following and (following[0] == "not" or is_helping(verb, following))
    ):
        return verb, (*predicate[:at], *rest)
    forms = {"has": {"VBZ"}, "does": {"VBZ"}, "had": {"VBD"}, "did": {"VBD"}}.get(
        verb, verb_forms(verb)
    )
    auxiliary = (
        "does" if "VBZ" in forms else "did" if "VBD" in forms and "VB" not in forms else "do"
    )
    return auxiliary, (*predicate[:at], lexicon.base_verb(verb), *rest)


def deny(predicate: Words) -> Words:
    auxiliary, rest = _with_auxiliary(predicate)
    return (auxiliary, *rest[1:]) if rest[:1] == ("not",) else (auxiliary, "not", *rest)


def ask(subject: Words, predicate: Words) -> Words:
    auxiliary, rest = _with_auxiliary(predicate)
    return (auxiliary, *subject, *rest)


def in_singular(predicate: Words) -> Words:
    """A predicate made to agree with one individual: "are cats" becomes "is a cat"."""
    at = skip_adverbs(predicate, 0)
    if at == len(predicate):
        return predicate
    verb, rest = predicate[at], predicate[at + 1 :]
    floating = {"all", "each"} | (set() if "and" in rest else {"both"})
    rest = rest[1:] if rest[:1] and rest[0] in floating and verb in AUXILIARIES else rest
    changed = _SINGULAR_FORMS.get(verb, verb)
    if "VB" in verb_forms(verb):
        changed = lexicon.inflect(verb, "VBZ")
    words = (*(w for w in predicate[:at] if w not in floating), changed, *rest)
    start = verb_group_end(words, 0)
    if verb in ("are", "were") or words[start - 1] == "be":
        end = content_end(words, start)
        plural = next((i for i in range(start, end) if lexicon.is_plural(words[i])), None)
        counted = any(word[0].isdigit() for word in words[start:end])
        if plural is not None and not counted and words[start - 1] in BE | {"not"}:
            return (*words[:start], *one_of(words[start : plural + 1]), *words[plural + 1 :])
    return words


def one_of(noun_phrase: Words) -> Words:
    """ "red apples" becomes "a red apple"."""
    words = (*noun_phrase[:-1], lexicon.singular(noun_phrase[-1]))
    vowel = words[0][0].lower() in "aeiou" and not words[0].lower().startswith(("uni", "use", "eu"))
    return ("an" if vowel else "a", *words)
