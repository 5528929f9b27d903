"""The figures for analysis in docs/benchmarks.md, on the real solves in ../shared/people.

python -m benchmarks.analysis [agreement] [failures] [mistakes] [speed] [brackets] [memory]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, cycle, islice, product, starmap
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from benchmarks.planting import plant, reported
from smartcube.algs.memo import swap
from smartcube.analysis import commutators, known, staged
from smartcube.analysis.analyse import analyse
from smartcube.analysis.result import Analysis
from smartcube.analysis.trace import Trace, scrambled
from smartcube.cube import Move, Permutation, brackets, parse, reconstruct
from smartcube.cube.alg import cancel, spell
from smartcube.cube.frame import FRAMES, HOME, Frame
from smartcube.cube.geometry import sticker_named
from smartcube.cube.notation import read_turns
from smartcube.cube.pieces import EDGES

PEOPLE = Path(__file__).parents[2] / "shared" / "people"

HALVES = {"the half that was tuned on": slice(1, None, 2), "the other half": slice(0, None, 2)}

Row = dict[str, Any]


def rows(name: str) -> list[Row]:
    return [json.loads(line) for line in (PEOPLE / f"{name}.jsonl").read_text().splitlines()]


def most_used(count: int = 818) -> list[str]:
    """Of each 3-cycle's most popular algorithm, those with the most users."""
    best = [max(row["algorithms"], key=itemgetter("users")) for row in rows("choices")]
    best.sort(key=itemgetter("users"), reverse=True)
    return [algorithm["spellings"][0] for algorithm in best[:count]]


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


class Outcome(NamedTuple):
    """Of one planted mistake."""

    how: str
    is_placed: bool
    is_named: bool
    """And placed."""
    is_sure: bool


def planted(seed: int, half: slice = slice(None), gives_up: bool = False) -> Iterator[Outcome]:
    """An attempt that `gives_up` is cut short, anywhere after the step with the mistake."""
    rng = Random(seed)
    for row in rows("blind-attempts")[half]:
        for how, kind, turns, inside in plant(row["written"], rng) if row["solved"] else ():
            made = turns[: rng.randint(inside.stop, len(turns))] if gives_up else turns
            mistake = analyse(scrambled(row["scramble"]), made).mistake
            is_placed = mistake is not None and mistake.turn in inside
            is_sure = mistake is not None and not mistake.unsure
            yield Outcome(how, is_placed, is_placed and mistake.kind == kind, is_sure)


def failures(half: slice = slice(None)) -> list[tuple[Row, Analysis]]:
    return [(row, analysed(row)) for row in rows("blind-attempts")[half] if not row["solved"]]


def blames_solved_edges(row: Row, analysis: Analysis) -> bool:
    """Whether the blamed step was over by the time the edges were solved, but for any parity."""
    trace = Trace(scrambled(row["scramble"]), read_turns(row["turns"])[0])
    swapped = swap(sticker_named("UF"), sticker_named("UR"))
    goals = [Permutation(), *[swapped] * trace.start.corners.permutation.parity]
    solved = [
        at
        for at, state in enumerate(trace.states)
        for goal in goals
        if not EDGES.moved_by(goal * state)
    ]
    step = analysis.wrong_step
    return bool(solved) and step is not None and analysis.steps[step].end <= solved[0]


def plls_as_written() -> list[bool]:
    """Whether each expert's PLL has the expert's moves, but for rotations and turns of the top."""
    results = []
    for row in rows("reconstructions"):
        last = analysed(row).steps[-1]
        if last.name == "pll" and last.case and "oll" in row["end"]:
            written, made = [], 0
            for move in parse(row["written"]).expand():
                written += [move] if made >= row["end"]["oll"] else []
                made += len(reported((move,)))
            results.append(_bare(written) == _bare(parse(last.moves).expand()))
    return results


def _bare(moves: Sequence[Move]) -> str:
    turned = spell(cancel(move for move in moves if move.letter not in "xyz"))
    return re.sub(r"^U\S* | U\S*$", "", turned)


def print_agreement() -> None:
    for name, results in agreement().items():
        print(f"{name}: {_share(results)}")
    print(f"Experts' PLLs as they wrote them: {_share(plls_as_written())}")


def print_failures() -> None:
    for name, half in HALVES.items():
        found = failures(half)
        sure = [not analysis.mistake.unsure for _, analysis in found]
        print(f"Real failures, {name}: sure {_share(sure)}", end=", ")
        print(f"and {sum(starmap(blames_solved_edges, found))} blame edges that were solved")
    causes: dict[str, Counter[str]] = {}
    for row, analysis in failures():
        kind = "guess" if analysis.mistake.unsure else str(analysis.mistake.kind)
        causes.setdefault(row["cause"] or "not given", Counter())[kind] += 1
    for cause, counts in causes.items():
        print(f"Put down to {cause}: {dict(sorted(counts.items()))}")


def print_mistakes() -> None:
    for (name, half), gives_up in product(HALVES.items(), (False, True)):
        print(f"Planted in {name}{', and then given up' * gives_up}:")
        results = [result for seed in range(5) for result in planted(seed, half, gives_up)]
        for way in ["all", *dict.fromkeys(it.how for it in results if not gives_up)]:
            chosen = [it for it in results if way in (it.how, "all")]
            _, placed, named, sure = zip(*chosen, strict=True)
            print(f"  {way}: placed {_share(placed)}, and named {_share(named)}; ", end="")
            print(
                f"sure {_share(sure)}, of which placed {_share([*compress(placed, sure)])}", end=""
            )
            print(f" and named {_share([*compress(named, sure)])}")


def print_speed() -> None:
    every = {name: rows(name) for name in ("timed-solves", "reconstructions", "blind-attempts")}
    for name, some in every.items():
        worst_cold = max(map(_cpu_ms, some))
        _forget_algorithms()
        ms = list(map(_cpu_ms, some))
        print(f"One of {name}: median {median(ms):.2f} ms of CPU, worst {max(ms):.1f}", end="")
        print(f", and {worst_cold:.0f} while tables are built")
    for colours, frames in (("one colour", FRAMES[:1]), ("all 24 grips", FRAMES)):
        seconds, _ = _batch(20_000, frames)
        print(f"In bulk, in {colours}: {20_000 / seconds:,.0f} a second of CPU")


def print_brackets() -> None:
    algs = [parse(text) for text in most_used()]
    for _ in range(2):  # The first time builds tables.
        _forget_algorithms()
        began = time.process_time()
        forms = [brackets.bracket_form_of_turns(HOME.follow(alg.moves)[0]) for alg in algs]
        ms = 1000 * (time.process_time() - began) / len(algs)
    print(f"A bracket form: {ms:.2f} ms of CPU on average")
    found = [(form, alg) for form, alg in zip(forms, algs, strict=True) if form]
    print(f"Algorithms that have one: {len(found)} of {len(algs)}")
    kept = [form == brackets.bracket_form(alg) for form, alg in found]
    print(f"Forms in the moves that were written: {_share(kept)}")


def _forget_algorithms() -> None:
    """Empties the caches of what has been seen, and keeps the tables."""
    for function in (
        brackets.bracket_form_of_turns,
        brackets._reduced,
        commutators._costs_more,
        known._fingerprint,
        reconstruct.write,
        reconstruct.write_faces,
        staged._case,
    ):
        function.cache_clear()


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
        "failures": print_failures,
        "mistakes": print_mistakes,
        "speed": print_speed,
        "brackets": print_brackets,
        "memory": print_memory,
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
