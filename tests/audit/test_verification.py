"""Proofs against exhaustive search, and the verify and diff commands."""

import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from plainlogic import load
from plainlogic.audit.verification import Verifier, overall
from plainlogic.circuits import storage
from plainlogic.logic.solver import ClingoSolver
from plainlogic.tables.columns import Column

SOLVER = ClingoSolver()
SEEDS = range(48)


def verifier(model, **options):
    found = Verifier(model, **options)
    found.solver = SOLVER
    return found


def differ_only_in(result, column):
    first, second = result.counterexample
    return [name for name in first if first[name] != second[name]] == [column]


@pytest.mark.parametrize("seed", SEEDS)
def test_directions_match_exhaustive_search(random_model, every_row, seed):
    model = random_model(seed)
    label = model.classes[seed % len(model.classes)] if model.classes else None

    def level(rows):
        return (model.predict(rows) == label).astype(float) if label else model.predict(rows)

    grid = level(every_row).reshape(8, 5, 6)
    for column, steps in ("size", np.diff(grid[1:], axis=0)), ("rate", np.diff(grid[..., 1:])):
        for prove, sign in (verifier(model).increasing, 1), (verifier(model).decreasing, -1):
            result = prove(column, label)
            assert result.holds == bool((sign * steps >= 0).all())
            assert result.label == label
            if not result.holds:
                low, high = result.counterexample
                assert differ_only_in(result, column) and low[column] < high[column]
                assert sign * np.diff(level([low, high]))[0] < 0


@pytest.mark.parametrize("seed", SEEDS)
def test_ignoring_matches_exhaustive_search(random_model, every_row, seed):
    model = random_model(seed)
    points = model.points(every_row)
    leads = points - points[:, :1] if len(model.classes) > 2 else points
    for on_points, seen in (False, model.predict(every_row)), (True, leads):
        grid = seen.reshape(8, 5, 6, -1)
        for axis, column in enumerate(every_row[0]):
            result = verifier(model, points=on_points).ignores(column)
            assert result.holds == bool((grid == grid.take([0], axis)).all())
            if not result.holds:
                assert differ_only_in(result, column)
                assert on_points or len(set(model.predict(list(result.counterexample)))) == 2


RULES = {
    "size > 1.5 and colour = red": lambda r: (r["size"] or 0) > 1.5 and r["colour"] == "red",
    "rate <= 0.3 or size is missing": lambda r: (r["rate"] or 1) <= 0.3 or r["size"] is None,
    "(size = 2 xor rate >= 0.7) and colour not in {green, missing}": lambda r: (
        (r["size"] == 2) != ((r["rate"] or 0) >= 0.7) and r["colour"] not in ("green", None)
    ),
    r'size=3 and rate=0.3 and colour = "a \"blue\", {x}"': lambda r: (
        (r["size"], r["rate"], r["colour"]) == (3, 0.3, 'a "blue", {x}')
    ),
}


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if seed % 4 != 3])
def test_rules_match_exhaustive_search(random_model, every_row, seed):
    model = random_model(seed)
    for text, applies in RULES.items():
        reached = set(model.predict(list(filter(applies, every_row))))
        assert verifier(model).always(f"{text} -> not low").holds == ("low" not in reached)
        result = verifier(model).always(f"if {text} then grade = high")
        assert result.holds == (reached == {"high"})
        for row in result.counterexample:
            assert applies(row) and model.predict(row)[0] != "high"


@pytest.mark.parametrize("seed", SEEDS)
def test_agreement_matches_exhaustive_search(random_model, every_row, seed):
    old = random_model(seed)
    nudged = replace(old, circuit=replace(old.circuit, base=old.circuit.base + 1))
    for new in old, nudged, random_model(seed + 100, old.classes[::-1]):
        results = verifier(old).agrees(new)
        before, after = old.predict(every_row), new.predict(every_row)
        assert overall(results) == bool((before == after).all())
        for result in results:
            if old.classes:
                assert result.holds == bool((after[before == result.label] == result.label).all())
            for row in result.counterexample:
                assert old.predict(row)[0] != new.predict(row)[0]


def test_predict_confirms_a_counterexample(run, card, tmp_path):
    status, out, _ = run(
        "verify", card, "--increasing", "income", "--increasing", "Amount", "--json"
    )
    found = json.loads(out)
    assert (status, found["holds"], found["class"]) == (1, False, "repaid")
    assert [result["holds"] for result in found["results"]] == [True, False]
    pl.DataFrame(found["counterexample"]).write_csv(tmp_path / "rows.csv")
    out = run("predict", card, tmp_path / "rows.csv")[1]
    assert pl.read_csv(out.encode())["prediction"].to_list() == ["repaid", "default"]


def test_a_proof_exits_with_0_and_a_time_limit_is_undecided(run, card):
    status, out, _ = run("verify", card, "--decreasing", "late_payments")
    assert status == 0 and out.startswith("holds: raising late_payments never moves")
    status, out, _ = run("verify", card, "--decreasing", "amount", "--time-limit", 0, "--json")
    assert (status, json.loads(out)["holds"]) == (1, None)


def test_a_rule_that_no_row_meets_is_flagged(run, card):
    assert "says nothing" in run("verify", card, "--always", "age < 3 and age > 4 -> repaid")[1]


def test_dates_are_written_as_dates(random_model):
    model = random_model(1)
    columns = (Column("size", "date", typical=2), *model.circuit.columns[1:])
    model = replace(model, circuit=replace(model.circuit, columns=columns))
    results = [verifier(model).always(f"size > 2024-02-28 -> {c}") for c in model.classes]
    assert {row["size"] for result in results for row in result.counterexample} == {"2024-02-29"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Give a property"),
        (["--ignores", "incom"], "Did you mean 'income'"),
        (["--increasing", "job"], "have no order"),
        (["--increasing", "age", "--class", "lost"], "no class 'lost'"),
        (["--always", "job = pilot -> repaid"], "no category 'pilot'"),
        (["--always", "age < ten -> repaid"], "needs a number"),
        (["--always", "age < 10"], '"->" and a class'),
        (["--always", "age < 1 and age < 2 or age < 3 -> repaid"], "brackets"),
        (["--always", "loan_id = 3 -> repaid"], "set aside"),
    ],
)
def test_bad_properties_are_refused(run, card, options, message):
    status, _, errors = run("verify", card, *options)
    assert status == 2 and message in errors


def test_diff_gives_a_row_and_the_cases_that_change(run, card, examples, tmp_path):
    assert run("diff", card, card)[1].startswith("The models agree on every possible row.")
    old, new = load(card), replace(load(card), cutoffs=(2,))
    storage.save(new, tmp_path / "new.json")
    loans = pl.read_csv(examples / "loans.csv")
    changed = loans.filter(old.predict(loans) != new.predict(loans))["loan_id"]
    options = "--cases", examples / "loans.csv", "--id", "loan_id"
    status, out, _ = run("diff", card, tmp_path / "new.json", *options)
    assert status == 0 and "+ Predict repaid if the points add up to 2 or more" in out
    assert (
        "holds: every row predicted default" in out and "fails: every row predicted repaid" in out
    )
    assert f"change: {len(changed)} of 2,000\n{changed[0]}: repaid -> default" in out
