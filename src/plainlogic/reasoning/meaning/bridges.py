"""What goes without saying: links between the predicates of a text that its words imply.

A link is added only between predicates that the text uses, and a proof cites it as an assumption.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from plainlogic.logic.statements import (
    Atom,
    Comparison,
    If,
    Iff,
    Not,
    Same,
    Some,
    Statement,
    Variable,
    all_of,
)
from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.verbs import one_of
from plainlogic.reasoning.english.words import (
    HEDGES,
    INDEFINITE,
    LIGHT_NOUNS,
    PREPOSITIONS,
    SOMEONE,
    Words,
    content_end,
    find,
    is_content,
    split,
    word_set,
)
from plainlogic.reasoning.meaning.contrasts import Contrast
from plainlogic.reasoning.meaning.measures import Measures
from plainlogic.reasoning.meaning.measuring import Bounds, gauge_words
from plainlogic.reasoning.meaning.predication import SLOT, Predication, is_a
from plainlogic.reasoning.meaning.vocabulary import Vocabulary, apposition

# Not one of the variables that a statement can contain.
_OTHER = Variable("W")
_SETTINGS = word_set("in at on during near since")
# A fake gun is no gun.
_CANCELLING = HEDGES | word_set("""
    fake false former ex alleged toy counterfeit imaginary fictional artificial imitation would-be
    potential possible prospective future suspected supposed retired aspiring model stuffed virtual
    vice deputy assistant non half almost nearly partly partially hardly barely allegedly
    trainee apprentice expired revoked suspended invalid cancelled forged sea prairie guinea
