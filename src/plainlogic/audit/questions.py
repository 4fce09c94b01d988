"""Reading a question about a model by code. A word that is not accounted for stops the reading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from plainlogic.audit.phrases import name_pattern, phrases, spaced, tokens
from plainlogic.circuits.formulas import Formula
from plainlogic.circuits.model import Model
from plainlogic.errors import InputError
from plainlogic.reasoning.english.words import word_set

_SOMEONE = word_set("""
    person someone somebody anyone individual applicant customer client patient borrower case row
""")
_GLUE = word_set("""
    a an the would will does do is are be am and who that he she they it i you model , ; . for
    if when given
""")
_OWNING = word_set("with has have having whose her his their my your")
# After "with" or "her", these are about somebody else.
_OTHERS = _SOMEONE | word_set("""
    man men woman women male female wife husband spouse partner child children son daughter parent
    mother father relative family old aged
""")
_CUE = (
    r"(?:predicted|predict|classified|labell?ed|prediction) (?:as |to be |to have |to |be |is )?"
    r"(?:an? )?"
)
_AFTER_CLASS = r"(?:predicted )?(?:(?=for |if |when |given )|$)"
# In "Is he married if he is predicted X?", the class is supposed and not asked about.
_SUPPOSED = re.compile(
    r"\b(?:if|when|given) (?!.*(?:would|will|does|do|, is) )|\band (?:is |be )?$"
)


class UnreadableError(InputError):
    """Some words of a question could not be matched to the model."""


@dataclass(frozen=True)
class Fact:
    """Some words of the user's, and what they say of one column."""

    words: str
    formula: Formula


class QuestionReader:
    def __init__(self, model: Model) -> None:
        self.patterns = [
            (re.compile(phrase.pattern), phrase.meaning, column.name)
            for place, column in enumerate(model.circuit.columns)
            if column.kind != "unused"
            for phrase in phrases(column, place)
        ]
        self.labels = [spaced(str(label)) for label in model.classes]
        label = f"({'|'.join(map(re.escape, self.labels))})"
        target = f"{name_pattern(model.target)}(?:= |is |be |of )?"
        # Without a cue, "yes" or "1" could be a value of anything.
        bare = r"(?=[<>]|[^\W\d]{4})"
        self.asking = re.compile(f"(?:{_CUE}(?:{target})?|{target}|{bare}){label}{_AFTER_CLASS}")
        self.opening = re.compile(r"^(?:what|which class) |(?:predicted|predict|classified as) $")

    def read(self, question: str, context: str, *, is_open: bool) -> tuple[list[Fact], int | None]:
        """The facts, and the class asked about. A question that ``is_open`` names none."""
        *stated, asked = re.split(r"(?<=\.)\s+", question.strip())
        facts = [found for text in (context, *stated) for found in self._scan(text, False)]
        facts += self._scan(asked.rstrip("?. "), True, is_open)
        labels = [found for found in facts if isinstance(found, int)]
        if len(labels) != (0 if is_open else 1):
            raise UnreadableError('Ask about one class, as in "Would ... be predicted CLASS?"')
        return [found for found in facts if isinstance(found, Fact)], next(iter(labels), None)

    def _scan(self, text: str, asks: bool, is_open: bool = False) -> Iterator[Fact | int]:
        words = list(tokens(text))
        plain, at, owned = spaced(text), 0, False
        if is_open:
            plain = self.opening.sub(lambda found: "the " * found[0].count(" "), plain)
        while at < len(plain):
            first = plain.count(" ", 0, at)
            tried = ((p.match(plain, at), meaning, name) for p, meaning, name in self.patterns)
            matches = [(match, meaning, name) for match, meaning, name in tried if match]
            end = max((match.end() for match, _, _ in matches), default=at)
            asked = self.asking.match(plain, at) if asks and not is_open else None
            if asked and asked.end() > end and not _SUPPOSED.search(plain[:at]):
                if self.labels.count(asked[1]) > 1:
                    raise UnreadableError(f'Several classes are spelled like "{asked[1].strip()}".')
                yield self.labels.index(asked[1])
                at, owned = asked.end(), False
                continue
            end = end if end > at else plain.index(" ", at) + 1
            said = plain[at:end].split()
            quoted = text[words[first][1] : words[first + len(said) - 1][2]]
            longest = [(m, meaning, name) for m, meaning, name in matches if m.end() == end]
            # A phrase that names its own column cannot be about somebody else.
            is_named = any(spaced(name) in plain[at:end] for _, _, name in longest)
            if owned and not is_named and set(said) & _OTHERS:
                raise UnreadableError(f'"{quoted}" may be about someone else.')
            if longest:
                readings = {meaning(match): name for match, meaning, name in longest}
                if len(readings) > 1:
                    columns = " or ".join(dict.fromkeys(readings.values()))
                    raise UnreadableError(f'"{quoted}" has several readings, in {columns}.')
                yield Fact(quoted, *readings)
            elif said[0] in _OWNING | _GLUE | _SOMEONE:
                owned = said[0] in _OWNING or (owned and said[0] not in ("is", "am", ".", ";"))
            else:
                raise UnreadableError(f'"{quoted}" matches no column, value or class here.')
            at = end
