"""Putting a question and a case in prose into a rulebook's own terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from plainlogic.logic import english
from plainlogic.logic.statements import Clause, Statement, atoms, clauses, negated, rewrite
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
from plainlogic.reasoning.rulebooks.grounding import SOMEONE_ELSE, common_kinds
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
        return bool(one and other) and all(
            a == b or not isinstance(a, str)
            for a, b in zip(one[0].terms, other[0].terms, strict=False)
        )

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

    def read_plain_facts(self) -> None:
        """Take the sentences that have one reading, and answers to questions about conditions."""
        outcomes = self.policy.behind(self.outcomes or self.policy.outcomes)
        conditions = [condition for outcome in outcomes for condition in outcome.conditions()]
        setting = " ".join(
            entry.head.text
            for entry in self.policy.document.entries
            if entry.head.label in ("Section", "Sentence")
        )
        for sentence, job in zip(self.asked.premises, jobs(self.asked), strict=False):
            answered = ANSWERED.fullmatch(sentence.text)
            if part := answered and next(
                matching.parts_asked(answered[1], conditions, setting), None
            ):
                said = self.about_subject(part if answered[2].lower() == "yes" else negated(part))
                self.facts.append(
                    Sentence(
                        sentence.text,
                        write(said),
                        "user"
                        if matching.gist(answered[1]) - matching.gist(self.subject)
                        <= matching.gist(write(part))
                        else "read",
                    )
                )
            elif (
                job
                and len(logics := [logic for found in job.options.values() for logic in found]) == 1
            ):
                self.facts.append(replace(sentence, logic=logics[0]))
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
                dimension = amount_dimension(fact)
                yield Query(
                    self.prose,
                    f"{english.question(atom)} How much?",
                    write(self.about_subject(Clause(fact.text))),
                    dimension,
                )
            elif not atom.meaning:
                yield Query(self.prose, english.question(atom), english.phrase(atom))


def amount_dimension(fact: Fact) -> str:
    return next(
        (q.dimension for q in quantities(split(fact.filled())) if q.value == 2 or q.dimension), ""
    )


def _agreeing(clause: Statement) -> Statement:
    """After "I" takes the place of X."""
    assert isinstance(clause, Clause)
    words = split(clause.text)
    if words[0] != "I" or len(words) < 2:
        return clause
    at = verbs.skip_adverbs(words, 1)
    if words[1] == "'s":
        return Clause(join(("my", *words[2:])))
    verb = words[at] if at < len(words) else ""
    changed = {"is": "am", "has": "have", "does": "do"}.get(verb) or (
        lexicon.base_verb(verb) if verbs.is_singular(verb) and verb != "was" else verb
    )
    return Clause(join((*words[:at], changed, *words[at + 1 :])))
