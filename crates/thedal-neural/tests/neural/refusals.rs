use std::fs;

use thedal_neural::{CrossEncoder, SentenceEncoder, Source};

use crate::{fixture, toy};

/// Why a toy encoder is refused once one of its files has been changed.
fn refusal(file: &str, change: impl Fn(Vec<u8>) -> Vec<u8>) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    let files = ["modules.json", "config.json", "sentence_bert_config.json", "tokenizer.json"];
    for name in files.into_iter().chain([
        "tokenizer_config.json",
        "model.safetensors",
        "1_Pooling/config.json",
    ]) {
        let bytes = fs::read(fixture("neural/mean").join(name)).unwrap();
        fs::write(folder.path().join(name), if name == file { change(bytes) } else { bytes })
            .unwrap();
    }
    SentenceEncoder::load(&Source::folder(folder.path())).unwrap_err().to_string()
}

#[test]
fn a_model_of_another_kind_is_explained() {
    for (file, from, to, cause) in [
        ("config.json", "\"bert\"", "\"mpnet\"", "config.json: only BERT"),
        ("config.json", "heads\": 2", "heads\": 0", "multiples of 16"),
        ("config.json", "layers\": 2", "layers\": 9000000000000", "is missing"),
        ("config.json", "size\": 80", "size\": 96", "has the shape [80, 32], not 96 by 32"),
        ("config.json", "{", "", "at line 2"),
        ("tokenizer.json", "[CLS]", "<s>", "tokenizer.json: lacks [CLS]"),
        ("tokenizer.json", "\"rain\": 6", "\"rain\": 600", "a token beyond"),
        ("1_Pooling/config.json", "\"mean\"", "\"max\"", "only CLS or mean pooling"),
        ("modules.json", ".Pooling", ".LSTM", "modules.json: only Transformer"),
        ("modules.json", "1_Pooling", "../1_Pooling", "lies outside"),
    ] {
        let refusal =
            refusal(file, |bytes| String::from_utf8(bytes).unwrap().replace(from, to).into());
        assert!(refusal.contains(cause), "{refusal}");
    }
    let refusal = CrossEncoder::load(&toy("mean")).unwrap_err().to_string();
    assert!(refusal.contains("classifier.weight is missing"), "{refusal}");
}

#[test]
fn damaged_weights_are_refused() {
    let refusal = |change: fn(Vec<u8>) -> Vec<u8>| refusal("model.safetensors", change);
    assert!(refusal(|_| Vec::new()).contains("model.safetensors: not a safetensors file"));
    assert!(refusal(|_| b"version https://git-lfs".into()).contains("not a safetensors file"));
    assert!(refusal(|bytes| bytes[..bytes.len() - 1].into()).contains("and should have"));
    assert!(refusal(|bytes| [&bytes[..8], b"?", &bytes[9..]].concat()).contains("damaged header"));
    let erased = |mut bytes: Vec<u8>| {
        let middle = bytes.len() / 2;
        bytes[middle..].fill(0xFF);
        bytes
    };
    assert!(refusal(erased).contains("a weight is not a number"));
}

#[test]
fn a_source_that_is_nowhere_is_explained() {
    let refusal = |source| SentenceEncoder::load(&source).unwrap_err().to_string();
    assert!(refusal("LaBSE".parse().unwrap()).starts_with("LaBSE: not a folder, nor a hub id"));
    assert!(refusal(Source::hub("../up")).contains("owner/name"));
}
