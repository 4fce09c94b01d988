"""clingo under limits. Grounding cannot be interrupted, so it runs where it can be killed."""

import contextlib
import pickle
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence

from plainlogic.logic.outcome import Outcome, Solution
from plainlogic.logic.statements import Statement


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
        with self._lock:
            worker = self._running_worker()
            assert worker.stdin and worker.stdout
            deadline = time.monotonic() + self.seconds
            timer = threading.Timer(self.seconds, worker.kill)
            timer.start()
            try:
                pickle.dump((list(premises), list(claims), self.seconds), worker.stdin)
                worker.stdin.flush()
                solution: Solution = pickle.load(worker.stdout)
                return solution
            except (EOFError, OSError, pickle.UnpicklingError):
                _stop(worker)
                if time.monotonic() >= deadline:
                    reason = f"The solver reached its time limit of {self.seconds:g} s."
                else:
                    reason = f"The solver stopped early. Its memory limit is {self.megabytes} MB."
                return Solution("", (Outcome("failed", reason=reason),) * len(claims))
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
