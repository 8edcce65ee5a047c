//! Whisper's tokens, as the bytes that they write.

use std::collections::HashMap;

use serde::Deserialize;

use crate::{Error, Source};

#[derive(Deserialize)]
struct Generation {
    decoder_start_token_id: u32,
    eos_token_id: u32,
    no_timestamps_token_id: u32,
    lang_to_id: HashMap<String, u32>,
    task_to_id: Tasks,
    suppress_tokens: Option<Vec<u32>>,
}

#[derive(Deserialize)]
struct Tasks {
    transcribe: u32,
    translate: u32,
}

#[derive(Deserialize)]
struct Tokenizer {
    model: Model,
}

#[derive(Deserialize)]
struct Model {
    vocab: HashMap<String, u32>,
}

pub(super) struct Vocabulary {
    /// Empty for tokens that are never to be written, such as brackets and musical notes.
    texts: Vec<Vec<u8>>,
    languages: HashMap<String, u32>,
    pub start: u32,
    pub end: u32,
    pub transcribe: u32,
    pub translate: u32,
    pub no_speech: u32,
    pub no_timestamps: u32,
}

impl Vocabulary {
    /// Loads the vocabulary of a network that knows `size` tokens.
    pub fn load(source: &Source, size: usize) -> Result<Self, Error> {
        let (config, path): (Generation, _) = source.json("generation_config.json")?;
        let (start, end) = (config.decoder_start_token_id, config.eos_token_id);
        let (Tasks { transcribe, translate }, no_timestamps) =
            (config.task_to_id, config.no_timestamps_token_id);
        let no_speech = no_timestamps.wrapping_sub(1);
        let special = [start, end, transcribe, translate, no_speech, no_timestamps];
        if special.iter().chain(config.lang_to_id.values()).any(|&token| token as usize >= size) {
            return Err(Error::model(&path, format!("names a token beyond the model's {size}")));
        }

        let (Tokenizer { model: Model { vocab: pieces } }, path) = source.json("tokenizer.json")?;
        if pieces.len() < end as usize {
            return Err(Error::model(&path, format!("has fewer than {end} tokens")));
        }
        let suppressed = config.suppress_tokens.unwrap_or_default();
        let bytes = byte_letters();
        let mut texts = vec![Vec::new(); end as usize];
        for (piece, token) in pieces {
            if token < end && !suppressed.contains(&token) {
                let text: Option<_> =
                    piece.chars().map(|letter| bytes.get(&letter).copied()).collect();
                texts[token as usize] = text.ok_or_else(|| {
                    Error::model(&path, format!("{piece:?} is not a byte-level token"))
                })?;
            }
        }
        let languages = config.lang_to_id;
        Ok(Self { texts, languages, start, end, transcribe, translate, no_speech, no_timestamps })
    }

    pub fn language(&self, tag: &str) -> Option<u32> {
        self.languages.get(&format!("<|{tag}|>")).copied()
    }

    pub fn text(&self, token: u32) -> &[u8] {
        self.texts.get(token as usize).map_or(&[], Vec::as_slice)
    }
}

/// The letter that stands for each byte in a token: itself if printable, else one from U+0100.
fn byte_letters() -> HashMap<char, u8> {
    let (printable, rest): (Vec<u8>, Vec<u8>) =
        (0..=u8::MAX).partition(|byte| matches!(byte, b'!'..=b'~' | 0xA1..=0xAC | 0xAE..));
    printable.into_iter().map(|byte| (byte.into(), byte)).chain(('\u{100}'..).zip(rest)).collect()
}
