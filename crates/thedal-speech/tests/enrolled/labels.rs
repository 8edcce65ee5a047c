use std::fs;

use super::*;

/// Each take's speaker and text, or the error's message.
fn read(list: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("clips")).unwrap();
    for name in ["a.wav", "clips/b.wav"] {
        fs::copy(fixture("audio/query.wav"), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("list"), list).unwrap();
    let takes = Take::read_all(folder.path().join("list"), &Language::TAMIL);
    let describe = |take: Take| format!("{}: {}", take.speaker.unwrap_or_default(), take.text);
    takes.map(|takes| takes.into_iter().map(describe).collect()).map_err(|it| it.to_string())
}

#[test]
fn every_way_of_saving_gives_the_same_takes() {
    let plain = "a.wav\tmala\tமழை, புயல்\nclips/b.wav\travi\t\"no\" vote\n";
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lists = [
        plain,
        ";a.wav;;mala;மழை, புயல்\n;clips/b.wav;;ravi;\"\"\"no\"\" vote\"",
        "Our takes\r\n\r\na.wav \tmala\tமழை, புயல்\t\r\n\t\t\r\nclips\\b.wav\travi\t\"no\" vote",
        "a.wav,mala,\"மழை, புயல்\"\nclips/b.wav,ravi,\"\"\"no\"\" vote\"",
        "Takes;2\nText;Speaker ID;File name;Notes\nமழை, புயல்;mala;a.wav;ok\n\
         \"\"\"no\"\" vote\";ravi;clips/b.wav",
        "client_id\tpath\tsentence\nmala\ta.wav\tமழை, புயல்\nravi\tclips/b.wav\t\"no\" vote",
    ];
    for list in lists.map(Vec::from).into_iter().chain([utf16]) {
        assert_eq!(read(list).unwrap(), ["mala: மழை, புயல்", "ravi: \"no\" vote"]);
    }
}

#[test]
fn the_speaker_may_be_left_out() {
    for header in ["", "file\ttranscript\n"] {
        let takes = read(format!("{header}a.wav\tread my text\nclips/b.wav\tமழை"));
        assert_eq!(takes.unwrap(), [": read my text", ": மழை"]);
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (list, cause) in [
        ("\n", "list: no recording is listed"),
        ("a.wav\tmala\tமழை\n\na.wav\travi\t", "line 3: there is no transcript in column 3"),
        ("a.wav\na.wav", "line 1: there is no transcript in column 2"),
        ("a.wav,mala,மழை, புயல்", "line 1: expected 3 cells, found 4"),
        ("a.wav\tமழை\ngone.wav\tபுயல்", "line 2: "),
        ("list\tமழை", "list: not a WAV"),
    ] {
        let message = read(list).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
