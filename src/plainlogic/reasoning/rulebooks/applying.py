"""Putting a question and a case in prose into a rulebook's own terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from plainlogic.logic import english
from plainlogic.logic.statements import Clause, Statement, all_of, atoms, clauses, rewrite
from plainlogic.logic.syntax import VARIABLES, parse, variables_in, write
from plainlogic.reasoning.english import lexicon, verbs
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import DEFINITE, is_capitalised, join, split
from plainlogic.reasoning.meaning.comparators import comparator_before
from plainlogic.reasoning.meaning.theory import read_together
from plainlogic.reasoning.meaning.vocabulary import Vocabulary
from plainlogic.reasoning.premises import Problem, Sentence
from plainlogic.reasoning.readings.building import denial
from plainlogic.reasoning.rulebooks import matching
from plainlogic.reasoning.rulebooks.amounts import Value, as_value, value_key, window
from plainlogic.reasoning.rulebooks.facts import Fact, identity
from plainlogic.reasoning.rulebooks.grounding import CASE_NOUNS, SOMEONE_ELSE, THINGS, common_kinds
from plainlogic.reasoning.rulebooks.judging import Query
from plainlogic.reasoning.rulebooks.policy import Outcome, Policy
from plainlogic.reasoning.rulebooks.provisions import literal, renamed
from plainlogic.reasoning.translation.passage import ANSWERED, jobs, whole


@dataclass
class Application:
    """One question under one policy, as its facts are gathered.

    Attributes
    ----------
    asked : the question, with the case's sentences as its premises.
    subject : the individual that the policy's X stands for.
    outcomes : those that the question is about.
    facts : the premises found in the case so far.
    """

    policy: Policy
    asked: Problem
    today: date
    subject: str = "I"
    outcomes: list[Outcome] = field(default_factory=list)
    facts: list[Sentence] = field(default_factory=list)
    names: list[str] = field(default_factory=list)

    def problem(self) -> Problem:
        rules = self.policy.premises(self.names or [self.subject, SOMEONE_ELSE])
        if (
            not self.names
            and self.outcomes
            and len(self.asked.claims) == 1
            and self.policy.is_about_one
        ):
            rules = [
                replace(r, logic=write(self.about_subject(parse(r.logic)))) if r.logic else r
                for r in rules
            ]
        decided = tuple(outcome.text for outcome in self.policy.outcomes if outcome.closed)
        return replace(self.asked, premises=(*rules, *self.facts), outcomes=decided)

    @property
    def prose(self) -> tuple[str, ...]:
        return tuple(
            s.text
            for s in self.asked.premises
            if not ANSWERED.fullmatch(s.text) and not s.text.endswith("?")
        )

    def about_subject(self, statement: Statement) -> Statement:
        changed = renamed(statement, dict.fromkeys(VARIABLES, self.subject))
        return rewrite(changed, _agreeing) if self.subject == "I" else changed

    def read_question(self) -> None:
        """Find the outcomes that the question asks for, in the policy's words or nearly so."""
        prepared = jobs(self.asked)[len(self.asked.premises) :]
        claims = []
        for claim, job in zip(self.asked.claims, prepared, strict=True):
            options = [logic for found in (job.options.values() if job else ()) for logic in found]
            exact = next((logic for logic in options if self._outcomes_in(logic)), None)
            self._find_subject(exact or next(iter(options), ""))
            self.outcomes += self._outcomes_in(exact) if exact else []
            claims.append(
                replace(
                    claim,
                    logic=exact
                    or self._nearest(claim.text, options)
                    or next(iter(options), write(whole(claim.text))),
                )
            )
        self.asked = replace(self.asked, claims=tuple(claims))
        kinds = common_kinds(self.policy, self.outcomes)
        self.facts += [
            Sentence(
                "The case is of the kind that the policy is about.",
                write(self.about_subject(k)),
                "rule",
            )
            for k in kinds
        ]

    def _outcomes_in(self, logic: str) -> list[Outcome]:
        return [
            outcome
            for clause in clauses(parse(logic))
            for outcome in self.policy.deciding(clause)
            if self._fits(clause, outcome)
        ]

    def _fits(self, clause: Clause, outcome: Outcome) -> bool:
        vocabulary = Vocabulary(split(text) for text in (outcome.text, clause.text))
        one, other = (literal(Clause(text), vocabulary) for text in (outcome.text, clause.text))
        pairs = zip(one[0].terms, other[0].terms, strict=False) if one and other else [("", "?")]
        return all(ours == theirs or not isinstance(ours, str) for ours, theirs in pairs)

    def _find_subject(self, logic: str) -> None:
        words = split(clauses(parse(logic))[-1].text) if logic else ()
        name = words[: verbs.predicate_start(words) or 0]
        spoken_of = {word.lower() for s in self.asked.premises for word in split(s.text)}
        if (
            name
            and name[0] not in (*VARIABLES, "there")
            and (
                is_capitalised(name[0])
                or name[-1][0].isdigit()
                or (
                    name[0] in DEFINITE
                    and len(name) < 4
                    and (name[-1] in spoken_of or "i" not in spoken_of)
                )
            )
        ):
            self.subject = join(name)

    def _nearest(self, question: str, options: list[str]) -> str | None:
        inputs = {
            identity(clause.text, self.policy)[:-1]
            for clause in self.policy.inputs(self.policy.outcomes)
        }
        if any(
            identity(c.text, self.policy)[:-1] in inputs
            for logic in options
            for c in clauses(parse(logic))
        ):
            return None
        bare = (
            question
            if self.subject == "I"
            or (not is_capitalised(self.subject) and not self.subject[-1].isdigit())
            else question.replace(self.subject, "it")
        )
        scored = [
            (matching.closeness(bare, o.text, self._setting(o)), len(o.conditions()), at)
            for at, o in enumerate(self.policy.outcomes)
            if o.conditions()
        ]
        score, _, at = max(scored, default=(0, 0, 0))
        if not score:
            return None
        outcome = self.policy.outcomes[at]
        self.outcomes.append(outcome)
        said = self.about_subject(Clause(outcome.text))
        return write(denial(said) if matching.is_reversed(question, outcome.text) else said)

    def _setting(self, outcome: Outcome) -> str:
        headings = (entry.head.text for entry in self.policy.document.of("Section"))
        return " ".join([*headings, *(entry.head.text for _, entry in outcome.provisions)])

    def read_plain_facts(self, *, answers_only: bool = False) -> None:
        """Take the answers to questions about conditions, and the sentences with one reading."""
        outcomes = self.policy.behind(self.outcomes or self.policy.outcomes)
        conditions = [condition for outcome in outcomes for condition in outcome.conditions()]
        conditions += [
            all_of(*p.scope)
            for outcome in outcomes
            for p, _ in outcome.provisions
            if len(p.scope) > 1
        ]
        setting = " ".join(
            e.head.text
            for e in self.policy.document.entries
            if e.head.label in ("Section", "Sentence")
        )
        answered = [found for s in self.asked.premises if (found := ANSWERED.fullmatch(s.text))]
        replies = [(found[1], found[2].lower() == "yes") for found in answered]
        settled = set()
        for found, part in zip(
            answered, matching.answered_parts(replies, conditions, setting), strict=True
        ):
            if part and not answers_only:
                said = self.about_subject(part)
                word_for_word = matching.gist(found[1]) == matching.gist(write(said))
                self.facts.append(
                    Sentence(found[0], write(said), "user" if word_for_word else "read")
                )
                settled.add(found[0])
        for sentence, job in zip(self.asked.premises, jobs(self.asked), strict=False):
            logics = [logic for found in job.options.values() for logic in found] if job else []
            # "It" is the case, whatever else has been mentioned.
            logics = [logic for logic in logics if logic.startswith("it ")] or logics
            wanted = ANSWERED.fullmatch(sentence.text) or not answers_only
            if len(logics) == 1 and wanted and sentence.text not in settled:
                self.facts.append(
                    replace(sentence, logic=write(rewrite(parse(logics[0]), self._in_policy_terms)))
                )
        for clause in self.policy.inputs(outcomes):
            if (span := window(clause.text)) and (
                inside := span.holds(self.lookup, self.today)
            ) is not None:
                said = self.about_subject(clause)
                self.facts.append(
                    Sentence(
                        f"By the case's dates, with today as {self.today}.",
                        write(
                            said if inside != matching.is_negative(clause.text) else denial(said)
                        ),
                    )
                )

    def _in_policy_terms(self, clause: Statement) -> Statement:
        """A policy is about one case, whether the case says "I", "it" or "the item"."""
        assert isinstance(clause, Clause)
        words = split(clause.text)
        start = verbs.predicate_start(words) or 0
        own = join(words[:start])
        if not _is_the_case(own) or quantities(words[start : start + 2]):
            return clause
        said = verbs.in_singular(words[start:])
        kinds = common_kinds(self.policy, self.outcomes)
        about_a_thing = any(kind.text.split()[-1] in THINGS for kind in kinds)
        inputs = {identity(c.text, self.policy) for c in self.policy.inputs(self.outcomes)}
        for subject in ("this", *["X"] * (_is_the_case(self.subject) or about_a_thing)):
            if identity(join((subject, *said)), self.policy) in inputs:
                return self.about_subject(Clause(join((subject, *said))))
        return clause

    def lookup(self, key: frozenset[str]) -> Value | None:
        """The one amount or date that the case states beside the words of a name."""
        found = set()
        for fact in self.facts:
            for clause in (
                clauses(parse(fact.logic)) if fact.logic and not window(fact.logic) else ()
            ):
                words = split(clause.text)
                amounts = [q for q in quantities(words) if q.dimension]
                if (
                    len(amounts) == 1
                    and key
                    and key <= value_key(clause.text)
                    and not comparator_before(words, amounts[0].start)
                    and not matching.is_negative(clause.text)
                ):
                    found.add(as_value(replace(amounts[0], start=0, end=0)))
        return found.pop() if len(found) == 1 else self.today if key == value_key("today") else None

    def queries(self) -> Iterator[Query]:
        """What to ask the model of the case's prose: each condition that is still open."""
        inputs = [c for c in self.policy.inputs(self.outcomes) if len(variables_in(c.text)) < 2]
        about = [self.about_subject(clause) for clause in inputs]
        read = read_together([], about).claims
        known = {
            identity(c.text, self.policy)[:-1]
            for f in self.facts
            if f.logic
            for c in clauses(parse(f.logic))
        }
        listed = {
            identity(fact.filled(), self.policy): fact
            for fact in map(Fact, self.policy.document.of("Fact"))
        }
        for clause, statement in zip(inputs, read, strict=True):
            key = identity(clause.text, self.policy)
            if (
                not self.prose
                or key[:-1] in known
                or not atoms(statement)
                or matching.is_judgement(clause.text)
            ):
                continue
            known.add(key[:-1])
            atom, fact = atoms(statement)[0], listed.get(key)
            if fact and fact.is_amount:
                yield Query(
                    self.prose,
                    f"{english.question(atom)} How much?",
                    write(self.about_subject(Clause(fact.text))),
                    fact.dimension,
                )
            elif not atom.meaning:
                yield Query(self.prose, english.question(atom), english.phrase(atom))


def _is_the_case(subject: str) -> bool:
    words = subject.split()
    return subject in ("I", "we", "it", "this") or (
        len(words) == 2 and words[0] in DEFINITE and words[1] in CASE_NOUNS
    )


def _agreeing(clause: Statement) -> Statement:
    """After "I" takes the place of X."""
    assert isinstance(clause, Clause)
    words = split(clause.text)
    if words[0] != "I" or len(words) < 2:
        return clause
    words = tuple("my" if word == "their" else word for word in words)
    at = verbs.skip_adverbs(words, 1)
    if words[1] == "'s":
        return Clause(join(("my", *words[2:])))
    verb = words[at] if at < len(words) else ""
    changed = {"is": "am", "has": "have", "does": "do"}.get(verb) or (
        lexicon.base_verb(verb) if verbs.is_singular(verb) and verb != "was" else verb
    )
    return Clause(join((*words[:at], changed, *words[at + 1 :])))
