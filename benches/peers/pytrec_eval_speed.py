"""`thedal eval` beside pytrec_eval, each from the files to the printed figures.

Needs `pip install pytrec-eval-terrier`. Run it as `python pytrec_eval_speed.py THEDAL`.
"""

import argparse
import importlib
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

HITS = 1000
JUDGED = 100
DOCUMENTS = 10_000_000
# Measures that trec_eval 9, which pytrec_eval wraps, and trec_eval 10 define alike.
MEASURES = ["map", "Rprec", "bpref", "recip_rank", "P", "ndcg"]


def write_files(qrels: Path, run: Path, lines: int) -> None:
    """A ranked run, and judgements of which half are of its hits."""
    draw = random.Random(1)
    with qrels.open("w") as judged, run.open("w") as ranked:
        for topic in range(lines // HITS):
            ids = draw.sample(range(DOCUMENTS), HITS + JUDGED // 2)
            ranked.writelines(
                f"{topic} Q0 doc-{ids[at]} {at + 1} {30 - at / 37:.6f} bench\n"
                for at in range(HITS)
            )
            pool = draw.sample(ids[:HITS], JUDGED // 2) + ids[HITS:]
            judged.writelines(
                f"{topic} 0 doc-{it} {draw.randrange(3)}\n" for it in pool
            )


def evaluate(qrels: str, run: str) -> None:
    """Prints the means as trec_eval does, with pytrec_eval's own readers."""
    peer: Any = importlib.import_module("pytrec_eval")
    with open(qrels) as judged, open(run) as ranked:
        evaluator = peer.RelevanceEvaluator(peer.parse_qrel(judged), set(MEASURES))
        topics = list(evaluator.evaluate(peer.parse_run(ranked)).values())
    for name in topics[0]:
        print(f"{name}\tall\t{sum(topic[name] for topic in topics) / len(topics):.4f}")


def measure(command: list[str]) -> tuple[float, float, float, list[list[str]]]:
    """Seconds, processor seconds, peak megabytes on Linux, and the sorted output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        figures = sorted(line.split() for line in child.stdout)
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    busy = usage.ru_utime + usage.ru_stime
    return time.perf_counter() - start, busy, usage.ru_maxrss / 1024, figures


def main() -> None:
    """Prints each tool's best time, and fails if their figures differ."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("thedal", help="the command")
    parser.add_argument("--trec-eval", help="that command, to time it too")
    parser.add_argument("--lines", type=int, default=5_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--evaluate", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.evaluate:
        return evaluate(*options.evaluate)
    chosen = [part for name in MEASURES for part in ("-m", name)]
    tools = {
        "thedal": [options.thedal, "eval", *chosen],
        "pytrec_eval": [sys.executable, __file__, options.thedal, "--evaluate"],
    }
    if options.trec_eval:
        tools["trec_eval"] = [options.trec_eval, *chosen]
    with tempfile.TemporaryDirectory() as folder:
        qrels, run = Path(folder, "qrels"), Path(folder, "run")
        write_files(qrels, run, options.lines)
        best = {
            name: min(
                measure([*command, str(qrels), str(run)])
                for _ in range(options.repeats)
            )
            for name, command in tools.items()
        }
    ours, _, _, expected = best["thedal"]
    for name, (seconds, busy, megabytes, figures) in best.items():
        print(
            f"{name:<12}{seconds:>6.2f} s{busy:>6.2f} s of CPU"
            f"{megabytes:>6.0f} MB{seconds / ours:>6.1f} x"
        )
        if figures != expected:
            sys.exit(f"{name} prints other figures")


if __name__ == "__main__":
    main()
