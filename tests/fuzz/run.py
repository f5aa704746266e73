"""Runs fuzz targets that are already built, each for some seconds of processor time.

Each keeps its corpus, its log and what it found in build/asan/fuzz/NAME, and goes on from there.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from targets import ROOT, TARGETS, write_dictionary, write_seeds

# An input that is still being read this long after the time is up counts as a hang.
GRACE_SECONDS = 30


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def supervise(process: subprocess.Popen[bytes], seconds: float) -> float:
    """libFuzzer's own limits go by the wall clock, which says little on a busy machine."""
    used = 0.0
    while process.poll() is None:
        used = processor_seconds(process.pid)
        if used > seconds:
            process.send_signal(
                signal.SIGABRT if used > seconds + GRACE_SECONDS else signal.SIGUSR1
            )
        time.sleep(0.5)
    return used


def fuzz(name: str, options: argparse.Namespace) -> bool:
    target = TARGETS[name]
    folder = options.build / "fuzz" / name
    write_seeds(name, folder / "seeds")
    write_dictionary(name, folder / "dictionary")
    (folder / "corpus").mkdir(exist_ok=True)
    command = [
        options.build / "tests" / "fuzz" / f"{target.program}_fuzzer",
        f"-dict={folder}/dictionary",
        f"-artifact_prefix={folder}/",
        f"-max_len={target.longest}",
        "-timeout=0",
        "-report_slow_units=1000000",
        "-print_final_stats=1",
        *(["-runs=0"] if options.seeds_only else [folder / "corpus"]),
        folder / "seeds",
    ]
    with (folder / "log").open("w") as log:
        environment = {**os.environ, "THENCE_FUZZ_FORMAT": target.format}
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        used = supervise(process, options.seconds)
    report = (folder / "log").read_text(errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", report)
    verdict = "nothing found" if process.returncode == 0 else f"FAILED, see {folder}/log"
    print(f"{name}: {used:.0f} s, {runs[1] if runs else 0} inputs, {verdict}", flush=True)
    if process.returncode != 0:
        print(re.sub(r"(?m)^(#\d|\tNEW_FUNC|INFO:).*\n", "", report), file=sys.stderr)
    return process.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=600, help="for each (default: 600)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at a time")
    parser.add_argument("--seeds-only", action="store_true", help="read the seeds, and stop")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "asan", help="its folder")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in TARGETS]:
        parser.error(f"no target is named {unknown[0]}; there are {', '.join(TARGETS)}")
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda name: fuzz(name, options), options.names or TARGETS))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
