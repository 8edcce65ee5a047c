"""Compares Thedal's Whisper with faster-whisper (int8, greedy) on the same model and clips.

    pip install faster-whisper transformers torch
    cargo build --release -p thedal-neural --example transcribe
    python benches/peers/faster_whisper_speech.py target/release/examples/transcribe LABELS.tsv

A line of the labels is a file, a speaker and the transcript. Both get the same threads, and are
timed with the model loaded and the audio decoded. Thedal searches for four alternatives.
"""

import argparse
import importlib
import json
import os
import resource
import subprocess
import tempfile
import time
import unicodedata
from pathlib import Path
from typing import Any

faster_whisper: Any = importlib.import_module("faster_whisper")
converters: Any = importlib.import_module("ctranslate2.converters")

# The texts, and the seconds of wall and processor time.
Result = tuple[list[str], float, float]


def letters(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    return [letter for letter in text if unicodedata.category(letter)[0] in "LMN"]


def edits(heard: list[str], said: list[str]) -> int:
    row = list(range(len(said) + 1))
    for count, letter in enumerate(heard, 1):
        above, row = row, [count]
        for at, other in enumerate(said):
            row.append(
                min(above[at + 1] + 1, row[at] + 1, above[at] + (letter != other))
            )
    return row[-1]


def run_peer(model: str, language: str, files: list[Path], threads: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        copied = ["tokenizer.json", "preprocessor_config.json"]
        converter = converters.TransformersConverter(model, copy_files=copied)
        converter.convert(folder, quantization="int8", force=True)
        whisper = faster_whisper.WhisperModel(
            folder, compute_type="int8", cpu_threads=threads
        )
    clips = [faster_whisper.decode_audio(str(file)) for file in files]
    texts, wall, processor = [], time.perf_counter(), time.process_time()
    for clip in clips:
        segments, _ = whisper.transcribe(
            clip, language=language, beam_size=1, temperature=0, without_timestamps=True
        )
        texts.append("".join(segment.text for segment in segments))
    return texts, time.perf_counter() - wall, time.process_time() - processor


def run_thedal(command: list[str], threads: int) -> Result:
    """Its processor time is the whole command's, loading included."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output(
        command, env={**os.environ, "RAYON_NUM_THREADS": str(threads)}
    )
    processor = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    lines = [json.loads(line) for line in output.splitlines()]
    texts = [
        "".join(best["text"] for best in line["heard"]["alternatives"][:1])
        for line in lines
    ]
    return texts, sum(line["seconds"] for line in lines), processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcribe")
    parser.add_argument("labels", type=Path)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--language", default="ta")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--every", type=int, default=1, help="take only every nth clip")
    arguments = parser.parse_args()
    lines = arguments.labels.read_text(encoding="utf-8").splitlines()[
        :: arguments.every
    ]
    rows = [line.split("\t") for line in lines]
    files = [arguments.labels.parent / row[0] for row in rows]
    said = [letters(row[2]) for row in rows]

    model, language, threads = arguments.model, arguments.language, arguments.threads
    results = {
        "Thedal": run_thedal(
            [arguments.transcribe, model, language, *map(str, files)], threads
        ),
        "faster-whisper": run_peer(model, language, files, threads),
    }
    for name, (texts, wall, processor) in results.items():
        errors = sum(
            edits(letters(text), truth) for text, truth in zip(texts, said, strict=True)
        )
        print(
            f"{name}: CER {errors / sum(map(len, said)):.3f}, {wall / len(files):.2f} s a clip, "
            f"{processor / len(files):.2f} s of processor time"
        )
    print(
        f"Ratio: {results['faster-whisper'][1] / results['Thedal'][1]:.1f}, on {len(files)} clips"
    )


if __name__ == "__main__":
    main()
