"""Questions to clingo about the worlds that some premises allow."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import clingo

from plainlogic.logic.asp import quoted, write_program
from plainlogic.logic.domain import Domain
from plainlogic.logic.statements import Atom, Not, Statement, walk


class Worlds:
    """A grounded program. Premises, claims and facts are switched by signed whole numbers."""

    def __init__(
        self, premises: Sequence[Statement], claims: Sequence[Statement], domain: Domain
    ) -> None:
        self.program = write_program(premises, claims, domain)
        # Random signs make successive worlds differ widely, which `consequences` relies on.
        self._control = clingo.Control(["--warn=none", "--sign-def=rnd"])
        self._control.add(self.program)
        self._control.ground()
        table = self._control.symbolic_atoms

        def literal(name: str, number: int) -> int:
            found = table[clingo.Function(name, [clingo.Number(number)])]
            return found.literal if found else 0

        self.premises = [literal("premise", n + 1) for n in range(len(premises))]
        for premise in self.premises:
            self._control.assign_external(premise, None)
        with self._control.backend() as backend:
            # The grounder leaves out what can never hold. A fresh atom without a rule is false.
            self.claims = [literal("yes", n + 1) or backend.add_atom() for n in range(len(claims))]
        parts = (part for whole in (*claims, *premises) for part in walk(whole))
        self._kinds = {quoted(a.predicate): a for a in parts if isinstance(a, Atom)}
        self._names = {quoted(name): name for name in domain.names}
        self._facts: dict[int, Atom] | None = None

    @property
    def facts(self) -> dict[int, Atom]:
        """The atoms about named individuals."""
        if self._facts is None:
            self._facts = {}
            for found in self._control.symbolic_atoms.by_signature("holds", 2):
                predicate, terms = found.symbol.arguments
                names = tuple(self._names.get(str(term), "") for term in terms.arguments)
                if all(names) and found.literal and (kind := self._kinds.get(str(predicate))):
                    self._facts[found.literal] = replace(kind, terms=names, meaning=None)
        return self._facts

    def fact(self, literal: int) -> Statement:
        return self.facts[literal] if literal > 0 else Not(self.facts[-literal])

    def allows(self, assumed: Sequence[int]) -> bool:
        return bool(self._control.solve(list(assumed)).satisfiable)

    def example(self, assumed: Sequence[int], among: Iterable[int]) -> list[int] | None:
        """The signs that some literals have in one allowed world, or None if there is none."""
        with self._control.solve(list(assumed), yield_=True) as models:
            for model in models:
                return [literal if model.is_true(literal) else -literal for literal in among]
        return None

    def consequences(self, assumed: Sequence[int], among: Iterable[int]) -> list[int]:
        """Those of some literals, signed, that are the same in every allowed world."""
        left = self.example(assumed, among) or []
        sure = []
        while left:
            literal = left.pop(0)
            other = self.example([*assumed, -literal], left)
            if other is None:
                sure.append(literal)
            else:
                left = [old for old, new in zip(left, other, strict=True) if old == new]
        return sure

    def as_many_as_allowed(self, fixed: Sequence[int], wanted: Sequence[int]) -> list[int]:
        """The wanted literals, less some later ones, so that they allow a world."""
        kept: list[int] = []
        # Halving finds long allowed runs in few solver calls.
        runs = [list(wanted)]
        while runs:
            run = runs.pop()
            if self.allows([*fixed, *kept, *run]):
                kept += run
            elif len(run) > 1:
                runs += [run[len(run) // 2 :], run[: len(run) // 2]]
        return kept

    def conflict(self, fixed: Sequence[int], candidates: Sequence[int]) -> list[int] | None:
        """Candidates that allow no world beside ``fixed``, none spare; None if all together do."""
        core = self._core(fixed, candidates)
        # clingo's cores are not minimal. Later candidates are the first to be dropped.
        for literal in reversed(core or []):
            if core and literal in core:
                smaller = self._core(fixed, [other for other in core if other != literal])
                core = core if smaller is None else smaller
        return core

    def _core(self, fixed: Sequence[int], candidates: Sequence[int]) -> list[int] | None:
        core: list[int] = []
        if self._control.solve([*fixed, *candidates], on_core=core.extend).satisfiable:
            return None
        used = set(core)
        narrowed = [literal for literal in candidates if literal in used]
        # Equivalent literals share a variable, so a core may name a twin of the one assumed.
        enough = len(narrowed) == len(candidates) or not self.allows([*fixed, *narrowed])
        return narrowed if enough else list(candidates)
