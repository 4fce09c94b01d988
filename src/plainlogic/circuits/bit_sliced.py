"""Scoring a large circuit on packed rows, from conditions or straight from an array of booleans."""

from collections.abc import Iterator

import numpy as np
from numba import njit
from numpy.typing import NDArray

from plainlogic.circuits.kernels import run_gates

# Words per pass: enough for the loops to use vector registers, few enough to stay in the cache.
_BLOCK = 32
_LEVELS = 33
_PART_ROWS = 1 << 17


@njit(cache=True, nogil=True)
def add_points(
    bits: NDArray[np.uint64],
    gates: NDArray[np.int32],
    outputs: NDArray[np.int32],
    points: NDArray[np.int32],
    scores: NDArray[np.int32],
) -> None:
    """Add the points of each output that is on to ``scores``, of shape (scores, 64 * words).

    Sums stay packed, as one row of words for each binary digit. A wire waits at its digit until a
    second one comes, and a full adder then takes both, so an output costs about one adder.
    """
    width = min(_BLOCK, bits.shape[1])
    wires = np.empty((len(bits) + len(gates), width), dtype=np.uint64)
    digits = np.empty((_LEVELS, width), dtype=np.uint64)
    waiting = np.empty((_LEVELS, width), dtype=np.uint64)
    carry = np.empty(width, dtype=np.uint64)
    for start in range(0, bits.shape[1], _BLOCK):
        words = min(_BLOCK, bits.shape[1] - start)
        for wire in range(len(bits)):
            for word in range(words):
                wires[wire, word] = bits[wire, np.uint64(start + word)]
        run_gates(wires, gates)
        for score in range(points.shape[1]):
            digits[:] = 0
            # Bit n of this count says whether a wire waits at digit n.
            count, negatives = 0, 0
            for rule in range(len(outputs)):
                # Negative points are counted for the inverted wire, and taken off every row.
                gain, output = np.int64(points[rule, score]), np.uint64(outputs[rule])
                negatives += int(gain) if gain < 0 else 0
                invert, size, digit = np.uint64(gain >> 63), abs(gain), 0
                while size >> digit:
                    if size >> digit & 1:
                        for word in range(width):
                            carry[word] = wires[output, word] ^ invert
                        _add(carry, digit, count, digits, waiting)
                        count += 1 << digit
                    digit += 1
            totals = scores[score, 64 * start : 64 * (start + words)]
            totals += np.int32(negatives)
            digit = 0
            while count >> digit:
                _spread(digits[digit], digit, totals)
                if count >> digit & 1:
                    _spread(waiting[digit], digit, totals)
                digit += 1


@njit(cache=True, nogil=True, inline="always")
def _add(
    carry: NDArray[np.uint64],
    digit: int,
    count: int,
    digits: NDArray[np.uint64],
    waiting: NDArray[np.uint64],
) -> None:
    level = np.uint64(digit)
    while np.uint64(count) >> level & np.uint64(1):
        for word in range(len(carry)):
            a, b, c = digits[level, word], waiting[level, word], carry[word]
            digits[level, word] = a ^ b ^ c
            carry[word] = (a & b) | (c & (a ^ b))
        level += np.uint64(1)
    for word in range(len(carry)):
        waiting[level, word] = carry[word]


@njit(cache=True, nogil=True)
def _spread(words: NDArray[np.uint64], digit: int, totals: NDArray[np.int32]) -> None:
    """Add ``2 ** digit`` to the total of each row whose bit is on."""
    worth = np.int32(1 << digit)
    for word in range(len(totals) // 64):
        on = words[word]
        for bit in range(64):
            is_on = on >> np.uint64(bit) & np.uint64(1)
            totals[np.uint64(64 * word + bit)] += worth if is_on else np.int32(0)


def pack_booleans(
    array: NDArray[np.bool_], columns: NDArray[np.intp], truths: NDArray[np.uint64]
) -> Iterator[tuple[int, int, NDArray[np.uint64]]]:
    """For each part of an array: its first row, and the width and result of ``_pack_slabs``."""
    whole = len(array) - len(array) % (64 * _BLOCK)
    starts = range(0, whole, _PART_ROWS)
    parts = [(start, _BLOCK, array[start : min(start + _PART_ROWS, whole)]) for start in starts]
    if rest := len(array) - whole:
        width = -(-rest // 512) * 8
        padded = np.zeros((64 * width, array.shape[1]), dtype=np.bool_)
        padded[:rest] = array[whole:]
        parts.append((whole, width, padded))
    for start, width, part in parts:
        slabs = part.reshape(-1).view(np.uint64).reshape(-1, 64, width // 8, array.shape[1])
        yield start, width, _pack_slabs(slabs, columns, truths)


@njit(cache=True, nogil=True)
def _pack_slabs(
    slabs: NDArray[np.uint64], columns: NDArray[np.intp], truths: NDArray[np.uint64]
) -> NDArray[np.uint64]:
    """The packed conditions of a row-major array of booleans, without transposing its cells.

    ``slabs`` is the array's memory as words of eight cells, in the shape (blocks, 64, width / 8,
    columns): each block is 64 slabs of ``width`` rows. Bit ``k`` of a block's word ``w`` is row
    ``w`` of slab ``k``, so packing only shifts whole slabs onto each other. ``truths`` has each
    condition's value for a false cell and for a true one, spread over a word.
    """
    blocks, width, stride = len(slabs), slabs.shape[2] * 8, slabs.shape[3]
    flat = slabs.reshape(blocks, 64, width // 8 * stride)
    bits = np.empty((len(columns), blocks * width), dtype=np.uint64)
    eights = np.empty((8, flat.shape[2]), dtype=np.uint64)
    cells = eights.view(np.uint8)
    words = np.empty(width * stride, dtype=np.uint64)
    for block in range(blocks):
        for group in range(8):
            for place in range(flat.shape[2]):
                merged = np.uint64(0)
                for bit in range(8):
                    merged |= flat[block, 8 * group + bit, place] << np.uint64(bit)
                eights[group, place] = merged
        for place in range(len(words)):
            merged = np.uint64(0)
            for group in range(8):
                merged |= np.uint64(cells[group, place]) << np.uint64(8 * group)
            words[place] = merged
        for wire in range(len(columns)):
            column, if_false, if_true = columns[wire], truths[wire, 0], truths[wire, 1]
            for word in range(width):
                on = words[np.uint64(word * stride + column)]
                bits[wire, np.uint64(block * width + word)] = (on & if_true) | (~on & if_false)
    return bits
