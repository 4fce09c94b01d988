"""The ``.rules`` file: blocks of ``Label: text`` lines, read and written without loss."""

import difflib
import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from plainlogic.errors import InputError
from plainlogic.reasoning.english.words import normalise

VERSION = 1
RULE_LABELS = ("Rule", "Exception", "Requirement")
# Each kind of block, and the labels of the lines that may follow its first.
_LAYOUT = {
    "Rounding": (),
    "Section": (),
    "Sentence": (*RULE_LABELS, "Not a rule", "Untranslated", "Note", "Reviewed"),
    "Outcome": ("Ways",),
    "Fact": ("Column", "Unit", "Cases", "Amounts", "Values"),
    "Example": ("Given", "Today", "Expect"),
    "Reading": ("Facts",),
}
_LABELS = {label.lower(): label for kind, more in _LAYOUT.items() for label in (kind, *more)}
ONLY_WAYS, OTHER_WAYS = "only those listed", "there may be others"
ALL_LISTED, ADD_UP, ONLY_ONE = "list them all", "add up", "only one"
_FIXED = {
    "Ways": (ONLY_WAYS, OTHER_WAYS),
    "Cases": (ALL_LISTED,),
    "Amounts": (ADD_UP,),
    "Values": (ONLY_ONE,),
}


@dataclass(frozen=True)
class Line:
    """One labelled line, with the comments above it and the place where its text starts."""

    label: str
    text: str
    comments: tuple[str, ...] = field(default=(), compare=False)
    number: int = field(default=0, compare=False)
    column: int = field(default=1, compare=False)

    def error(self, message: str, offset: int = 0) -> InputError:
        return InputError(f"line {self.number}, column {self.column + offset}: {message}")


@dataclass(frozen=True)
class Entry:
    head: Line
    lines: tuple[Line, ...] = ()

    def all(self, *labels: str) -> list[Line]:
        return [line for line in self.lines if line.label in labels]

    def get(self, label: str) -> str:
        return next((line.text for line in self.all(label)), "")

    def stamp(self) -> str:
        """Changes whenever the sentence or its logic does."""
        return _digest([self.head, *self.all(*RULE_LABELS, "Not a rule", "Untranslated")])[:8]

    @property
    def reviewed(self) -> bool:
        return self.get("Reviewed") == self.stamp()

    def marked_reviewed(self) -> "Entry":
        kept = (line for line in self.lines if line.label != "Reviewed")
        return replace(self, lines=(*kept, Line("Reviewed", self.stamp())))

    def written(self) -> Iterator[str]:
        for line in (self.head, *self.lines):
            indent = "" if line is self.head else "  "
            yield from (indent + comment for comment in line.comments)
            yield f"{indent}{line.label}: {line.text}".rstrip()


@dataclass(frozen=True)
class Document:
    entries: tuple[Entry, ...]
    closing_comments: tuple[str, ...] = ()

    def of(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.head.label == kind]

    def hash(self) -> str:
        """Of everything that can bear on a verdict, so not of comments, marks or examples."""
        kept = (e for e in self.entries if e.head.label != "Example")
        return _digest(
            [
                line
                for e in kept
                for line in (e.head, *e.lines)
                if line.label not in ("Reviewed", "Note")
            ]
        )

    def written(self) -> str:
        parts = [f"plainlogic rules {VERSION}", *("\n".join(e.written()) for e in self.entries)]
        return "\n\n".join(filter(None, [*parts, "\n".join(self.closing_comments)])) + "\n"


def _digest(lines: list[Line]) -> str:
    return hashlib.sha256(
        "\n".join(f"{line.label}: {line.text}" for line in lines).encode()
    ).hexdigest()


def require_reviewed(document: Document) -> None:
    if waiting := [entry.head for entry in document.of("Sentence") if not entry.reviewed]:
        raise InputError(
            f"Strict answers need every sentence reviewed, and {len(waiting)} are not. "
            f'The first is: "{waiting[0].text}"'
        )


def is_document(text: str) -> bool:
    return text.lstrip("\ufeff \r\n").lower().startswith("plainlogic rules")


def read_document(text: str) -> Document:
    numbered = [
        (n, line) for n, line in enumerate(text.lstrip("\ufeff").splitlines(), 1) if line.strip()
    ]
    first = numbered[0][1].lower().split() if numbered else []
    if first[:2] != ["plainlogic", "rules"]:
        raise InputError(
            f'line 1, column 1: Expected "plainlogic rules {VERSION}", as compile writes.'
        )
    if first[2:] != [str(VERSION)]:
        raise InputError(
            f"line 1, column 18: This release reads version {VERSION} only. Upgrade plainlogic."
        )
    lines, comments = _lines(numbered[1:])
    entries: list[Entry] = []
    for line in map(_checked, lines):
        if line.label in _LAYOUT:
            entries.append(Entry(line))
        elif entries and line.label in _LAYOUT[entries[-1].head.label]:
            entries[-1] = replace(entries[-1], lines=(*entries[-1].lines, line))
        else:
            home = next(kind for kind, labels in _LAYOUT.items() if line.label in labels)
            raise line.error(
                f'Put "{line.label}:" under a line that starts with "{home}:".', 1 - line.column
            )
    return Document(tuple(entries), comments)


def _lines(numbered: list[tuple[int, str]]) -> tuple[list[Line], tuple[str, ...]]:
    lines: list[Line] = []
    comments: tuple[str, ...] = ()
    for number, raw in numbered:
        found = re.match(r"\s*([A-Za-z][A-Za-z ]{1,14}?)\s*:\s*", raw)
        if raw.lstrip().startswith("#"):
            comments += (raw.strip(),)
        elif found and (label := _LABELS.get(found[1].lower())):
            lines.append(
                Line(label, normalise(raw[found.end() :]), comments, number, found.end() + 1)
            )
            comments = ()
        elif (
            lines
            and raw.startswith("    ")
            and not (found and suggestion(found[1], _LABELS.values()))
        ):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {normalise(raw)}")
        else:
            hint = suggestion(found[1] if found else raw.split()[0], _LABELS.values())
            hint = hint or " Indent by four spaces to continue a line, or start a comment with #."
            column = len(raw) - len(raw.lstrip()) + 1
            raise InputError(
                f'line {number}, column {column}: Expected a label such as "Rule:".{hint}'
            )
    return lines, comments


def _checked(line: Line) -> Line:
    allowed = _FIXED.get(line.label)
    if allowed and line.text.lower().rstrip(".") not in allowed:
        raise line.error("Expected " + " or ".join(f'"{text}"' for text in allowed) + ".")
    if not line.text and line.label not in (
        "Not a rule",
        "Untranslated",
        "Reviewed",
        "Note",
        "Unit",
    ):
        raise line.error(f'Write something after "{line.label}:".')
    return replace(line, text=line.text.lower().rstrip(".")) if allowed else line


def suggestion(wrong: str, known: Iterable[str]) -> str:
    spellings = {text.lower(): text for text in known}
    close = difflib.get_close_matches(wrong.lower(), spellings, 1, 0.7)
    return f' Did you mean "{spellings[close[0]]}"?' if close else ""
