"""The paper's first experiment: one neuron learns each of the 16 gates."""

import numpy as np
import pandas as pd
from table_data import print_table

from plainlogic.circuits.gates import output
from plainlogic.learning.bins import Pick
from plainlogic.learning.losses import Loss
from plainlogic.learning.network import Network
from plainlogic.learning.sample import Sample

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=np.uint8)
INPUTS = [Pick(0, 0b10), Pick(1, 0b10)]


def iterations(neuron: str, table: int, seed: int) -> float:
    """The steps of Adam at rate 0.01, on squared error, until the discrete neuron is the gate."""
    truths = np.array([[output(table, a, b) for a, b in CORNERS.tolist()]], dtype=float)
    sample = Sample((), CORNERS, truths, np.ones(4), Loss(squared=True), np.zeros((1, 4)))
    rng = np.random.default_rng([seed, table])
    head = np.array([[0.0], [1.0]])
    network = Network(sample, INPUTS, [1], head, rng, neuron=neuron, learn_head="none")
    network.choices[0] = [0, 1]
    for step in range(1001):
        if network.gates()[0, 0] == table:
            return step
        network.train(np.arange(4), sample.weights, batch_size=4, rate=0.01)
    return np.nan


def main() -> None:
    results = {}
    for neuron in ("lnn", "lgn"):
        steps = np.array([[iterations(neuron, n, seed) for n in range(16)] for seed in range(20)])
        results[neuron.upper()] = {
            "learned, %": 100 * np.isfinite(steps).mean(),
            "mean iterations": np.nanmean(steps),
            "spread over seeds": np.nanmean(steps, axis=1).std(ddof=1),
        }
    print_table(pd.DataFrame(results).T, digits=1)


if __name__ == "__main__":
    main()
