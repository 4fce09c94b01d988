"""Write loans.csv: 2,000 made-up loans, whose risk follows a few rules and some chance."""

import csv
from pathlib import Path

import numpy as np

ROWS = 2000
rng = np.random.default_rng(0)
age = rng.integers(19, 71, ROWS)
job = rng.choice(["employed", "self-employed", "student", "retired"], ROWS, p=[0.6, 0.2, 0.1, 0.1])
home = rng.choice(["owns", "rents", "family"], ROWS, p=[0.45, 0.4, 0.15])
income = (np.round(rng.lognormal(10.6, 0.45, ROWS), -2)).astype(int)
amount = (np.round(rng.lognormal(9.1, 0.7, ROWS), -2)).astype(int)
late_payments = rng.poisson(0.7, ROWS)
undeclared = rng.random(ROWS) < 0.05

risk = (
    -2.6
    + 3.6 * (late_payments >= 2)
    + 4.0 * ((amount >= 10_000) & (income < 40_000) & ~undeclared)
    + 2.4 * np.isin(job, ["student", "self-employed"])
    - 2.0 * (home == "owns")
)
outcome = np.where(rng.random(ROWS) < 1 / (1 + np.exp(-risk)), "default", "repaid")

table = {
    "loan_id": np.arange(1001, 1001 + ROWS),
    "age": age,
    "job": job,
    "home": home,
    "income": np.where(undeclared, "", income.astype(str)),
    "amount": amount,
    "late_payments": late_payments,
    "outcome": outcome,
}
with Path(__file__).with_name("loans.csv").open("w", newline="") as file:
    csv.writer(file, lineterminator="\n").writerows([table, *zip(*table.values(), strict=True)])
