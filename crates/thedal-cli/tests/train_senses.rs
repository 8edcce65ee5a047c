//! `thedal train senses`, run as a user runs it.

use std::path::Path;
use std::process::Command;

use thedal::Language;
use thedal::nlp::sense::SenseModel;

/// Whether the command succeeded, and its messages.
fn train(folder: &Path, arguments: &str) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_thedal"))
        .current_dir(folder)
        .args(["train", "senses", "--out", "senses.bin"])
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_learns_from_your_own_dictionary_and_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let table = "language hi\nword आम\nsense mango | mango\nsense common | common";
    let corpus = "मीठा आम\tsweet mango\nआम मीठा है\nआम आदमी\tcommon man\nआम आदमी है";
    std::fs::write(folder.path().join("table"), table).unwrap();
    std::fs::write(folder.path().join("corpus"), corpus).unwrap();

    let (succeeded, said) = train(folder.path(), "corpus --dictionary table --method automatic");
    assert!(succeeded && said.contains("आम: 4 contexts, K = 2, common, mango"), "{said}");
    let model = SenseModel::open(folder.path().join("senses.bin")).unwrap();
    assert_eq!(model.language(), &Language::HINDI);
}

#[test]
fn mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("table"), "language hi\nsense mango | mango").unwrap();
    for (arguments, cause) in [
        ("--method automatic", "needs a corpus"),
        ("--method lesk", "choose from most-frequent"),
        ("--lang ne", "give --dictionary"),
        ("--dictionary table", "table, line 2"),
        ("missing.txt", "missing.txt"),
    ] {
        let (succeeded, said) = train(folder.path(), arguments);
        assert!(!succeeded && said.contains(cause), "{said}");
    }
}
