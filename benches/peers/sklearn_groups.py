"""scikit-learn's time to group texts on one thread, to set beside the `groups` experiment's.

Needs `pip install scikit-learn`. Run it as `python sklearn_groups.py docs.jsonl`.
"""

import argparse
import importlib
import json
import timeit
from functools import partial
from pathlib import Path
from typing import Any

cluster: Any = importlib.import_module("sklearn.cluster")
pairwise: Any = importlib.import_module("sklearn.metrics.pairwise")
text: Any = importlib.import_module("sklearn.feature_extraction.text")
threadpoolctl: Any = importlib.import_module("threadpoolctl")


def group(texts: list[str]) -> Any:
    """Average linkage over TF-IDF cosines, with neither stemming nor labels."""
    vectorizer = text.TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2)
    distances = pairwise.cosine_distances(vectorizer.fit_transform(texts))
    merger = cluster.AgglomerativeClustering(5, metric="precomputed", linkage="average")
    return merger.fit_predict(distances)


def main() -> None:
    """Prints the best of three times for the file's first texts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    lines = parser.parse_args().documents.read_text(encoding="utf-8").split("\n")
    texts = [json.loads(line)["text"] for line in lines if line]
    threadpoolctl.threadpool_limits(1)
    for size in (10, 100, 1000):
        seconds = min(timeit.repeat(partial(group, texts[:size]), number=1, repeat=3))
        print(f"{size:>5} hits {seconds * 1e3:>8.1f} ms")


if __name__ == "__main__":
    main()
