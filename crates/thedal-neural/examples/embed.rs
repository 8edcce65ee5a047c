//! Embeds each line of standard input, and prints its vector as JSON.
//!
//! `cargo run --release -p thedal-neural --example embed -- MODEL [f32] < texts.txt`

use std::io::{self, Write};
use std::time::Instant;

use thedal_neural::{Precision, SentenceEncoder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let source = arguments.next().ok_or("name a hub model or a folder")?.parse()?;
    let exact = arguments.next().is_some_and(|precision| precision == "f32");
    let texts: Vec<String> = io::stdin().lines().collect::<Result<_, _>>()?;

    let start = Instant::now();
    let precision = if exact { Precision::F32 } else { Precision::Int8 };
    let encoder = SentenceEncoder::load_with(&source, precision)?;
    let loaded = Instant::now();
    let vectors = encoder.embed(&texts)?;
    let (loading, embedding) = ((loaded - start).as_secs_f64(), loaded.elapsed().as_secs_f64());
    let tokens: usize = texts.iter().map(|text| encoder.count_tokens(text)).sum();
    eprintln!("Loaded in {loading:.3} s. Embedded {tokens} tokens in {embedding:.3} s.");

    let mut output = io::stdout().lock();
    for vector in vectors {
        writeln!(output, "{}", serde_json::to_string(&vector)?)?;
    }
    Ok(())
}
