"""What a sentence is about."""

from plainlogic.reasoning.english import lexicon
from plainlogic.reasoning.english.words import is_content, split_prose


def topics(text: str) -> set[str]:
    """The roots of the content words."""
    return {lexicon.root(word) for word in split_prose(text) if is_content(word)}
