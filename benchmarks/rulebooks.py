"""Right and wrong verdicts under a rulebook, and how exactly the facts were read."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from question_sets import options, question, read, share

from plainlogic import Reasoner

RULEBOOK = Path(__file__).parents[1] / "examples" / "diversity.rules"


def report(name: str, answers, rows) -> None:
    right = [a.verdict == row["answer"] for a, row in zip(answers, rows, strict=True)]
    wrong = [a.verdict in ("yes", "no") and not hit for a, hit in zip(answers, right, strict=True)]
    print(f"| {name} | {len(rows)} | {share(right)} | {share(wrong)} |", flush=True)


def true_facts(context: str) -> set[str]:
    """The diversity set is made from templates, so its facts can be recovered for scoring."""
    facts = set(re.findall(r"(\w+ is from [\w ]+)\.", context))
    totals = Counter()
    for suit in re.finditer(
        r"([\w ]+?) (?:both )?sues? ([\w ]+?) (?:each )?for ([^.]+)\.", context
    ):
        total = sum(int(amount.replace(",", "")) for amount in re.findall(r"\$([\d,]*\d)", suit[3]))
        for plaintiff in suit[1].strip().split(" and "):
            for defendant in suit[2].split(" and "):
                totals[f"{plaintiff} sues {defendant}"] += total
    return facts | set(totals) | {f"{pair} for ${total:,}" for pair, total in totals.items()}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--lines", type=int, default=150)
    args = parser.parse_args()
    reasoner = Reasoner(args.model)

    def under(rules: str, rows):
        return reasoner.ask_many(replace(question(row), rules=rules) for row in rows)

    print("| set | lines | right, % | wrong yes or no, % |\n|---|---|---|---|")
    rows = read(args.data, "diversity_report", args.lines)
    answers = under(RULEBOOK.read_text("utf-8"), rows)
    report("diversity, corrected rulebook", answers, rows)
    exact = [
        {p.logic for p in answer.premises if p.origin == "read"} == true_facts(row["context"])
        for answer, row in zip(answers, rows, strict=True)
    ]
    print(f"| diversity, facts exact | {len(rows)} | {share(exact)} | |")
    prose = (args.data / "diversity_rules.md").read_text("utf-8")
    report("diversity, as compiled", under(prose, rows), rows)
    rows = read(args.data, "diversity_reworded")
    report("diversity, reworded", under(RULEBOOK.read_text("utf-8"), rows), rows)

    rows = read(args.data, "sharc_report", args.lines)
    pairs = list(zip(reasoner.ask_many(map(question, rows)), rows, strict=True))
    for name, kinds in (("", (True, False)), (", with a list", (True,)), (", without", (False,))):
        part = [pair for pair in pairs if bool(re.search(r"\n\s*\* ", pair[1]["rules"])) in kinds]
        report(f"ShARC{name}", *zip(*part, strict=True))


if __name__ == "__main__":
    main()
