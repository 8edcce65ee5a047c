"""Times Thedal's tagging and morphology against UDPipe 1's, on one thread.

    pip install ufal.udpipe
    python benches/peers/udpipe_tagging.py target/release/thedal TRAIN.conllu TEXT

UDPipe is trained on the treebank with its default settings. Both get the same tokens. UDPipe's time
is its tagging alone; Thedal's is the whole command, which also starts, reads and writes.
"""

import argparse
import gzip
import importlib
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

udpipe: Any = importlib.import_module("ufal.udpipe")

ROUNDS = 3


def parse(conllu: str) -> list[Any]:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(conllu)
    sentences = []
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    return sentences


def train(treebank: Path, model: Path) -> Any:
    data = treebank.read_bytes()
    text = (gzip.decompress(data) if treebank.suffix == ".gz" else data).decode()
    sentences, none = udpipe.Sentences(), udpipe.Trainer.NONE
    for sentence in parse(text):
        sentences.append(sentence)
    trained = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), none, "", none
    )
    model.write_bytes(trained)
    return udpipe.Model.load(str(model))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("thedal", "treebank", "text"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    analyze = [arguments.thedal, "analyze", "--lang", "ta", "--without"]

    with tempfile.TemporaryDirectory() as folder:
        model = train(arguments.treebank, Path(folder, "udpipe"))
        tokens = Path(folder, "tokens.conllu")
        tokenize = [*analyze, "tagging,morphology,senses", arguments.text]
        tokens.write_bytes(subprocess.check_output(tokenize))

        times: dict[str, list[float]] = {"UDPipe": [], "Thedal": []}
        for _ in range(ROUNDS):
            sentences = parse(tokens.read_text(encoding="utf-8"))
            start = time.perf_counter()
            for sentence in sentences:
                model.tag(sentence, udpipe.Model.DEFAULT)
            times["UDPipe"].append(time.perf_counter() - start)

            start = time.perf_counter()
            command = [*analyze, "chunks,names,senses", tokens]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times["Thedal"].append(time.perf_counter() - start)

    words = sum(len(sentence.words) - 1 for sentence in sentences)
    speeds = {name: words / statistics.median(taken) for name, taken in times.items()}
    for name, speed in speeds.items():
        print(f"{name}: {speed:,.0f} words a second")
    print(f"Ratio: {speeds['Thedal'] / speeds['UDPipe']:.1f}, on {words:,} words")


if __name__ == "__main__":
    main()
