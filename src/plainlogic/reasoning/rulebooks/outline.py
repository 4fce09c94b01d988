"""A policy's text as headings and sentences, each sentence with the list that it introduces."""

import re
from dataclasses import dataclass, field

from plainlogic.reasoning.english.sentences import blocks, sentences_of
from plainlogic.reasoning.english.verbs import is_clause
from plainlogic.reasoning.english.words import split_prose

# A sentence with its list is written on one line, with a mark for each depth.
_MARKS = "\u2022\u25e6\u25aa\u2023"
_EXCLUDING = re.compile(r"\b(?:not|exclu\w+|except\w*|ineligible)\b|n't", re.IGNORECASE)
_LEADS_ON = re.compile(
    r"\b(?:if|when|unless|must|need|needs|following|these|includes?|except)\b", re.IGNORECASE
)


@dataclass
class Item:
    text: str
    items: list["Item"] = field(default_factory=list)

    def written(self, depth: int = 0) -> str:
        mark = _MARKS[min(depth, len(_MARKS) - 1)]
        return "".join([self.text, *(f" {mark} {item.written(depth + 1)}" for item in self.items)])


def read_item(text: str, depth: int = 0) -> Item:
    lead, *items = text.split(f" {_MARKS[depth]} ") if depth < len(_MARKS) else [text]
    return Item(lead, [read_item(item, depth + 1) for item in items])


def outline(policy: str) -> list[tuple[bool, str]]:
    """Each heading (True) and each sentence (False), in order."""
    paragraphs: list[tuple[bool, Item]] = []
    open_items: list[tuple[int, Item]] = []
    for block in blocks(policy):
        item = Item(re.sub(f"[{_MARKS}]", "-", block.text))
        while open_items and (block.indent is None or open_items[-1][0] >= block.indent):
            open_items.pop()
        excluding = paragraphs and paragraphs[-1][0] and _EXCLUDING.search(paragraphs[-1][1].text)
        if excluding and block.indent is not None and not open_items:
            # The heading is the lead-in of a list that stands right under it.
            paragraphs.append(
                (False, Item(f"Except for the following, under {paragraphs[-1][1].text}:"))
            )
            open_items.append((-1, paragraphs[-1][1]))
        if open_items:
            open_items[-1][1].items.append(item)
        else:
            paragraphs.append((block.heading, item))
        if not block.heading:
            open_items.append((-1 if block.indent is None else block.indent, item))
    return [
        (heading, text)
        for heading, item in paragraphs
        for text in ([item.text] if heading else _sentences(item))
    ]


def _sentences(item: Item) -> list[str]:
    *earlier, lead = sentences_of(item.text) or [item.text]
    whole = all(
        is_clause(split_prose(inner.text)) and inner.text[0].isupper() for inner in item.items
    )
    unfinished = not lead.endswith((".", "!")) or "following" in lead
    if item.items and unfinished and (_LEADS_ON.search(lead) or not whole):
        return [*earlier, Item(lead, item.items).written()]
    return [*earlier, lead, *(text for inner in item.items for text in _sentences(inner))]
