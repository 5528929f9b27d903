"""Every figure of docs/analysis.md, on the real solves in ../shared/people.

python -m benchmarks.analysis [agreement] [mistakes] [speed] [memory]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.planting import plant
from smartcube.analysis.analyser import analyse
from smartcube.analysis.reading import read_turns, scrambled
from smartcube.analysis.result import Analysis
from smartcube.analysis.writing import write
from smartcube.cube.frame import FRAMES, Frame

PEOPLE = Path(__file__).parents[2] / "shared" / "people"

Row = dict[str, Any]


def rows(name: str) -> list[Row]:
    return [json.loads(line) for line in (PEOPLE / f"{name}.jsonl").read_text().splitlines()]


def analysed(row: Row) -> Analysis:
    return analyse(scrambled(row["scramble"]), *read_turns(row["turns"]))


def agreement() -> dict[str, list[bool]]:
    """For each figure, whether each solve, step or cut agrees with its source."""
    boundaries, recognition, written, methods, cuts, clean = [], [], [], [], [], []
    for row in rows("timed-solves"):
        analysis, (_, times) = analysed(row), read_turns(row["turns"])
        steps = {step.name: step for step in analysis.steps}
        ends = {name: times[step.end - 1] if step.end else 0 for name, step in steps.items()}
        boundaries.append(ends == row["end_ms"])
        recognition += [
            name in steps and steps[name].recognition_ms == ms
            for name, ms in row["recognition_ms"].items()
        ]
        methods.append(analysis.method == "cfop")
    for row in rows("reconstructions"):
        analysis = analysed(row)
        ends = {step.name: step.end for step in analysis.steps}
        written += [ends.get(name) == end for name, end in row["end"].items()]
        methods.append(analysis.method == row["method"])
    for row in rows("blind-attempts"):
        analysis = analysed(row)
        methods.append(analysis.method == "blind")
        if row["solved"]:
            cuts += [end in [step.end for step in analysis.steps] for end in row["cuts"]]
            clean.append(analysis.mistake is None)
    return {
        "Solves with all of Cubeast's boundaries": boundaries,
        "Steps with Cubeast's recognition time": recognition,
        "Boundaries that people wrote": written,
        "The right method": methods,
        "Cuts in blindfold successes": cuts,
        "Successes with no mistake reported": clean,
    }


def planted(seed: int) -> Iterator[tuple[str, bool, bool]]:
    """For each planted mistake: how it was made, whether it is placed, and whether named too."""
    rng = Random(seed)
    for row in rows("blind-attempts"):
        for how, kind, turns, inside in plant(row["written"], rng) if row["solved"] else ():
            mistake = analyse(scrambled(row["scramble"]), turns).mistake
            placed = mistake is not None and mistake.turn in inside
            yield how, placed, placed and mistake.kind == kind


def print_agreement() -> None:
    for name, results in agreement().items():
        print(f"{name}: {_share(results)}")


def print_mistakes() -> None:
    results = [result for seed in range(5) for result in planted(seed)]
    for way in [*dict.fromkeys(how for how, *_ in results), "all"]:
        _, placed, named = zip(*(r for r in results if way in (r[0], "all")), strict=True)
        print(f"Planted, {way}: placed {_share(placed)}, and named {_share(named)}")
    found: dict[str, Counter[str]] = {}
    for row in rows("blind-attempts"):
        if not row["solved"]:
            mistake = analysed(row).mistake
            counts = found.setdefault(row["cause"] or "not given", Counter())
            counts[str(mistake.kind) if mistake else "not split"] += 1
            counts["(sure)"] += bool(mistake and not mistake.unsure)
    for cause, counts in found.items():
        print(f"Real failures, {cause}: {dict(sorted(counts.items()))}")


def print_speed() -> None:
    every = {name: rows(name) for name in ("timed-solves", "reconstructions", "blind-attempts")}
    for name, some in every.items():
        worst_cold = max(map(_cpu_ms, some))
        write.cache_clear()
        ms = list(map(_cpu_ms, some))
        print(f"One of {name}: median {median(ms):.2f} ms of CPU, worst {max(ms):.1f}", end="")
        print(f", and {worst_cold:.0f} while tables are built")
    for colours, frames in (("one colour", FRAMES[:1]), ("all 24 grips", FRAMES)):
        seconds, _ = _batch(20_000, frames)
        print(f"In bulk, in {colours}: {20_000 / seconds:,.0f} a second of CPU")


def print_memory() -> None:
    for count in (20_000, 200_000):
        print(f"Peak memory for {count:,} solves: {_batch(count, FRAMES)[1]:.0f} MB")


def _cpu_ms(row: Row) -> float:
    began = time.process_time()
    analysed(row)
    return 1000 * (time.process_time() - began)


def _batch(count: int, frames: Sequence[Frame]) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of `analyse --batch` on this many timed solves."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "solves.jsonl")
        with path.open("w") as file:
            file.writelines(islice(cycle(_lines(frames)), count))
        command = [sys.executable, "-c", "from gui.main import main; main()"]
        process = subprocess.Popen(
            [*command, "analyse", "--batch", str(path), "--json"],
            stdout=subprocess.DEVNULL,
            env=os.environ | {"SMARTCUBE_HOME": folder},
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The command failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _lines(frames: Sequence[Frame]) -> Iterator[str]:
    """The timed solves in each frame. With all 24, no cache lasts from one repeat to the next."""
    for frame in frames:
        faces = str.maketrans({face: frame.face_of(face) for face in "URFDLB"})
        for row in rows("timed-solves"):
            turned = {key: row[key].translate(faces) for key in ("scramble", "turns")}
            yield json.dumps(turned) + "\n"


def _share(results: Any) -> str:
    return f"{sum(results):,} of {len(results):,} ({sum(results) / len(results):.1%})"


if __name__ == "__main__":
    parts = {
        "agreement": print_agreement,
        "mistakes": print_mistakes,
        "speed": print_speed,
        "memory": print_memory,
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
