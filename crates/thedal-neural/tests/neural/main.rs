//! The models against the reference libraries' outputs in `fixtures/neural`.

mod bert;
mod refusals;
#[cfg(feature = "whisper")]
mod whisper;

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use thedal_neural::Source;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

fn toy(name: &str) -> Source {
    Source::folder(fixture("neural").join(name))
}

/// The toy models of these names, and the hub's if they may be fetched.
fn models(toys: &[&'static str], hub: &[&'static str]) -> Vec<(&'static str, Source)> {
    let mut models: Vec<_> = toys.iter().map(|&name| (name, toy(name))).collect();
    if std::env::var_os("THEDAL_HUB_TESTS").is_some() {
        models.extend(hub.iter().map(|&id| (id, Source::hub(id))));
    } else {
        _ = writeln!(std::io::stderr(), "skipped {hub:?}: THEDAL_HUB_TESTS is unset");
    }
    models
}

fn reference<T: DeserializeOwned>(name: &str) -> T {
    let file = std::fs::read(fixture("neural/references.json")).unwrap();
    T::deserialize(&serde_json::from_slice::<serde_json::Value>(&file).unwrap()[name]).unwrap()
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}
