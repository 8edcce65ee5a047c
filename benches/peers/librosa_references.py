"""Writes the values that thedal-dsp's tests expect, from librosa, PyWavelets and SciPy.

Needs `pip install librosa PyWavelets`. Run it as `python librosa_references.py fixtures/audio`.
"""

import argparse
import importlib
from pathlib import Path
from typing import Any

librosa: Any = importlib.import_module("librosa")
linalg: Any = importlib.import_module("scipy.linalg")
np: Any = importlib.import_module("numpy")
pywt: Any = importlib.import_module("pywt")

# Silence, onsets and vowels, and away from the ends, where deltas are padded.
FRAMES = [4, 12, 20, 33, 47, 60, 90]
FRAMING = {"n_fft": 400, "hop_length": 160, "center": False}


def packets(signal: Any, levels: int) -> list[Any]:
    """Wavelet-packet bands by rising frequency."""
    tree = pywt.WaveletPacket(signal, "db2", "periodization", maxlevel=levels)
    return [node.data for node in tree.get_level(levels, "freq")]


def lpcc(signal: Any, order: int, coefficients: int) -> Any:
    """By solving the normal equations and transforming the log spectrum, with no recursion."""
    lags = np.correlate(signal, signal, "full")[len(signal) - 1 :][: order + 1]
    lags[0] = lags[0] * (1 + 1e-6) + 1e-10
    weights = linalg.solve_toeplitz(lags[:-1], lags[1:])
    cepstrum = -2 * np.fft.irfft(np.log(abs(np.fft.rfft([1, *-weights], 65536))))
    return [np.log(lags[0] - weights @ lags[1:]) / 2, *cepstrum[1:coefficients]]


def packet_mfcc(frames: Any) -> Any:
    """Packet energies under librosa's mel bands, a column a frame."""
    hann = librosa.filters.get_window("hann", 400)
    padded = np.pad(frames * hann, [(0, 0), (0, 48)])
    energies = np.array([[band @ band for band in packets(row, 6)] for row in padded])
    # The odd bins of this transform lie at the packets' centres.
    bank = librosa.filters.mel(sr=16000, n_fft=256, n_mels=24)[:, 1::2]
    return librosa.feature.mfcc(S=librosa.power_to_db(bank @ energies.T), n_mfcc=13)


def references(speech: Any) -> dict[str, Any]:
    """Each test's expected values."""
    mfcc = librosa.feature.mfcc(y=speech, sr=16000, n_mfcc=13, n_mels=40, **FRAMING)
    mel = librosa.feature.melspectrogram(y=speech, sr=16000, n_mels=128, **FRAMING)
    frames = librosa.util.frame(speech, frame_length=400, hop_length=160, axis=0)
    before = np.hstack([frames[:, :1], frames[:, :-1]])
    tapered = ((frames - 0.97 * before) * np.hamming(400))[FRAMES]
    # An odd length, which halves to both odd and even ones.
    signal = speech[4000:4043]
    octaves = pywt.wavedec(signal, "db2", "periodization", 3)
    return {
        "mfcc": mfcc.T[FRAMES],
        "deltas": librosa.feature.delta(mfcc, width=5).T[FRAMES],
        "mel-128": mel.T[20],
        "lpcc": [lpcc(row, 18, 13) for row in tapered],
        "packet-mfcc": packet_mfcc(frames).T[FRAMES],
        "packet-lpcc": [[lpcc(x, 6, 6) for x in packets(row, 2)] for row in tapered],
        "wavelets": np.concatenate([*reversed(octaves)]),
        "packets": packets(signal, 3),
    }


def main() -> None:
    """Writes `references.tsv` beside `query.wav`."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    speech, _ = librosa.load(folder / "query.wav", sr=None, dtype=np.float64)
    with (folder / "references.tsv").open("w", encoding="utf-8") as out:
        for name, values in references(speech).items():
            print(name, *(f"{x:.6g}" for x in np.ravel(values)), sep="\t", file=out)


if __name__ == "__main__":
    main()
