"""clingo under limits. Grounding cannot be interrupted, so it runs where it can be killed."""

import contextlib
import pickle
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from typing import TypeVar

from plainlogic.logic.outcome import Outcome, Solution
from plainlogic.logic.proofs import decide
from plainlogic.logic.statements import Statement

T = TypeVar("T")


class LimitError(Exception):
    """The solver ran out of time or memory."""


class ClingoSolver:
    """Stage 3. One worker process serves every problem, and is replaced if it dies.

    Parameters
    ----------
    seconds : time allowed for one problem.
    megabytes : memory allowed to the worker. Only Linux enforces it.
    """

    def __init__(self, *, seconds: float = 20, megabytes: int = 1536) -> None:
        self.seconds, self.megabytes = seconds, megabytes
        self._worker: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def solve(self, premises: Sequence[Statement], claims: Sequence[Statement]) -> Solution:
        try:
            return self.run(decide, list(premises), list(claims))
        except LimitError as error:
            return Solution("", (Outcome("failed", reason=str(error)),) * len(claims))

    def run(self, task: Callable[..., T], *arguments: object) -> T:
        """Call a function of this package in the worker, under the limits."""
        with self._lock:
            worker = self._running_worker()
            assert worker.stdin and worker.stdout
            deadline = time.monotonic() + self.seconds
            timer = threading.Timer(self.seconds, worker.kill)
            timer.start()
            try:
                pickle.dump((task, arguments, self.seconds), worker.stdin)
                worker.stdin.flush()
                result: T = pickle.load(worker.stdout)
                return result
            except (EOFError, OSError, pickle.UnpicklingError) as error:
                _stop(worker)
                if time.monotonic() >= deadline:
                    raise LimitError(
                        f"The solver reached its time limit of {self.seconds:g} s."
                    ) from error
                raise LimitError(
                    f"The solver stopped early. Its memory limit is {self.megabytes} MB."
                ) from error
            except BaseException:
                # Its reply would otherwise be taken for that of the next problem.
                _stop(worker)
                raise
            finally:
                timer.cancel()

    def _running_worker(self) -> subprocess.Popen[bytes]:
        if self._worker is None or self._worker.poll() is not None:
            # Not multiprocessing, which would run the user's script a second time.
            command = [sys.executable, "-P", "-m", "plainlogic.logic.worker", str(self.megabytes)]
            self._worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            weakref.finalize(self, _stop, self._worker)
        return self._worker


def _stop(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    with contextlib.suppress(OSError), worker:
        pass  # Leaving the block closes the pipes and waits for the process.
