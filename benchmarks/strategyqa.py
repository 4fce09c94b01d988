"""The paper's Table 4 on StrategyQA with one model, and what plainlogic's answers rest on."""

from dataclasses import replace

import paper_pipeline
from question_sets import options, question, read, share

from plainlogic import Reasoner


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--set", default="strategyqa_report")
    parser.add_argument("--lines", type=int)
    args = parser.parse_args()
    rows = read(args.data, args.set, args.lines)
    reasoner = Reasoner(args.model)

    def report(name: str, verdicts: list[str], among: list[dict] = rows) -> None:
        right = [verdict == row["answer"] for verdict, row in zip(verdicts, among, strict=True)]
        counts = [
            sum(v in kinds for v in verdicts)
            for kinds in (("unknown", "contradictory"), ("failed",))
        ]
        print(f"| {name} | {len(among)} | {share(right)} | {counts[0]} | {counts[1]} |", flush=True)

    print("| method | lines | right, % | undecided | failed |\n|---|---|---|---|---|")
    answers = reasoner.ask_many(map(question, rows))
    report("plainlogic", [answer.verdict for answer in answers])
    for name, opinion in (("derived", False), ("the model's opinion", True)):
        part = [
            (answer.verdict, row)
            for answer, row in zip(answers, rows, strict=True)
            if answer.verdict in ("yes", "no") and answer.opinion == opinion
        ]
        report(f"of which {name}", [verdict for verdict, _ in part], [row for _, row in part])

    # As in the paper, the chain of thought gathers its facts just as stage 1 does.
    knowledge = reasoner.premises
    facts = knowledge.recall([row["question"] for row in rows])
    views = [knowledge.yes_or_no(f, row["question"]) for f, row in zip(facts, rows, strict=True)]
    report("chain of thought", [reply.text for reply in knowledge.model.write(views)])

    informed = [replace(question(row), context="\n\n".join(row["facts"])) for row in rows]
    report("plainlogic, given the facts", [a.verdict for a in reasoner.ask_many(informed)])

    cases = [f"{row['question']} {known}" for row, known in zip(rows, facts, strict=True)]
    for name, constrained in (("without a grammar", False), ("with a grammar", True)):
        programs = paper_pipeline.programs(knowledge.model, cases, constrained=constrained)
        report(f"the paper's pipeline {name}", list(map(paper_pipeline.verdict, programs)))


if __name__ == "__main__":
    main()
