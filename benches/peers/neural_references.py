"""Makes fixtures/neural: toy models, and what the reference libraries say of them and of real ones.

    pip install sentence-transformers transformers torch soundfile
    python benches/peers/neural_references.py fixtures

The toy BERTs are random. The toy Whisper has learnt a few answers for one recording by heart.
"""

import argparse
import importlib
import json
import string
from pathlib import Path
from typing import Any

soundfile: Any = importlib.import_module("soundfile")
sentence_transformers: Any = importlib.import_module("sentence_transformers")
tokenizers: Any = importlib.import_module("tokenizers")
torch: Any = importlib.import_module("torch")
transformers: Any = importlib.import_module("transformers")

TEXTS = [
    "rain",
    "",
    "சென்னையில் பெய்த கனமழையால் பல சாலைகள் மூடப்பட்டன.",
    "किसानों को नया कर्ज़ मिलेगा।",
    "The café's NAÏVE owner paid $4.50\u00a0— twice! 東京 ra\u200din\t🙂 " + "x" * 101,
    "Farmers in the delta waited three weeks for rain, and then sowed a shorter crop. "
    * 20,
]
QUERY = "Why were the roads closed?"
PASSAGES = [
    "Heavy rain flooded the city, and many roads were closed.",
    "Gold is dearer this week.",
    "The bridge was shut for repairs. " * 100,
]
# Only so many of a real model's dimensions are kept.
DIMENSIONS = 32

SPECIAL = "endoftext startoftranscript en ta hi ne ja translate transcribe nospeech notimestamps"
TOKEN = {name: 256 + index for index, name in enumerate(SPECIAL.split())}
# The samples heard, the language, the task, the answer and its probability.
LESSONS = [
    (16_000, "en", "transcribe", b"heavy rain", 0.7),
    (16_000, "en", "transcribe", b"heavy train", 0.3),
    (8_000, "en", "transcribe", b"half", 1.0),
    (16_000, "ta", "transcribe", "கன மழை".encode(), 0.7),
    (16_000, "ta", "transcribe", "கன மலை".encode(), 0.3),
    (16_000, "ta", "translate", b"heavy rain", 1.0),
    (16_000, "hi", "transcribe", "дождь".encode(), 0.7),
    (16_000, "hi", "transcribe", "बारिश".encode(), 0.3),
    (16_000, "ja", "transcribe", "大雨".encode()[:-1], 0.7),
    (16_000, "ja", "transcribe", "大雨".encode(), 0.3),
    (16_000, "ne", "transcribe", ("ठूलो " + "पानी " * 10).encode(), 1.0),
]


def scrambled(model: Any) -> Any:
    """Biases and gains start as zeros and ones, which would hide their absence."""
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data += 0.15 * torch.randn_like(parameter)
    return model.eval()


def make_berts(folder: Path) -> None:
    letters = string.ascii_lowercase + string.digits + "கனமழைல்"
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "the",
        "rain",
        "road",
        "##ed",
        "##ers",
    ]
    pieces += [*letters, *(f"##{letter}" for letter in letters), *".,'$—東"]
    tokenizer = transformers.BertTokenizer(
        vocab={piece: index for index, piece in enumerate(pieces)}, model_max_length=96
    )
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=80,
        num_attention_heads=2,
        num_hidden_layers=2,
        max_position_embeddings=96,
        num_labels=1,
    )
    classifier = scrambled(transformers.BertForSequenceClassification(config))
    classifier.to(torch.bfloat16).save_pretrained(folder / "cross")
    tokenizer.save_pretrained(folder / "cross")

    modules = importlib.import_module(
        "sentence_transformers.sentence_transformer.modules"
    )
    bert = modules.Transformer(str(folder / "cross"))
    for name, rest in {
        "mean": [modules.Pooling(32, "mean")],
        "first": [
            modules.Pooling(32, "cls"),
            modules.Dense(32, 20),
            modules.Normalize(),
        ],
    }.items():
        encoder = sentence_transformers.SentenceTransformer(modules=[bert, *rest])
        encoder.half().save(str(folder / name), create_model_card=False)


def features(samples: Any) -> Any:
    extractor = transformers.WhisperFeatureExtractor()
    return extractor(samples, sampling_rate=16_000, return_tensors="pt").input_features


def log_probabilities(model: Any, sound: Any, tokens: list[int]) -> Any:
    inputs = torch.tensor([tokens])
    return (
        model(encoder_outputs=sound, decoder_input_ids=inputs).logits[0].log_softmax(-1)
    )