""")
_LOCATED = {f"_ {verb} in _" for verb in ("be", "be born", "live", "reside", "work", "die", "stay")}
_TIMES_AND_PLACES = word_set("night morning evening weekend summer winter home school work noon")
_CIRCUMSTANCES = word_set("of 's event case discretion absence circumstance condition request")
# A good singer need not be good, nor a good person who sings a good singer.
_RELATIVE = word_set("good bad great poor heavy top big hard fast slow skilled keen close real")
_OPPOSITE = re.compile(r"(non[ -]?|un|in|im|il|ir|dis)(.{4,})")
_MOST_COUNTED = 12


class Bridges:
    def __init__(
        self,
        clauses: Sequence[Predication],
        atom: Callable[[Predication], Atom],
        measures: Measures,
        vocabulary: Vocabulary,
    ) -> None:
        self.clauses, self.atom, self.measures, self.vocabulary = (
            clauses,
            atom,
            measures,
            vocabulary,
        )
        self.used = {clause.key for clause in clauses}
        self.heads = {
            is_a(_OTHER, c.rest[-1:]).key
            for c in clauses
            if c.main == "be" and c.rest[:1] in (("a",), ("an",))
        }

    def __iter__(self) -> Iterator[tuple[str, Statement]]:
        yield from self._kinds_of_names()
        for link in self.measures.sums():
            yield "A total is the sum of its parts.", link
        for clause in self.clauses:
            reading = self.measures.readings.get(clause)
            if isinstance(reading, Contrast):
                if not reading.whole and (plain := self.measures.compare(reading)):
                    yield "A stated gap implies its direction.", If(self.atom(clause), plain)
                continue
            yield from self._less_detail(clause)
            if isinstance(reading, Bounds):
                yield from self._counting(clause, reading)
            elif clause.verb:
                yield from self._adjectives(clause)
                yield from self._instances(clause)
                yield from self._duty(clause)
                yield from self._opposites(clause)
                yield from self._identity(clause)
                yield from self._containment(clause)

    def _kinds_of_names(self) -> Iterator[tuple[str, Statement]]:
        for words in self.vocabulary.phrases:
            name = self.vocabulary.name(words) or ""
            labelled = len(words) == 2 and (words[1][0].isdigit() or len(words[1].strip('"')) == 1)
            kinds: list[Words] = [(words[0].lower(),)] if labelled else []
            if words[0] in ("the", "my", "our", "your", "this") and len(words) > 1:
                head = (apposition(words) or [words[1 : content_end(words, 1)]])[0]
                cancelled = _CANCELLING & set(head)
                kinds = [
                    head[at:]
                    for at in range(len(head))
                    if head[-1].islower() and not (at and cancelled)
                ]
            for kind in kinds:
                if (clause := is_a(name, one_of(kind))).key in self.used | self.heads:
                    yield "A name carries its kind.", self.atom(clause)

    def _less_detail(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        """Whoever works at night works."""
        rest = clause.rest
        if clause.main == "be" and not (rest and "VBN" in lexicon.verb_forms(rest[0])):
            return
        for at, word in enumerate(rest):
            if word in _SETTINGS and rest[at + 1 : at + 2] not in (("least",), ("most",)):
                following = find(rest, PREPOSITIONS - {"of"}, at + 1) or len(rest)
                for end in {following, len(rest)}:
                    vaguer = clause.without(at, end)
                    if vaguer.key in self.used and _is_place_or_time(clause, vaguer, rest[at:end]):
                        yield "Leaving out where or when.", If(self.atom(clause), self.atom(vaguer))

    def _adjectives(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        """A locked file is a file, and is locked."""
        note = "A description implies its parts."
        for start, end in _noun_phrases(clause.rest):
            first = start + (clause.rest[start] in INDEFINITE)
            modifiers = clause.rest[first : end - 1]
            if not modifiers or _CANCELLING & set(modifiers):
                continue
            if first == start and not lexicon.is_plural(clause.rest[end - 1]):
                continue
            shorter = [clause.without(first, first + n + 1) for n in range(len(modifiers))]
            parts = []
            if clause.main == "be" and (start, end) == (0, len(clause.rest)):
                parts = [
                    replace(clause, rest=(word,))
                    for word in modifiers
                    if (lexicon.can_be_adjective(word) or not lexicon.is_known(word))
                    and word not in _RELATIVE
                    and is_a(_OTHER, (word,)).key not in self.heads
                    and not (word.istitle() and clause.rest[-1].endswith("er"))
                ]
            for vaguer in (*shorter, *parts):
                if vaguer.key in self.used:
                    yield note, If(self.atom(clause), self.atom(vaguer))
            if len(parts) == len(modifiers) and all(part.key in self.used for part in parts):
                whole = all_of(*map(self.atom, (*parts, shorter[-1])))
                yield "A description follows from its parts.", If(whole, self.atom(clause))

    def _instances(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        """Whoever owns Daisy, a cow, owns a cow."""
        spans = [
            (i, i + 1)
            for i, word in enumerate(clause.rest)
            if word in SOMEONE | {"anyone", "anything"}
        ]
        for start, end in (*spans, *_noun_phrases(clause.rest)):
            specific = clause.with_term(start, end, _OTHER)
            if specific.key in self.used and (clause.main != "be" or start > 0):
                noun = tuple(w for w in clause.rest[start:end] if is_content(w))
                kind: list[Statement] = (
                    [Not(Same((_OTHER, clause.terms[0])))] if "another" in noun else []
                )
                noun = tuple(word for word in noun if word != "another" and word not in LIGHT_NOUNS)
                kind += [self.atom(is_a(_OTHER, one_of(noun)))] if noun else []
                yield (
                    "One instance is enough.",
                    If(all_of(self.atom(specific), *kind), self.atom(clause)),
                )

    def _counting(self, clause: Predication, reading: Bounds) -> Iterator[tuple[str, Statement]]:
        if not reading.counted:
            return
        start, end = reading.counted
        count = self.measures.measure(reading.gauge, "")
        for other in self.clauses:
            plain = other not in self.measures.readings and len(other.terms) == len(clause.terms)
            if (
                plain
                and other.main == clause.main
                and gauge_words(other, other.complement) == reading.gauge.words
            ):
                theirs = replace(count, terms=other.terms)
                yield (
                    "Having any is having at least one.",
                    Iff(self.atom(other), Comparison(theirs, ">=", Fraction(1))),
                )
        specific = clause.with_term(start, end, _OTHER)
        kind = is_a(_OTHER, one_of(clause.rest[end - 1 : end]))
        if (
            specific.key in self.used
            and kind.key in self.used
            and SLOT not in clause.rest[start:end]
        ):
            instance = all_of(self.atom(specific), self.atom(kind))
            for number in range(1, min(len(self.vocabulary.phrases), _MOST_COUNTED) + 1):
                at_least = Comparison(count, ">=", Fraction(number))
                yield (
                    "Different individuals count separately.",
                    If(Some(_OTHER, instance, number), at_least),
                )

    def _identity(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        """If Ann is the manager, what holds of the manager holds of Ann."""
        if (
            clause.main != "be"
            or clause.marks
            or clause.rest[:1] != ("the",)
            or clause.subject != (SLOT,)
        ):
            return
        name, *others = clause.terms
        filled = iter(others)
        role = self.vocabulary.name(
            tuple(
                w
                for word in clause.rest
                for w in (split(str(next(filled))) if word == SLOT else [word])
            )
        )
        if role and isinstance(name, str) and role != name:
            for other in self.clauses:
                if other != clause and (role in other.terms or name in other.terms):
                    one, two = (
                        self.atom(
                            replace(
                                other,
                                terms=tuple(who if t in (role, name) else t for t in other.terms),
                            )
                        )
                        for who in (name, role)
                    )
                    yield "Two names for one individual.", If(self.atom(clause), Iff(one, two))

    def _containment(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        """Whoever lives in Leeds lives in England, if Leeds is in England."""
        if clause.key != "_ be in _" or not all(isinstance(term, str) for term in clause.terms):
            return
        part, whole = clause.terms
        for other in {c.key: c for c in self.clauses if c.key in _LOCATED}.values():
            inner, outer = (
                self.atom(replace(other, terms=(_OTHER, place))) for place in (part, whole)
            )
            yield "What is in a part is in the whole.", If(all_of(self.atom(clause), inner), outer)

    def _opposites(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        """Nothing is both eligible and ineligible, and a non-member is whoever is no member."""
        if (
            clause.main != "be"
            or not clause.rest
            or not (found := _OPPOSITE.fullmatch(clause.rest[-1]))
        ):
            return
        plain = replace(clause, rest=(*clause.rest[:-1], found[2]))
        alone = set(clause.rest[:-1]) <= INDEFINITE and found[2] not in (
            "flammable",
            "valuable",
            "famous",
            "different",
        )
        if (
            alone
            and plain.key in self.used
            and (found[1] == "non-" or lexicon.can_be_adjective(found[2]))
        ):
            link = Iff if found[1].startswith("non") else If
            yield (
                "A word and its opposite exclude each other.",
                link(self.atom(clause), Not(self.atom(plain))),
            )

    def _duty(self, clause: Predication) -> Iterator[tuple[str, Statement]]:
        if "must" in clause.verb:
            allowed = replace(clause, verb=tuple("can" if w == "must" else w for w in clause.verb))
            if allowed.key in self.used:
                yield "What is required is allowed.", If(self.atom(clause), self.atom(allowed))


def _is_place_or_time(clause: Predication, vaguer: Predication, phrase: Words) -> bool:
    """Unlike "on request" or "in the event of", which are conditions."""
    named = [str(term) for term in clause.terms if term not in vaguer.terms]
    words = {lexicon.stem(word) for word in (*phrase, *split(" ".join(named)))}
    certain = named or quantities(phrase) or words & _TIMES_AND_PLACES
    return bool(certain) and not words & _CIRCUMSTANCES


def _noun_phrases(words: Words) -> Iterator[tuple[int, int]]:
    """The spans of indefinite and bare noun phrases."""
    at = 0
    while at < len(words):
        first = at + (words[at] in INDEFINITE or words[at] in ("any", "some"))
        end = content_end(words, first)
        if end > first and lexicon.can_be_noun(words[end - 1]) and words[at - 1 : at] != ("the",):
            yield at, end
        at = max(end, at + 1)
