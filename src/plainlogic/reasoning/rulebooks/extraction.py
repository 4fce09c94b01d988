"""Facts about several individuals, read from a case's sentences in a rulebook's own vocabulary."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from plainlogic.language.grammar import Grammar, Repeat, choice, sequence
from plainlogic.language.model import LanguageModel, Request
from plainlogic.logic.syntax import VARIABLES, variables_in
from plainlogic.reasoning.english.quantities import quantities
from plainlogic.reasoning.english.words import (
    NEGATORS,
    Words,
    is_capitalised,
    join,
    split_prose,
)
from plainlogic.reasoning.examples import load_prompt
from plainlogic.reasoning.rulebooks.document import Document
from plainlogic.reasoning.rulebooks.facts import AMOUNT, Fact

NO_FACT = "no fact"
_SLOTS = (*VARIABLES, AMOUNT)
_TAKE_OF = (("District",), ("Bank",), ("University",), ("Republic",), ("Isle",), ("Department",))

# A fact of the vocabulary, and what stands for each of its slots.
Record = tuple[Fact, dict[str, str]]


class Extractor:
    def __init__(self, document: Document) -> None:
        self.facts = [fact for fact in map(Fact, document.of("Fact")) if variables_in(fact.text)]
        built_in = load_prompt("extraction")
        own = tuple(
            (entry.head.text, entry.get("Facts") or NO_FACT) for entry in document.of("Reading")
        )
        forms = "; ".join(fact.text for fact in self.facts)
        self.prompt = replace(built_in, instruction=f"{built_in.instruction} {forms}", examples=own)

    def extract(self, sentences: Sequence[str], model: LanguageModel) -> list[list[Record] | str]:
        """For each sentence its facts, or why they could not be read."""
        written = {text: text.rstrip(".") for text in sentences if self._is_verbatim(text)}
        todo = [text for text in dict.fromkeys(sentences) if text not in written and _names(text)]
        replies = model.write(
            [Request(self.prompt, text, self._grammar(text), 150) for text in todo]
        )
        written |= {
            text: reply.text for text, reply in zip(todo, replies, strict=True) if reply.complete
        }
        return [
            self._checked(text, written.get(text, "" if text in todo else NO_FACT))
            for text in sentences
        ]

    def _is_verbatim(self, text: str) -> bool:
        return bool(self._records(text.rstrip("."), text))

    def _grammar(self, text: str) -> Grammar:
        """Facts of the vocabulary over the sentence's own names and amounts. A slot may hold a list."""

        def several(parts: list[str]) -> Grammar:
            return sequence(
                choice(*parts), Repeat(sequence(" and ", choice(*parts)), 0, len(parts) - 1)
            )

        names, amounts = _names(text), _amounts(text)
        forms = [
            sequence(
                *(
                    several(amounts if part == AMOUNT else names) if part in _SLOTS else part
                    for part in _parts(fact)
                )
            )
            for fact in self.facts
            if amounts or not fact.is_amount
        ]
        one = choice(*forms)
        return (
            choice(NO_FACT, sequence(one, Repeat(sequence("; ", one), 0, 7))) if forms else NO_FACT
        )

    def _records(self, written: str, source: str) -> list[Record]:
        fillers = {slot: _amounts(source) if slot == AMOUNT else _names(source) for slot in _SLOTS}
        records: list[Record] = []
        for said in written.split("; "):
            for fact in self.facts:
                slots = [part for part in _parts(fact) if part in _SLOTS]
                pattern = "".join(
                    _listing(fillers[p]) if p in _SLOTS else re.escape(p) for p in _parts(fact)
                )
                if found := re.fullmatch(pattern, said):
                    lists = (group.split(" and ") for group in found.groups())
                    records += [
                        (fact, dict(zip(slots, chosen, strict=True))) for chosen in product(*lists)
                    ]
                    break
            else:
                return []
        return records

    def _checked(self, text: str, written: str) -> list[Record] | str:
        if written == NO_FACT:
            return []
        records = self._records(written, text)
        if not records:
            return "the model did not write facts of the vocabulary"
        if any(len(set(filled.values())) < len(filled) for _, filled in records):
            return "a fact has one name in two places"
        words = split_prose(text)
        if NEGATORS & set(words) and not {"and", "but", ",", ";"} & set(words):
            return []
        # An amount counts twice only if the sentence has it twice.
        kept: list[Record] = []
        for record in records:
            allowed = max(1, text.count(record[1].get(AMOUNT, "\0")))
            kept += [record] if kept.count(record) < allowed else []
        return kept


def _parts(fact: Fact) -> list[str]:
    return [part for part in re.split(rf"\b({'|'.join(_SLOTS)})\b", fact.text) if part]


def _listing(parts: list[str]) -> str:
    one = f"(?:{'|'.join(map(re.escape, parts)) or '(?!)'})"
    return f"({one}(?: and {one})*)"


def _names(text: str) -> list[str]:
    words = split_prose(text)
    measured = {at for found in quantities(words) for at in range(found.start, found.end)}
    runs: list[Words] = [()]
    for at, word in enumerate(words):
        inside = (
            word == "of"
            and runs[-1][-1:] in _TAKE_OF
            and at + 1 < len(words)
            and is_capitalised(words[at + 1])
        )
        if (is_capitalised(word) and at not in measured) or word == "I" or inside:
            runs[-1] += (word,)
        else:
            runs.append(())
    return list(dict.fromkeys(join(run) for run in runs if run))


def _amounts(text: str) -> list[str]:
    words = split_prose(text)
    return list(dict.fromkeys(join(words[found.start : found.end]) for found in quantities(words)))
