"""Worker processes on this machine, one a core."""

import gc
import os
import signal
import time
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path
from threading import Lock, Thread

import loky
from loky.backend.context import LokyContext

from triptych.tasks.sources.network.shared_state import StateFile
from triptych.tasks.workers.protocol import P, T, WorkerLost

# There is a process for each core already.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Libraries' warnings would land in the middle of a progress bar.
_QUIET = {"PYTHONWARNINGS": os.environ.get("PYTHONWARNINGS", "ignore")}
# loky replaces a worker whose memory has grown. No work is lost, so there is nothing to tell the user.
warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")


class LocalWorkers:
    """A pool of processes on this machine. They start at the first call, and again after one has died."""

    def __init__(self, size: int | None, store_folder: Path) -> None:
        self.size = size or int(loky.cpu_count())
        self._store_folder = store_folder
        self._lock = Lock()
        self._executor: loky.ProcessPoolExecutor | None = None
        self._is_stopped = False

    def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        executor = self._running_executor()
        try:
            result: T = executor.submit(function, *args, **kwargs).result()
        except BrokenExecutor as error:
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            raise WorkerLost from error
        return result

    def shared_state(self, name: str) -> StateFile:
        return StateFile(self._store_folder / f"{name}.pace")

    def close(self) -> None:
        with self._lock:
            self._is_stopped = True
            executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(kill_workers=True)

    def _running_executor(self) -> loky.ProcessPoolExecutor:
        with self._lock:
            if self._is_stopped:
                raise RuntimeError("The run has been stopped.")
            self._executor = self._executor or loky.ProcessPoolExecutor(
                self.size,
                context=LokyContext(),  # Importing scikit-learn makes joblib's the default, which starts more slowly.
                initializer=_follow_parent,
                initargs=(os.getpid(),),
                env=_ONE_THREAD | _QUIET,
            )
            return self._executor


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed."""
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_when_orphaned() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    Thread(target=exit_when_orphaned, daemon=True).start()
