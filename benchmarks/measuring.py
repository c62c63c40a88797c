"""Time rivals side by side, and write the result as a row."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import psutil

Job = Callable[[], object]
Row = list[str]

ROOT = Path(__file__).resolve().parents[1]
COMPARISON = ["Work", "Input", "srmlib", "Peer", "Peer's", "Ratio", "Target", "Met"]


def seconds(job: Job, calls: int = 1) -> float:
    """The mean wall-clock time of a call."""
    start = time.perf_counter()
    for _ in range(calls):
        job()
    return (time.perf_counter() - start) / calls


def interleaved(*jobs: Job, rounds: int = 7, calls: int = 1) -> list[float]:
    """Each job's median time. They take turns, so that a busy spell slows all alike."""
    times = [[seconds(job, calls) for job in jobs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def peak_bytes(job: Job) -> int:
    """The most memory that the job holds at once, beyond its inputs."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def command(*arguments: object) -> tuple[float, int]:
    """Run `srmlib` in a new process: its time and its peak memory."""
    return python("-m", "srmlib", *arguments)


def python(*arguments: object) -> tuple[float, int]:
    """Run Python in a new process: its time, and its peak resident memory as sampled every 10 ms."""
    start, peak = time.perf_counter(), 0
    line = [sys.executable, *map(str, arguments)]
    with psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"Failed: {line}")
    return time.perf_counter() - start, peak


def duration(time_taken: float) -> str:
    """A time to about three figures."""
    return f"{time_taken:.3g} s" if time_taken >= 1 else f"{1000 * time_taken:.3g} ms"


def megabytes(size: float) -> str:
    """A size in MB."""
    return f"{size / 1e6:,.0f} MB"


def faster(work: str, given: str, ours: float, peer: str, theirs: float, target: float | None) -> Row:
    """A row for a target of being so many times faster."""
    ratio = theirs / ours
    goal = [f"{target:g}×", _met(ratio >= target)] if target else ["", ""]
    return [work, given, duration(ours), peer, duration(theirs), f"{ratio:.1f}× faster", *goal]


def at_most(
    work: str,
    given: str,
    ours: float,
    peer: str,
    theirs: float,
    target: float,
    show: Callable[[float], str] = duration,
) -> Row:
    """A row for a target of taking at most so many times as much."""
    ratio = ours / theirs
    return [
        work,
        given,
        show(ours),
        peer,
        show(theirs),
        f"{ratio:.2f}× as much",
        f"≤ {target:g}×",
        _met(ratio <= target),
    ]


def _met(met: bool) -> str:
    return "yes" if met else "**no**"