def make_whisper(folder: Path, samples: Any) -> None:
    end, start = TOKEN["endoftext"], TOKEN["startoftranscript"]
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    config = transformers.WhisperConfig(
        vocab_size=256 + len(TOKEN),
        d_model=32,
        max_target_positions=160,
        decoder_start_token_id=start,
        begin_suppress_tokens=None,
        **{f"{kind}_token_id": end for kind in ("bos", "eos", "pad")},
        **{
            f"{part}_{key}": size
            for part in ("encoder", "decoder")
            for key, size in sizes.items()
        },
    )
    model = scrambled(transformers.WhisperForConditionalGeneration(config))
    with torch.no_grad():
        sounds = {
            n: model.model.encoder(features(samples[:n])) for n in (8_000, 16_000)
        }
    optimizer = torch.optim.Adam(model.model.decoder.parameters(), 0.01)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.01, 400)
    for _ in range(400):
        optimizer.zero_grad()
        for heard, language, task, answer, weight in LESSONS:
            prompt = [start, TOKEN[language], TOKEN[task], TOKEN["notimestamps"]]
            scores = log_probabilities(model, sounds[heard], [*prompt, *answer])[3:]
            (-weight * scores[range(len(scores)), [*answer, end]].sum()).backward()
        optimizer.step()
        schedule.step()

    model.generation_config = transformers.GenerationConfig(
        decoder_start_token_id=start,
        eos_token_id=end,
        no_timestamps_token_id=TOKEN["notimestamps"],
        lang_to_id={f"<|{tag}|>": TOKEN[tag] for tag in ("en", "ta", "hi", "ne", "ja")},
        task_to_id={task: TOKEN[task] for task in ("transcribe", "translate")},
    )
    model.half().save_pretrained(folder)
    letters = importlib.import_module(
        "transformers.convert_slow_tokenizer"
    ).bytes_to_unicode()
    bpe = tokenizers.models.BPE({letter: byte for byte, letter in letters.items()}, [])
    tokenizers.Tokenizer(bpe).save(str(folder / "tokenizer.json"), pretty=False)


def transcribe(name: str, samples: Any) -> dict[str, Any]:
    """Greedy English."""
    model = transformers.WhisperForConditionalGeneration.from_pretrained(name).float()
    settings, sound = model.generation_config, model.model.encoder(features(samples))
    tokens = [settings.decoder_start_token_id, settings.lang_to_id["<|en|>"]]
    tokens += [settings.task_to_id["transcribe"], settings.no_timestamps_token_id]
    total = 0.0
    while tokens[-1] != settings.eos_token_id:
        scores = log_probabilities(model, sound, tokens)
        scores[-1, settings.suppress_tokens or []] = -torch.inf
        tokens.append(int(scores[-1].argmax()))
        total += float(scores[-1].max())
    no_speech = float(scores[0, settings.no_timestamps_token_id - 1].exp())
    return {"tokens": len(tokens) - 4, "log_probability": total, "no_speech": no_speech}


def embed(name: str) -> list[list[float]]:
    encoder = sentence_transformers.SentenceTransformer(name).float()
    vectors = encoder.encode(TEXTS, batch_size=1, normalize_embeddings=True)
    return [
        [round(float(value), 5) for value in vector[:DIMENSIONS]] for vector in vectors
    ]


def score(name: str) -> list[float]:
    encoder = sentence_transformers.CrossEncoder(name).float()
    pairs = [(QUERY, passage) for passage in PASSAGES]
    return [
        float(logit)
        for logit in encoder.predict(pairs, activation_fn=torch.nn.Identity())
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fixtures", type=Path)
    fixtures = parser.parse_args().fixtures
    folder = fixtures / "neural"
    samples, _ = soundfile.read(fixtures / "audio/query.wav", dtype="float32")
    torch.manual_seed(0)
    make_berts(folder)
    make_whisper(folder / "whisper", samples)

    references: dict[str, Any] = {"texts": TEXTS, "query": QUERY, "passages": PASSAGES}
    with torch.no_grad():
        for name in ("first", "mean"):
            references[name] = embed(str(folder / name))
        for name in (
            "sentence-transformers/LaBSE",
            "sentence-transformers/all-MiniLM-L6-v2",
        ):
            references[name] = embed(name)
        references["cross"] = score(str(folder / "cross"))
        reranker = "cross-encoder/ms-marco-MiniLM-L6-v2"
        references[reranker] = score(reranker)
        references["whisper"] = transcribe(str(folder / "whisper"), samples)
        references["openai/whisper-tiny"] = transcribe("openai/whisper-tiny", samples)
    text = json.dumps(references, ensure_ascii=False)
    (folder / "references.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
