"""The process in which clingo runs: it reads tasks from its parent and writes their results."""

import contextlib
import os
import pickle
import signal
import sys


def serve(megabytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        # This fails only if the limit that the process started with is lower already.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
    while True:
        try:
            task, arguments, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        if sys.platform != "win32":
            # The parent keeps the time. This ends a worker whose parent was killed.
            signal.alarm(int(seconds) + 2)
        try:
            pickle.dump(task(*arguments), sys.stdout.buffer)
        except MemoryError:
            os._exit(1)
        sys.stdout.buffer.flush()
        if sys.platform != "win32":
            signal.alarm(0)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
