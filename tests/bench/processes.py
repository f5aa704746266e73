"""Times other programs, on Linux."""

import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))


@dataclass
class Spent:
    processor: float
    wall: float


def threads_of(pid: int) -> list[Path]:
    return list(Path(f"/proc/{pid}/task").iterdir())


def processor_seconds(pid: int) -> float:
    """What the living threads of a process have used, to the nanosecond."""
    return sum(int((task / "schedstat").read_text().split()[0]) for task in threads_of(pid)) / 1e9


def run(command: Sequence[str | Path], cores: int = 1, repeats: int = 1) -> Spent:
    """The least that any of the runs took. A checker that finds something exits with 1."""
    processor, wall = [], []
    for _ in range(repeats):
        os.sched_setaffinity(0, CORES[-cores:])
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.sched_setaffinity(0, CORES)
        _, status, usage = os.wait4(process.pid, 0)
        wall.append(time.perf_counter() - started)
        processor.append(usage.ru_utime + usage.ru_stime)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise subprocess.CalledProcessError(process.returncode, command)
    return Spent(min(processor), min(wall))
