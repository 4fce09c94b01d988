"""What the pronouns and variables of a sentence can stand for."""

from dataclasses import dataclass, replace
from itertools import pairwise

from plainlogic.logic.statements import Variable
from plainlogic.logic.syntax import VARIABLES
from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.words import (
    LIGHT_NOUNS,
    Words,
    content_end,
    is_capitalised,
    is_content,
)


@dataclass(frozen=True)
class Scope:
    """The point reached in a sentence.

    Attributes
    ----------
    sentence : all its words.
    mentioned : individuals that a pronoun may mean, likeliest first.
    bound : for X, Y and Z in turn, the stem of the noun that brought it in, or "".
    """

    sentence: Words
    mentioned: tuple[Words, ...] = ()
    bound: tuple[str, ...] = ()

    @property
    def is_full(self) -> bool:
        return len(self.bound) == len(VARIABLES)

    def bind(self, noun: str = "") -> tuple[Variable, "Scope"]:
        stem = lexicon.stem(noun) if noun else ""
        return Variable(VARIABLES[len(self.bound)]), replace(self, bound=(*self.bound, stem))

    def mention(self, name: Words) -> "Scope":
        if not any(map(is_content, name)) or name[0] in VARIABLES:
            return self
        return replace(self, mentioned=tuple(dict.fromkeys((name, *self.mentioned))))

    def meanings(self, pronoun: str) -> list[Words]:
        """The variables that a pronoun may mean, or else the individuals."""
        if self.bound:
            return [(name,) for name in VARIABLES[: len(self.bound)]]
        if pronoun in ("you", "your"):
            return []
        names = list(self.mentioned)
        if pronoun in ("they", "them", "their"):
            names = [
                name for name in names if "and" in name or lexicon.is_plural(name[-1])
            ] or names
        elif pronoun in ("it", "its"):
            names = [name for name in names if not is_capitalised(name[0])] or names
        else:
            names = [name for name in names if is_capitalised(name[-1])] or names
        return names[:3]

    def referent(self, words: Words, at: int) -> tuple[str, int] | None:
        """The variable that "the club" or "that person" repeats, and where the phrase ends."""
        if words[at] not in ("the", "that", "this", "those", "these") or at + 1 == len(words):
            return None
        for end in range(at + 2, content_end(words, at + 1) + 1):
            stem = lexicon.stem(words[end - 1])
            if is_capitalised(words[end - 1]) or (end < len(words) and words[end][0].isdigit()):
                return None
            if stem in self.bound:
                return VARIABLES[self.bound.index(stem)], end
            if stem in LIGHT_NOUNS and self.bound:
                return VARIABLES[0], end
        return None

    def is_repeated(self, noun: str) -> bool:
        """Whether the sentence comes back to a noun with "the" or "that"."""
        stem, words = lexicon.stem(noun), self.sentence
        return any(
            word in ("the", "that", "this") and lexicon.stem(following) == stem
            for word, following in pairwise(words)
        )
