"""Running a circuit on 64 rows per machine word."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

# Words per pass: enough for the loops to use vector registers, few enough to stay in the cache.
_BLOCK = 16


def pack(truths: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Pack the last axis into words, with row ``r`` at bit ``r % 64`` of word ``r // 64``."""
    rows = truths.shape[-1]
    packed = np.zeros((*truths.shape[:-1], -(-rows // 64) * 8), dtype=np.uint8)
    packed[..., : -(-rows // 8)] = np.packbits(truths, axis=-1, bitorder="little")
    return packed.view(np.uint64)


def unpack(bits: NDArray[np.uint64], rows: int) -> NDArray[np.bool_]:
    """The reverse of ``pack``."""
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=rows, bitorder="little").view(np.bool_)


@njit(cache=True, nogil=True)
def run_gates(wires: NDArray[np.uint64], gates: NDArray[np.int32]) -> None:
    """Fill in the last ``len(gates)`` wires from those before them."""
    first = len(wires) - len(gates)
    for index in range(len(gates)):
        table = np.int64(gates[index, 0])
        a, b, out = wires[gates[index, 1]], wires[gates[index, 2]], wires[first + index]
        # Each bit of the truth table, spread over a whole word.
        t00, t01 = np.uint64(-(table & 1)), np.uint64(-(table >> 1 & 1))
        t10, t11 = np.uint64(-(table >> 2 & 1)), np.uint64(-(table >> 3 & 1))
        for word in range(len(out)):
            without_a = (~b[word] & t00) | (b[word] & t01)
            with_a = (~b[word] & t10) | (b[word] & t11)
            out[word] = (~a[word] & without_a) | (a[word] & with_a)


@njit(cache=True, nogil=True)
def add_points(
    bits: NDArray[np.uint64],
    gates: NDArray[np.int32],
    outputs: NDArray[np.int32],
    points: NDArray[np.int32],
    scores: NDArray[np.int32],
) -> None:
    """Add the points of each output that is on to ``scores``, of shape (scores, 64 * words)."""
    wires = np.zeros((len(bits) + len(gates), _BLOCK), dtype=np.uint64)
    for start in range(0, bits.shape[1], _BLOCK):
        words = min(_BLOCK, bits.shape[1] - start)
        for wire in range(len(bits)):
            for word in range(words):
                wires[wire, word] = bits[wire, start + word]
        run_gates(wires, gates)
        for rule in range(len(outputs)):
            for score in range(points.shape[1]):
                gain = points[rule, score]
                if gain == 0:
                    continue
                for word in range(words):
                    on = wires[outputs[rule], word]
                    totals = scores[score, 64 * (start + word) :]
                    for bit in range(64):
                        totals[bit] += gain if on >> np.uint64(bit) & np.uint64(1) else 0
