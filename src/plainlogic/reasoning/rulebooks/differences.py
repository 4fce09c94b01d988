"""What changed between two versions of a rulebook."""

import difflib
from collections.abc import Iterator

from plainlogic.reasoning.rulebooks.document import Document, Entry


def differences(old: Document, new: Document) -> Iterator[str]:
    """Each entry that was added, removed or changed, with "-" and "+" before the lines that were."""
    before, after = (list(map(_lines, _compared(document))) for document in (old, new))
    # An entry that only moved is no change.
    before, after = [e for e in before if e not in after], [e for e in after if e not in before]
    for entry in before:
        heads = [other[0] for other in after if other[0].split(":")[0] == entry[0].split(":")[0]]
        close = difflib.get_close_matches(entry[0], heads, 1, 0.75)
        other = after.pop([e[0] for e in after].index(close[0])) if close else []
        yield "\n".join(line for line in difflib.ndiff(entry, other) if not line.startswith("?"))
    yield from ("\n".join(f"+ {line}" for line in entry) for entry in after)


def _compared(document: Document) -> list[Entry]:
    return [entry for entry in document.entries if entry.head.label not in ("Section", "Example")]


def _lines(entry: Entry) -> list[str]:
    kept = [line for line in entry.lines if line.label not in ("Reviewed", "Note")]
    return [
        f"{entry.head.label}: {entry.head.text}",
        *(f"  {line.label}: {line.text}" for line in kept),
    ]
