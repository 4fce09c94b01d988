"""Making a finished card easier to read, at next to no loss."""

from collections.abc import Iterator

import numpy as np

from plainlogic.circuits.formulas import Formula, Join, nodes, replace
from plainlogic.circuits.gates import AND
from plainlogic.learning.bins import ORDERED, Binning, Pick
from plainlogic.learning.cards import Card

# On a table of pure noise, the log-likelihood that a rule must gain, and a digit in a threshold.
_RULE_PRICE, _DIGIT_PRICE = 2.0, 3.0
_REACH = 4


def tidy(card: Card, noise: float) -> Card:
    """Drop rules that chance explains, round thresholds, and word each rule the plainer way.

    ``noise`` is the share of the loss that no card removes. The more of it, the less a small gain
    means.
    """
    while card.rules:
        shorter = card.changed(int(card.removal_costs().argmin()), None)
        if not shorter or shorter.loss > card.loss + _RULE_PRICE * noise**0.5:
            break
        card = shorter
    for _ in card.rules:
        # A changed rule goes to the end, so the next one is always first.
        card = _round_thresholds(card, _DIGIT_PRICE * noise)
    return _name_minorities(card)


def _round_thresholds(card: Card, digit_price: float) -> Card:
    """Move the first rule to the end, with each threshold the best of its round neighbours."""
    binnings = card.problem.sample.binnings
    rules, weights = (*card.rules[1:], card.rules[0]), card.weights.copy()
    weights[:, 1:] = np.roll(weights[:, 1:], -1, axis=1)
    card, last = Card(card.problem, rules, weights, card.loss), len(rules) - 1
    for path, pick in list(nodes(rules[last])):
        if isinstance(pick, Join):
            continue
        best, least = card, card.loss
        for saved, bins in _rounder(binnings[pick.column], pick.bins):
            trial = card.changed(last, replace(card.rules[last], path, Pick(pick.column, bins)))
            if trial and trial.loss - digit_price * saved < least:
                best, least = trial, trial.loss - digit_price * saved
        card = best
    return card


def _rounder(binning: Binning, bins: int) -> Iterator[tuple[float, int]]:
    """The same comparison with nearby thresholds of fewer digits, and how many fewer."""
    is_below = bool(bins & 1)
    below = bins if is_below else binning.opposite(bins)
    place = below.bit_length() - 1
    if binning.grouping != ORDERED or place >= len(binning.thresholds):
        return
    for other in range(max(place - _REACH, 0), min(place + _REACH + 1, len(binning.thresholds))):
        if (saved := _digits(binning.thresholds[place]) - _digits(binning.thresholds[other])) > 0:
            moved = (2 << other) - 1
            yield saved, moved if is_below else binning.opposite(moved)


def _digits(value: float) -> float:
    """Significant digits, of which a final five is half a one."""
    digits = f"{abs(value):.12e}".split("e")[0].replace(".", "").rstrip("0")
    return max(len(digits) - 0.5 * digits.endswith("5"), 1)


def _name_minorities(card: Card) -> Card:
    """Of a rule and its opposite, keep the one that fewer rows meet, with a leaning to "and".

    A cell that is unexpectedly blank fails its comparisons, and so goes the way of most rows.
    """
    sample, weights = card.problem.sample, card.weights.copy()
    shares = card.sums[0] @ card.design[:, 1:] / card.sums[0].sum()
    rules: list[Formula] = list(card.rules)
    for place, rule in enumerate(card.rules):
        opposite = sample.opposite(rule)
        is_and, becomes_and = (getattr(f, "gate", None) == AND for f in (rule, opposite))
        wanted = shares[place] > (0.75 if is_and else 0.25 if becomes_and else 0.5)
        if wanted and ((sample.mask(rule) ^ sample.mask(opposite)) == sample.everything).all():
            rules[place] = opposite
            weights[:, 0] += weights[:, 1 + place]
            weights[:, 1 + place] *= -1
    return Card(card.problem, tuple(rules), weights, card.loss)
