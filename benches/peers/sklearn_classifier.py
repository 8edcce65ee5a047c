"""scikit-learn's TF-IDF with a linear SVM, beside `thedal train classifier` and `thedal classify`.

Needs `pip install scikit-learn`. Run it as `python sklearn_classifier.py THEDAL TRAIN TEST`, with
the command's path and two JSON Lines files. Each side goes from a file of raw text to a stored
model, and from that to categories. Thedal's times include starting its process; scikit-learn's
leave out starting Python and importing.
"""

import argparse
import importlib
import json
import os
import pickle
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

metrics: Any = importlib.import_module("sklearn.metrics")
pipeline: Any = importlib.import_module("sklearn.pipeline")
svm: Any = importlib.import_module("sklearn.svm")
text: Any = importlib.import_module("sklearn.feature_extraction.text")

REPEATS = 7


def read(path: Path) -> tuple[list[str], list[str]]:
    """The documents' texts, with their titles, and their categories."""
    with path.open(encoding="utf-8") as lines:
        documents = [json.loads(line) for line in lines]
    texts = [f"{each.get('title', '')}\n{each['text']}" for each in documents]
    return texts, [each["category"] for each in documents]


def fastest(work: Callable[[], object]) -> str:
    """The least wall time and the least processor time that the work takes."""

    def clocks() -> tuple[float, float]:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        used = time.process_time() + children.ru_utime + children.ru_stime
        return time.perf_counter(), used

    walls, processors = [], []
    for _ in range(REPEATS):
        before = clocks()
        work()
        after = clocks()
        walls.append(after[0] - before[0])
        processors.append(after[1] - before[1])
    return f"{min(walls) * 1e3:5.0f} ms ({min(processors) * 1e3:4.0f} ms CPU)"


def main() -> None:
    """Prints each side's times and macro F."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("thedal", "train", "test"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "thedal"), Path(folder, "sklearn")

        def run(*arguments: str | os.PathLike[str]) -> str:
            command = [given.thedal.resolve(), *arguments]
            return subprocess.check_output(command, text=True, stderr=subprocess.PIPE)

        def train_ours() -> None:
            run("train", "classifier", given.train, "--out", ours)

        def predict_ours() -> list[str]:
            lines = run("classify", "--model", ours, given.test).splitlines()
            return [line.split("\t")[1] for line in lines]

        def train_theirs() -> None:
            words = text.TfidfVectorizer(sublinear_tf=True, stop_words="english")
            model = pipeline.make_pipeline(words, svm.LinearSVC())
            theirs.write_bytes(pickle.dumps(model.fit(*read(given.train))))

        def predict_theirs() -> list[str]:
            return list(pickle.loads(theirs.read_bytes()).predict(read(given.test)[0]))

        for name, train, predict in (
            ("thedal", train_ours, predict_ours),
            ("scikit-learn", train_theirs, predict_theirs),
        ):
            times = f"train {fastest(train)}  predict {fastest(predict)}"
            f = metrics.f1_score(read(given.test)[1], predict(), average="macro")
            print(f"{name:<13} {times}  macro F {f:.3f}")


if __name__ == "__main__":
    main()
