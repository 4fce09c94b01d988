"""Running a circuit on 64 rows per machine word."""

import numpy as np
from numba import njit
from numpy.typing import NDArray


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
        # Unsigned places spare each load a test for a negative index, so the loop is vectorised.
        a, b, out = np.uint64(gates[index, 1]), np.uint64(gates[index, 2]), np.uint64(first + index)
        table = np.int64(gates[index, 0])
        # Each bit of the truth table, spread over a whole word.
        t00, t01 = np.uint64(-(table & 1)), np.uint64(-(table >> 1 & 1))
        t10, t11 = np.uint64(-(table >> 2 & 1)), np.uint64(-(table >> 3 & 1))
        for word in range(wires.shape[1]):
            x, y = wires[a, word], wires[b, word]
            without_x, with_x = (~y & t00) | (y & t01), (~y & t10) | (y & t11)
            wires[out, word] = (~x & without_x) | (x & with_x)
