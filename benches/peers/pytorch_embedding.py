"""Times Thedal's sentence embeddings against sentence-transformers on PyTorch, and compares them.

    pip install sentence-transformers
    cargo build --release -p thedal-neural --example embed
    python benches/peers/pytorch_embedding.py target/release/examples/embed TEXT

The words and the passages are cut from the text. Both get the same threads, and are timed with the
model loaded, tokenizing included. `--dtype bfloat16` is faster on processors that have it.
"""

import argparse
import importlib
import json
import os
import re
import resource
import subprocess
import time
from pathlib import Path
from typing import Any

sentence_transformers: Any = importlib.import_module("sentence_transformers")
torch: Any = importlib.import_module("torch")

MODELS = ["sentence-transformers/LaBSE", "sentence-transformers/all-MiniLM-L6-v2"]
PASSAGE_WORDS = 200


def run_thedal(
    embed: str, model: str, texts: list[str], threads: int
) -> tuple[Any, float, float]:
    """The vectors, and the seconds of wall and processor time, the latter with loading."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [embed, model],
        input="\n".join(texts),
        env={**os.environ, "RAYON_NUM_THREADS": str(threads)},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    processor = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    vectors = torch.tensor([json.loads(line) for line in done.stdout.splitlines()])
    return vectors, float(re.findall(r"([\d.]+) s\.", done.stderr)[-1]), processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("embed")
    parser.add_argument("text", type=Path)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--dtype", default="float32")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    words = arguments.text.read_text(encoding="utf-8").split()
    starts = range(0, len(words), PASSAGE_WORDS)[:16]
    workloads = {
        "words": list(dict.fromkeys(filter(str.isalpha, words)))[:1_500],
        "passages": [
            " ".join(words[start : start + PASSAGE_WORDS]) for start in starts
        ],
    }

    for model in MODELS:
        peer = sentence_transformers.SentenceTransformer(model, device="cpu")
        peer.to(getattr(torch, arguments.dtype)).encode(words[:8])
        for name, texts in workloads.items():
            ours, our_wall, our_processor = run_thedal(
                arguments.embed, model, texts, arguments.threads
            )
            wall, processor = time.perf_counter(), time.process_time()
            batch = 128 if name == "words" else 8
            theirs = peer.encode(texts, batch_size=batch, convert_to_tensor=True)
            wall, processor = (
                time.perf_counter() - wall,
                time.process_time() - processor,
            )
            cosines = torch.cosine_similarity(ours, theirs.float())
            print(
                f"{model}, {len(texts)} {name}: Thedal {len(texts) / our_wall:,.1f} a second, "
                f"PyTorch {len(texts) / wall:,.1f}. Ratio: {wall / our_wall:.1f} "
                f"({our_processor:.2f} s and {processor:.2f} s of processor time). "
                f"Cosine: mean {cosines.mean():.4f}, least {cosines.min():.4f}"
            )


if __name__ == "__main__":
    main()
