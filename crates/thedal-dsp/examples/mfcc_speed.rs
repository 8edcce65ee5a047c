//! Times MFCC on a recording looped to several lengths, as `benches/peers/librosa_mfcc.py` does.
//!
//! `cargo run --release -p thedal-dsp --example mfcc_speed -- fixtures/audio/query.wav`

use std::hint::black_box;
use std::time::Instant;

use thedal_dsp::{Audio, Extractor, Features, Mfcc, SPEECH_RATE};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let speech = Audio::open(std::env::args().nth(1).ok_or("name a recording")?)?;
    let methods: [(&str, &dyn Extractor); 2] =
        [("usual", &Features::Mfcc), ("bank_kept", &Mfcc::default())];
    for seconds in [1, 5, 30, 300] {
        let looped = speech.samples().iter().copied().cycle();
        let clip = Audio::new(looped.take(seconds * SPEECH_RATE as usize).collect(), SPEECH_RATE)?;
        for (name, extractor) in methods {
            let time = |_| {
                let start = Instant::now();
                black_box(extractor.extract(black_box(&clip)));
                start.elapsed().as_secs_f64()
            };
            let fastest = (0..10 + 600 / seconds).map(time).fold(f64::INFINITY, f64::min);
            println!("{seconds:>4} s  {name:<10} {:>6.0} x real time", seconds as f64 / fastest);
        }
    }
    Ok(())
}
