"""The real command, in its own process."""

import json
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "plainlogic"]
FACT = {"context": "Ann is a vet.", "question": "True or false: Ann is a vet."}


def run(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)


def write_lines(path, rows):
    path.write_text(
        "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)
    )
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_ask_with_a_real_model_then_revise(small_model, tmp_path):
    context = "If the oven is hot, the lamp glows. The lamp is not glowing."
    asking = ["ask", "Is the oven hot?", "--context", context, "--model", small_model.source]
    shown = run(*asking)
    assert (shown.returncode, shown.stdout.splitlines()[0]) == (0, "no")
    assert 'by [1] "If the oven is hot, the lamp glows."' in shown.stdout

    answer = json.loads(run(*asking, "--json").stdout)
    assert {"id", "choice", "premises", "proof", "missing", "untranslated"} < set(answer)
    clingo = [sys.executable, "-m", "clingo", "--enum-mode=cautious", "--quiet=1"]
    solved = subprocess.run(clingo, input=answer["program"], capture_output=True, text=True)
    assert "no(1)" in solved.stdout.splitlines()

    answer["premises"][0]["logic"] = "the lamp glows UNLESS the oven is hot"
    (tmp_path / "answer.json").write_text(json.dumps(answer))
    assert run("revise", tmp_path / "answer.json").stdout.startswith("yes\n")


def test_help_imports_nothing_heavy():
    timed = [sys.executable, "-X", "importtime", "-m", "plainlogic", "--help"]
    lines = subprocess.run(timed, capture_output=True, text=True).stderr.splitlines()
    imported = {line.split("|")[-1].strip() for line in lines}
    assert "typer" in imported
    assert not imported & {"numpy", "torch", "clingo", "pandas", "numba", "sklearn"}


def test_exit_statuses(tmp_path):
    for arguments, status in [
        (["ask"], 2),
        (["ask", "Is it so?", "--context-file", tmp_path / "absent.txt"], 2),
        (["ask", "Do owls fly?", "--model", tmp_path], 3),
    ]:
        failed = run(*arguments)
        assert (failed.returncode, failed.stdout) == (status, "")
        assert failed.stderr.splitlines()[-1].startswith("Error: ")


def test_bad_lines_are_reported_and_the_rest_go_on(tmp_path):
    rows = [{"id": "a", **FACT}, "{not json", "", {"id": "b"}, {**FACT, "context": 5}, FACT]
    source, out = write_lines(tmp_path / "in.jsonl", rows), tmp_path / "out.jsonl"
    done = run("ask", "--batch", source, "--out", out)
    assert done.returncode == 2
    assert [f"line {n}:" in done.stderr for n in range(1, 7)] == [0, 1, 0, 1, 1, 0]
    assert [(row["id"], row["verdict"]) for row in read_lines(out)] == [("a", "yes"), (6, "yes")]


def test_a_killed_batch_resumes(tmp_path):
    source = write_lines(tmp_path / "in.jsonl", [{"id": n, **FACT} for n in range(1000)])
    out = tmp_path / "out.jsonl"
    batch = ["ask", "--batch", str(source), "--out", str(out)]
    with subprocess.Popen([*COMMAND, *batch], stderr=subprocess.DEVNULL) as first:
        while first.poll() is None and not (out.exists() and out.stat().st_size):
            time.sleep(0.01)
        first.kill()
    kept = out.read_text().splitlines()[0]
    assert len(out.read_text().splitlines()) < 1000
    out.write_text(out.read_text()[:-20].replace(kept, kept.replace('"yes"', '"kept"', 1)))
    assert run(*batch).returncode == 0
    answers = read_lines(out)
    assert [answer["id"] for answer in answers] == list(range(1000))
    assert answers[0]["verdict"] == "kept"


@pytest.mark.parametrize("earlier", ["my notes", '{"id": 1, "fingerprint": "other"}\n', None])
def test_a_batch_never_writes_over_anything_else(tmp_path, earlier):
    source = write_lines(tmp_path / "in.jsonl", [FACT])
    out = tmp_path / "out.jsonl" if earlier else source
    out.write_text(before := earlier or source.read_text())
    assert run("ask", "--batch", source, "--out", out).returncode == 2
    assert out.read_text() == before
