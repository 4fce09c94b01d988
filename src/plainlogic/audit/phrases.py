"""The phrases that state a value of a model's column, made from its own names and categories."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from plainlogic.audit import names
from plainlogic.circuits.formulas import Formula, join
from plainlogic.circuits.gates import AND
from plainlogic.reasoning.english.numbers import cardinal
from plainlogic.reasoning.english.words import is_content, word_set
from plainlogic.tables.columns import MISSING, Column
from plainlogic.tables.conditions import Condition
from plainlogic.tables.spelling import BLANK

_SIGNS = {
    **dict.fromkeys(("at least", "no less than", "no fewer than", "≥"), ">="),
    **dict.fromkeys(("at most", "no more than", "up to", "≤"), "<="),
    **dict.fromkeys(("more than", "greater than", "over", "above"), ">"),
    **dict.fromkeys(("less than", "fewer than", "under", "below"), "<"),
    **{"older than": "aged >", "younger than": "aged <", "exactly": "=", "==": "="},
}
_DATE = r"\d{4}-\d\d-\d\d"
_DIGITS = r"(?:\d+(?:,\d{3})*(?:\.\d+)?|(?<![^\s$=<>-])\.\d+)"
_TOKEN = re.compile(
    "|".join(rf"\b{words}\b" for words in _SIGNS if words[0].isalpha())
    + rf"|{_DATE}|(?:(?<!\w)-)?{_DIGITS}|[^\W\d_]+|[<>!=]=|(?<!\w)-|-(?!\w)|[^\s_-]",
    re.IGNORECASE,
)
_NUMBER = rf"(?:[$£€] )?(?:{_DATE}|-?[\d.][\d.,]*(?<![.,]))(?: k)? "
_AMOUNT = (
    rf"(?:between (?P<low>{_NUMBER})and (?P<high>{_NUMBER})"
    rf"|(?P<sign>[<>]=? |!?= )?(?P<number>{_NUMBER})(?:or (?P<side>more|less|fewer) )?)"
)
_LINK = r"(?:is |are |of |: )?"
# "Not a married woman" denies neither word by itself, so a denial must end its phrase.
_ENDS = r"(?=[,.;?] |and |be |with |who |$)"
_SEXES = {"female": ("woman", "women"), "male": ("man", "men")}
_YES, _NO = word_set("yes y true t"), word_set("no n false f")
_NEEDS_ITS_COLUMN = _YES | _NO | BLANK | word_set("other others unknown old")


@dataclass(frozen=True)
class Phrase:
    """A pattern over words that each end in a space, and what a match says of the column."""

    pattern: str
    meaning: Callable[[re.Match[str]], Formula]


def tokens(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word in a plain spelling, with where it starts and ends."""
    for found in _TOKEN.finditer(text):
        word = _SIGNS.get(found[0].casefold(), found[0].casefold())
        number = cardinal(word) if word.isalpha() else None
        plain = str(number) if number is not None and number.denominator == 1 else word
        yield from ((part, *found.span()) for part in plain.split())


def spaced(text: str) -> str:
    return "".join(f"{word} " for word, _, _ in tokens(text))


def name_pattern(name: str) -> str:
    """A column's name, in the singular or the plural."""

    def word(text: str) -> str:
        return (
            "(?:per|an?) " if text == "per" else re.escape(text.removesuffix("s") or text) + "s? "
        )

    spellings = {spaced(name), spaced(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))}
    return f"(?:{'|'.join(''.join(map(word, s.split())) or '(?!)' for s in sorted(spellings))})"


def phrases(column: Column, place: int) -> list[Phrase]:
    name, is_category = name_pattern(column.name), column.kind == "category"
    blank = Condition(place, "in", codes=(MISSING,)) if is_category else Condition(place, "missing")
    own = (_categories if is_category else _amounts)(column, place, name)
    return [*own, Phrase(f"{name}{_LINK}(?:missing|blank) ", lambda _: blank)]


def _amounts(column: Column, place: int, name: str) -> Iterator[Phrase]:
    def value(text: str) -> float:
        return names.amount(column, text.replace(" k", "e3").replace(" ", "").lstrip("$£€"))

    def meaning(found: re.Match[str]) -> Formula:
        if found["low"]:
            ends = (">=", found["low"]), ("<=", found["high"])
            return join(AND, *(names.compared(place, sign, value(text)) for sign, text in ends))
        side = {None: "=", "more": ">="}.get(found["side"], "<=")
        return names.compared(place, (found["sign"] or side).strip(), value(found["number"]))

    yield Phrase(f"{name}{_LINK}{_AMOUNT}", meaning)
    if column.kind == "number":
        yield Phrase(f"(?:works |working )?{_AMOUNT}(?:in |of )?{name}", meaning)
        yield Phrase(f"(?:no|without) {name}", lambda _: Condition(place, "=", 0.0))
    if column.kind == "number" and spaced(column.name) in ("age ", "age years "):
        yield Phrase(f"{_AMOUNT}years? old ", meaning)
        yield Phrase(f"(?:aged|age) {_LINK}{_AMOUNT}(?:years )?", meaning)


def _categories(column: Column, place: int, name: str) -> Iterator[Phrase]:
    codes = _spellings(column)

    def listed(spellings: list[str]) -> str:
        one = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
        return (
            rf"(?:(?P<any>(?:{one})(?:or (?:an? )?(?:{one}))*)|(?:non |un|!= )(?P<lacks>{one})"
            rf"|not (?:an? |from )?(?P<denied>{one}){_ENDS})"
        )

    def meaning(found: re.Match[str]) -> Formula:
        said = found["any"] or found["denied"] or found["lacks"]
        parts = [said] if said in codes else re.split(r"(?<= )or (?:an? )?", said)
        chosen = sorted({code for part in parts for code in codes.get(part, ())})
        if not all(part in codes for part in parts):
            names.category(column, said.strip())
        return Condition(place, "in" if found["any"] else "not in", codes=tuple(chosen))

    telling = [
        text
        for text in codes
        if re.search(r"[^\W\d]{2}", text)
        and text.strip() not in _NEEDS_ITS_COLUMN
        and any(map(is_content, text.split()))
    ]
    yield Phrase(f"{name}(?:= |{_LINK}){listed(list(codes))}", meaning)
    yield Phrase(f"{listed(list(codes))}{name}", meaning)
    yield Phrase(f"(?:from )?{listed(telling)}", meaning)
    yes, no = ([c for text in words for c in codes.get(f"{text} ", ())] for words in (_YES, _NO))
    if len(column.categories) == 2 and yes and no:
        yield Phrase(name, lambda _: Condition(place, "in", codes=tuple(yes)))
        denial = f"(?:no |not (?:an? )?|without (?:an? )?){name}{_ENDS}"
        yield Phrase(denial, lambda _: Condition(place, "in", codes=tuple(no)))


def _spellings(column: Column) -> dict[str, list[int]]:
    """The categories that each spelling may mean. "Part" means Part-time or Part-year."""
    exact: dict[str, list[int]] = {}
    families: dict[str, list[int]] = {}
    for code, category in enumerate(column.categories):
        words = spaced(category).split()
        for text in (" ".join(words), *_SEXES.get(" ".join(words), ())):
            exact.setdefault(f"{text} ", []).append(code)
        for end in range(1, len(words)):
            if words[end - 1].isalpha() and is_content(words[end - 1]):
                families.setdefault(" ".join(words[:end]) + " ", []).append(code)
    exact.pop(" ", None)
    return {text: codes for text, codes in families.items() if len(codes) > 1} | exact
