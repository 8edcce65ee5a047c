"""gensim's word2vec beside `thedal train word2vec`, with the same words and settings.

Needs `pip install gensim`. Run it as `python gensim_word2vec.py DOCS.jsonl THEDAL`. gensim's time
leaves out reading and stemming, and Thedal's is the whole command's.
"""

import argparse
import importlib
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

gensim: Any = importlib.import_module("gensim")

EPOCHS = 5
SETTINGS = {"sg": 1, "vector_size": 96, "window": 10, "min_count": 3, "negative": 5}
STOP_WORDS = Path(__file__).parents[2] / "crates/thedal-core/src/english_stop_words.txt"


def stems(path: Path) -> list[list[str]]:
    """Each document's stems, without stop words."""
    stop_words = set(STOP_WORDS.read_text(encoding="utf-8").split())
    stem = cache(gensim.parsing.PorterStemmer().stem)
    documents = map(json.loads, path.read_text(encoding="utf-8").rstrip().split("\n"))
    texts = (
        f"{document.get('title', '')} {document['text']}".lower()
        for document in documents
    )
    words = (re.findall(r"\w+", re.sub(r"['\u2019]s\b", "", text)) for text in texts)
    return [[stem(word) for word in text if word not in stop_words] for text in words]


def report(name: str, work: Callable[[], Any]) -> None:
    """Prints the time that the work takes, on the clock and on all processors together."""
    before, start = os.times(), time.perf_counter()
    work()
    processors = sum(os.times()[:4]) - sum(before[:4])
    print(
        f"{name:<20} {time.perf_counter() - start:6.2f} s, {processors:6.2f} s of CPU"
    )


def main() -> None:
    """Trains both, and gensim on every core."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("thedal")
    arguments = parser.parse_args()
    texts, workers = stems(arguments.documents), os.cpu_count()
    train = partial(
        gensim.models.Word2Vec, texts, epochs=EPOCHS, workers=workers, **SETTINGS
    )
    report(f"gensim, {workers} threads", train)
    with tempfile.TemporaryDirectory() as folder:
        command = [arguments.thedal, "train", "word2vec", arguments.documents]
        command += ["--epochs", str(EPOCHS), "--out", Path(folder) / "vectors"]
        report("Thedal, 1 thread", partial(subprocess.run, command, check=True))


if __name__ == "__main__":
    main()
