"""CRFsuite on the split of `thedal experiment chunks-and-names`.

Needs `pip install python-crfsuite`. Run it as `python crfsuite_spans.py DATA`.
"""

import argparse
import gzip
import importlib
import itertools
import tempfile
import time
from pathlib import Path
from typing import Any

pycrfsuite: Any = importlib.import_module("pycrfsuite")

CORPUS = "annotated/research/aukbc_tva/tva_news.tsv.gz"
COLUMNS = {"chunks": 2, "names": 3}
# The customary L2 penalty is 0.1. Chunks do better on the ninth tenth with more.
C2 = {"chunks": 2.0, "names": 0.1}

Sentence = list[list[str]]


def read(path: Path) -> list[Sentence]:
    """The first occurrence of each sentence, as rows of cells."""
    first: dict[tuple[str, ...], Sentence] = {}
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        for has_text, group in itertools.groupby(lines, lambda row: bool(row.strip())):
            if has_text:
                rows = [[cell.strip() for cell in row.split("\t")] for row in group]
                first.setdefault(tuple(row[0] for row in rows), rows)
    return list(first.values())


def spans(labels: list[str]) -> set[tuple[int, int, str]]:
    """Starts, ends and classes, as conlleval finds them."""
    found: list[tuple[int, int, str]] = []
    for at, label in enumerate(labels):
        kind = label[2:]
        if label.startswith("I-") and found and found[-1][1:] == (at, kind):
            found[-1] = (found[-1][0], at + 1, kind)
        elif label.startswith(("B-", "I-")):
            found.append((at, at + 1, kind))
    return set(found)


def bio(sentence: Sentence, column: int) -> list[str]:
    """A column's labels, with malformed ones outside and every span opened by B."""
    labels = ["O"] * len(sentence)
    for start, end, kind in spans([row[column] for row in sentence]):
        labels[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return labels


def features(sentence: Sentence) -> list[list[str]]:
    """CoNLL-2000's word and tag windows, with affixes and shapes."""
    words = ["<s>"] * 2 + [row[0].lower() for row in sentence] + ["</s>"] * 2
    tags = ["<s>"] * 2 + [row[1] for row in sentence] + ["</s>"] * 2
    rows = []
    for at in range(2, len(words) - 2):
        word = words[at]
        row = ["bias", f"digits={word.isdigit()},{any(map(str.isdigit, word))}"]
        row += [f"stop={'.' in word}", f"hyphen={'-' in word}"]
        for name, values, longest in (("w", words, 2), ("t", tags, 3)):
            for size in range(1, longest + 1):
                for start in range(-2, 4 - size):
                    gram = "|".join(values[at + start : at + start + size])
                    row.append(f"{name}{size}[{start}]={gram}")
        for size in range(1, 7):
            row += [f"prefix{size}={word[:size]}", f"suffix{size}={word[-size:]}"]
        for side, size in itertools.product((-1, 1), (2, 3, 4)):
            row.append(f"suffix{size}[{side}]={words[at + side][-size:]}")
        rows.append(row)
    return rows


def measure(
    train: list[Sentence], test: list[Sentence], column: int, c1: float, c2: float
) -> str:
    """Trains by L-BFGS and gives the cells of a table row."""
    started = time.process_time()
    trainer = pycrfsuite.Trainer(verbose=False)
    for sentence in train:
        trainer.append(features(sentence), bio(sentence, column))
    trainer.set_params(
        {
            "c1": c1,
            "c2": c2,
            "max_iterations": 100,
            "feature.possible_transitions": True,
        }
    )
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        training = time.process_time() - started
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/model")
        started = time.process_time()
        found = [spans(tagger.tag(features(sentence))) for sentence in test]
        per_word = (time.process_time() - started) / sum(map(len, test))
    expected = [spans(bio(sentence, column)) for sentence in test]
    correct = sum(len(a & b) for a, b in zip(expected, found, strict=True))
    wanted, given = sum(map(len, expected)), sum(map(len, found))
    scores = (correct / max(given, 1), correct / wanted, 2 * correct / (wanted + given))
    cells = [f"{score:.3f}" for score in scores]
    return " | ".join([str(wanted), *cells, f"{training:.0f}", f"{per_word * 1e6:.0f}"])


def main() -> None:
    """Prints a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--task", choices=COLUMNS, action="append")
    parser.add_argument("--c1", type=float, default=0.1)
    parser.add_argument("--c2", type=float)
    parser.add_argument("--dev", action="store_true", help="test on the ninth tenth")
    options = parser.parse_args()

    sentences = read(options.data / CORPUS)
    tenth = len(sentences) // 10
    if options.dev:
        sentences = sentences[:-tenth]
    train, test = sentences[:-tenth], sentences[-tenth:]
    print(f"{len(train)} sentences to train on, {len(test)} to test on\n")
    print("| Task | Spans | Precision | Recall | F | Training, s | µs a word |")
    print("|---|---|---|---|---|---|---|")
    for task in options.task or COLUMNS:
        c2 = C2[task] if options.c2 is None else options.c2
        cells = measure(train, test, COLUMNS[task], options.c1, c2)
        print(f"| {task} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
