//! Transcribes recordings, and prints a line of JSON for each.
//!
//! `cargo run --release -p thedal-neural --example transcribe -- MODEL LANGUAGE [--english] AUDIO...`

use std::io::{self, Write};
use std::time::Instant;

use serde_json::json;
use thedal_dsp::Audio;
use thedal_neural::Whisper;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flags, arguments): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--english");
    let [model, language, files @ ..] = &arguments[..] else {
        return Err("name a model, a language and recordings".into());
    };
    let whisper = Whisper::load(&model.parse()?)?.with_english(!flags.is_empty());
    for file in files {
        let audio = Audio::open(file)?;
        let start = Instant::now();
        let heard = whisper.transcribe(&audio, language)?;
        let line =
            json!({ "file": file, "seconds": start.elapsed().as_secs_f32(), "heard": heard });
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
