"""Layered networks: gradients against torch's autograd, and what training achieves."""

import numpy as np
import pytest

from plainlogic import InputError, LogicNetworkClassifier, load
from plainlogic.circuits.gates import output
from plainlogic.learning.bins import Pick
from plainlogic.learning.losses import Loss
from plainlogic.learning.network import Network
from plainlogic.learning.sample import Sample


def make_network(bits, targets, widths, head, squared, seed=0, **options):
    ones = np.ones(len(bits))
    sample = Sample((), bits.astype(np.uint8), targets, ones, Loss(squared), 0 * ones[None])
    picks = [Pick(column, 0b10) for column in range(bits.shape[1])]
    return Network(sample, picks, widths, head, np.random.default_rng(seed), **options)


def reference_loss(torch, network, bits, targets, weights, preferences, head):
    """The paper's formulas, one neuron at a time."""
    wires = list(torch.tensor(bits.T, dtype=torch.float64))
    for gate in range(weights.shape[1]):
        a, b = (
            sum(
                share * wires[n]
                for share, n in zip(
                    preferences[:, pin].softmax(0), network.choices[:, pin], strict=True
                )
            )
            for pin in (2 * gate, 2 * gate + 1)
        )
        w = weights[:, gate]
        if network.neuron == "lnn":
            wires.append(torch.sigmoid(w[0] * a + w[1] * b + w[2] * a * b + w[3]))
        else:
            corners = [(1 - a) * (1 - b), (1 - a) * b, a * (1 - b), a * b]
            relaxed = [sum((table >> n & 1) * corners[n] for n in range(4)) for table in range(16)]
            wires.append(w.softmax(0) @ torch.stack(relaxed))
    scores = head[0] + torch.stack(wires[1 - len(head) :]).T @ head[1:]
    targets, losses = torch.tensor(targets.T), torch.nn.functional
    if network.sample.loss.squared:
        return losses.mse_loss(scores, targets) / 2
    if targets.shape[1] == 1:
        return losses.binary_cross_entropy_with_logits(scores, targets)
    return losses.cross_entropy(scores, targets)


@pytest.mark.parametrize("neuron", ["lnn", "lgn"])
@pytest.mark.parametrize("learn_wiring", [False, True])
@pytest.mark.parametrize(("scores", "squared"), [(1, True), (1, False), (3, False)])
def test_gradients_and_adam_match_torch(neuron, learn_wiring, scores, squared):
    torch = pytest.importorskip("torch")
    rng = np.random.default_rng(0)
    bits, targets = rng.integers(2, size=(37, 6)), np.eye(3)[rng.integers(3, size=37)].T[:scores]
    options = {"neuron": neuron, "learn_wiring": learn_wiring}
    network = make_network(
        bits, targets, [5, 4, 3], rng.normal(size=(4, scores)), squared, **options
    )
    ours = network.weights, network.preferences, network.head
    theirs = [torch.tensor(p.values, dtype=torch.float64, requires_grad=True) for p in ours]
    reference_loss(torch, network, bits, targets, *theirs).backward()
    network.find_slopes(
        np.arange(37), targets.astype(np.float32, order="C"), np.full(37, 1 / 37, np.float32)
    )
    for parameters, tensor in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(parameters.slopes, tensor.grad, rtol=2e-3, atol=2e-6)

    network.train(np.arange(37), np.ones(37), 37, 0.01)
    torch.optim.Adam(theirs[:1], lr=0.01).step()
    clear = theirs[0].grad.abs().numpy() > 1e-5
    np.testing.assert_allclose(network.weights.values[clear], theirs[0].detach()[clear], atol=1e-4)


@pytest.mark.parametrize("neuron", ["lnn", "lgn"])
def test_one_neuron_learns_each_gate(neuron):
    bits = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    for table in range(16):
        truths = np.array([[output(table, a, b) for a, b in bits]], dtype=float)
        head = np.array([[0.0], [1.0]])
        network = make_network(
            bits, truths, [1], head, True, table, neuron=neuron, learn_head="none"
        )
        network.choices[0] = [0, 1]
        network.train(np.tile(np.arange(4), 1000), np.ones(4000), 4, 0.01)
        assert network.gates()[0, 0] == table


@pytest.mark.parametrize("neuron", ["lnn", "lgn"])
def test_a_raw_table_is_learned_and_reloads_identically(mixed, neuron, tmp_path):
    x, y = mixed
    network = LogicNetworkClassifier(neuron=neuron, width=128).fit(x[:450], y[:450])
    assert network.score(x[450:], y[450:]) > 0.85
    network.save(tmp_path / "network.json")
    reloaded = load(tmp_path / "network.json")
    np.testing.assert_array_equal(reloaded.predict(x), network.predict(x))
    np.testing.assert_array_equal(reloaded.predict_proba(x), network.predict_proba(x))


def test_learned_wiring_finds_the_inputs_that_matter():
    bits = np.random.default_rng(0).random((3000, 60)) < 0.5
    y = (bits[:, 3] & bits[:, 41]) | (bits[:, 17] & ~bits[:, 58])
    scores = {
        wiring: LogicNetworkClassifier(layers=1, width=8, wiring=wiring)
        .fit(bits[:2000], y[:2000])
        .score(bits[2000:], y[2000:])
        for wiring in ("random", "learned")
    }
    assert scores["random"] < 0.85 < 0.97 < scores["learned"]


@pytest.mark.parametrize(
    "options", [{"neuron": "relu"}, {"width": 0}, {"layers": 999, "width": 9999}]
)
def test_bad_options_are_refused(mixed, options):
    with pytest.raises(InputError, match=next(iter(options))):
        LogicNetworkClassifier(**options).fit(*mixed)
