"""fit, predict and show."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

LOANS = Path(__file__).parents[2] / "examples" / "loans.csv"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def saved(loan_model, tmp_path):
    loan_model.save(tmp_path / "loans.json")
    return tmp_path / "loans.json"


def test_fit_reports_and_show_prints_the_model(run, tmp_path):
    out = tmp_path / "model.json"
    options = [
        "--positive",
        "default",
        "--cost-ratio",
        4,
        "--increasing",
        "amount",
        "--fixed",
        "age",
    ]
    status, text, _ = run("fit", LOANS, "--target", "outcome", "--out", out, "--json", *options)
    report = json.loads(text)
    assert (status, report["positive"], list(report["set_aside"])) == (0, "default", ["loan_id"])
    assert 0 < report["gates"] < report["conditions"] <= 32
    figures = report["held_out"]
    assert figures["accuracy"] > figures["majority"] and figures["cost"] < figures["constant_cost"]
    assert "late_payments >= 2" in run("show", out)[1]


def test_predict_matches_python_row_for_row(run, saved, loans, loan_model):
    status, text, errors = run("predict", saved, LOANS, "--id", "loan_id", "--explain")
    rows = rows_of(text)
    assert (status, errors) == (0, "")
    assert [row["prediction"] for row in rows] == loan_model.predict(loans[0]).tolist()
    chances = loan_model.predict_proba(loans[0])[:, 0]
    assert [float(row["probability"]) for row in rows] == pytest.approx(chances, abs=1e-4)
    assert [int(row["loan_id"]) for row in rows] == loans[0]["loan_id"].tolist()
    for row in rows:
        points = [int(reason.rsplit("(", 1)[1][:-1]) for reason in row["reasons"].split("; ")]
        assert sum(points) == int(row["points"])
        assert row["changes_to"] not in ("", row["prediction"])


@pytest.mark.parametrize("labels", [("+", "-"), ("1", "0"), ("01", "1.50"), ("a, b", "NA")])
def test_labels_are_spelled_as_in_training(run, tmp_path, labels):
    expected = [labels[n % 10 < 4] for n in range(60)]
    lines = "".join(f'{n % 10},"{label}"\n' for n, label in enumerate(expected))
    (tmp_path / "t.csv").write_text("x,y\n" + lines)
    run("fit", tmp_path / "t.csv", "--target", "y", "--out", tmp_path / "m.json")
    text = run("predict", tmp_path / "m.json", tmp_path / "t.csv")[1]
    assert [row["prediction"] for row in rows_of(text)] == expected


def test_few_whole_numbers_are_classes_unless_told_otherwise(run, tmp_path):
    table, out = tmp_path / "t.csv", tmp_path / "m.json"
    table.write_text("x,stars\n" + "".join(f"{n % 9},{1 + n % 9 // 3}\n" for n in range(90)))
    assert "taken as classes" in run("fit", table, "--target", "stars", "--out", out)[1]
    assert "RMSE" in run("fit", table, "--target", "stars", "--out", out, "--task", "regress")[1]
    predictions = [float(row["prediction"]) for row in rows_of(run("predict", out, table)[1])]
    assert predictions[:9] == pytest.approx([1, 1, 1, 2, 2, 2, 3, 3, 3], abs=0.05)


def test_a_network_by_option(run, tmp_path):
    out = tmp_path / "network.json"
    options = ["--layers", 2, "--width", 64, "--wiring", "learned", "--json"]
    report = json.loads(run("fit", LOANS, "--target", "outcome", "--out", out, *options)[1])
    assert report["kind"] == "network" and report["held_out"]["accuracy"] > 0.78
    assert len(rows_of(run("predict", out, LOANS)[1])) == 2000
    assert run("predict", out, LOANS, "--explain")[0] == 2


def test_surprising_cells_are_flagged_and_formulas_stay_text(run, saved, tmp_path):
    (tmp_path / "new.csv").write_text(
        "who,age,job,home,income,amount,late_payments\n"
        "=1+1,30,pilot,owns,,5000,0\n-5,30,Student,owns,1,,0\n@x,30,student,owns,1,1,0\n"
    )
    _, text, errors = run("predict", saved, tmp_path / "new.csv", "--id", "who")
    assert [(row["who"], row["warning"]) for row in rows_of(text)] == [
        ("'=1+1", "unseen category in job"),
        ("-5", "unexpected blank in amount"),
        ("'@x", ""),
    ]
    assert "warning" in errors


def test_a_file_with_no_rows_gets_a_header(run, saved, tmp_path):
    (tmp_path / "none.csv").write_text(LOANS.read_text().split("\n")[0])
    status, text, _ = run("predict", saved, tmp_path / "none.csv", "--explain")
    assert (status, text.count("\n"), text.split(",")[0]) == (0, 1, "prediction")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "outcom"], "Did you mean 'outcome'"),
        (["--target", "outcome", "--cost-ratio", 5], "--positive"),
        (["--target", "outcome", "--task", "regress"], "is not a number"),
        (["--target", "amount", "--cutoff", 0.2], "--cutoff does not apply"),
        (["--target", "loan_id", "--task", "classify"], "The limit is 100"),
    ],
)
def test_a_refused_fit_keeps_the_earlier_model(run, saved, options, message):
    earlier = saved.read_bytes()
    status, text, errors = run("fit", LOANS, "--out", saved, *options)
    assert (status, text, saved.read_bytes()) == (2, "", earlier)
    assert message in errors


def test_a_refused_prediction_keeps_the_earlier_output(run, saved, tmp_path):
    table, out = tmp_path / "new.csv", tmp_path / "out.csv"
    table.write_text("age,job\n30,student\n")
    out.write_text("earlier")
    status, _, errors = run("predict", saved, table, "--out", out)
    assert (status, out.read_text()) == (2, "earlier") and "no column 'home'" in errors
    assert "also an input" in run("predict", saved, table, "--out", table)[2]
    assert "not a usable model" in run("predict", table, saved)[2]


def test_predict_imports_neither_scikit_learn_nor_pandas(saved):
    command = [sys.executable, "-X", "importtime", "-m", "plainlogic", "predict", saved, LOANS]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "polars" in imported and not imported & {"sklearn", "pandas"}
