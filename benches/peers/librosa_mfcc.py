"""librosa's MFCC speed on one thread, to set beside thedal-dsp's `mfcc_speed` example.

Needs `pip install librosa`. Run it as `python librosa_mfcc.py RECORDING`.
"""

import argparse
import importlib
import time
from collections.abc import Callable
from functools import partial
from typing import Any

librosa: Any = importlib.import_module("librosa")
np: Any = importlib.import_module("numpy")
threadpoolctl: Any = importlib.import_module("threadpoolctl")

RATE = 16000
SECONDS = [1, 5, 30, 300]
FRAMING = {"n_fft": 400, "hop_length": 160, "center": False}
BANK = librosa.filters.mel(sr=RATE, n_fft=400, n_mels=40)


def usual(clip: Any) -> Any:
    """The one call that users make, which builds its filter bank each time."""
    return librosa.feature.mfcc(y=clip, sr=RATE, n_mfcc=13, n_mels=40, **FRAMING)


def bank_kept(clip: Any) -> Any:
    """The same result, with the filter bank built beforehand."""
    power = BANK @ abs(librosa.stft(clip, **FRAMING)) ** 2
    return librosa.feature.mfcc(S=librosa.power_to_db(power), n_mfcc=13)


def fastest(work: Callable[[], Any], repeats: int) -> float:
    """The least time that the work takes, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    """Loops the recording to each length, and prints multiples of real time."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording")
    speech, _ = librosa.load(parser.parse_args().recording, sr=RATE)
    usual(speech)
    threadpoolctl.threadpool_limits(1)
    for seconds in SECONDS:
        clip = np.resize(speech, seconds * RATE)
        for method in (usual, bank_kept):
            speed = seconds / fastest(partial(method, clip), 10 + 600 // seconds)
            print(f"{seconds:>4} s  {method.__name__:<10} {speed:>6.0f} x real time")


if __name__ == "__main__":
    main()
