"""Times each job in a process of its own, and prints it beside its rival."""

import json
import math
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

WORK = Path(os.environ.get("MVSO_KG_BENCH_WORK", "build/bench")).resolve()
GRAPH = WORK / "graph"


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    finished: bool = True


def data() -> Path:
    if "MVSO_KG_TEST_DATA" not in os.environ:
        sys.exit("The benchmarks need the real data: set MVSO_KG_TEST_DATA")
    return Path(os.environ["MVSO_KG_TEST_DATA"]).resolve()


def _timed(arguments: list[str]) -> tuple[Timing, str]:
    log = WORK / "last.log"
    with log.open("w") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=errors, text=True)
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed:\n{log.read_text()}")
    return Timing(time.perf_counter() - start, _megabytes(usage)), output


def _megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _median(timings: list[Timing]) -> Timing:
    return sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]


def output_of(*arguments: object) -> tuple[Timing, str]:
    """One run of `mvso-kg`, from a cold process."""
    return _timed([sys.executable, "-m", "mvso_kg", *map(str, arguments)])


def program(*arguments: object) -> Timing:
    return _timed(list(map(str, arguments)))[0]


def command(*arguments: object, runs: int = 3) -> Timing:
    return _median([output_of(*arguments)[0] for _ in range(runs)])


@cache
def job(
    function: Callable[..., Callable[[], object]],
    *arguments: object,
    runs: int = 1,
    patience: float = 0,
) -> Timing:
    """`function` imports and prepares, and returns the work. Only the work is timed.

    Work that outlasts `patience` seconds is stopped, which gives a lower bound.
    """
    script = (
        "import json, os, signal, sys, time\n"
        f"from {function.__module__} import {function.__name__} as prepare\n"
        "work = prepare(*json.loads(sys.argv[1]))\n"
        "def end(finished):\n"
        "    print('\\n', time.perf_counter() - start, finished, flush=True); os._exit(0)\n"
        f"signal.signal(signal.SIGALRM, lambda *_: end(0)); signal.alarm({math.ceil(patience)})\n"
        "start = time.perf_counter(); result = work(); end(1)"
    )
    timings = []
    for _ in range(runs):
        whole, output = _timed([sys.executable, "-c", script, json.dumps(arguments, default=str)])
        seconds, finished = output.split()[-2:]
        timings.append(Timing(float(seconds), whole.megabytes, finished == "1"))
    return _median(timings)


def real_graph() -> Path:
    if not GRAPH.exists():
        output_of("build", data() / "mvso", "-o", GRAPH)
    return GRAPH


@cache
def real_export(name: str, *options: str) -> Path:
    output_of("export", real_graph(), "-o", WORK / name, *options)
    return WORK / name


def report(what: str, ours: Timing, rival: str = "", theirs: Timing | None = None) -> None:
    line = f"{what:46}{ours.seconds:8.2f} s{ours.megabytes:7.0f} MB"
    if theirs and not rival:
        line += f" |{theirs.seconds:8.2f} s{theirs.megabytes:7.0f} MB"
    elif theirs:
        ratio = theirs.seconds / ours.seconds
        line += f" | {rival:30}{theirs.seconds:8.2f} s{theirs.megabytes:7.0f} MB{ratio:8.2f}x"
        line += "" if theirs.finished else " or more: stopped unfinished"
    print(line, flush=True)
