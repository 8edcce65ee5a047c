//! Whatever stops a write, every committed document survives and a rerun completes.

use std::process::{Command, Stdio};
use std::time::Instant;

use thedal::{Document, Index, IndexWriter, Thedal};

use crate::{Workplace, fixture};

const DOCUMENTS: usize = 3000;
const INDEX: [&str; 4] = ["index", "batch.tsv", "--index", "index"];

impl Workplace {
    /// An index with one document, `old`.
    fn with_old_document() -> Self {
        let place = Self::new();
        place.write("old.tsv", "id\ttext\nold\tA cyclone closed the port.\n");
        place.ok(&["index", "old.tsv", "--index", "index"]);
        place
    }

    fn write_batch(&self, version: usize) {
        let row = |n| format!("{n}\tRain v{version} stopped train {n} for {} hours.\n", n * n);
        self.write(
            "batch.tsv",
            "id\ttext\n".to_owned() + &String::from_iter((0..DOCUMENTS).map(row)),
        );
    }

    fn files(&self) -> usize {
        self.path("index").read_dir().unwrap().count()
    }

    fn assert_holds(&self, documents: usize) {
        let report = self.ok(&["check", "--index", "index"]);
        assert!(report.contains(&format!("holds {documents} ")), "{report}");
        assert!(self.ok(&["search", "--index", "index", "cyclone"]).contains("1. old"));
    }
}

#[test]
fn indexing_may_be_killed_at_any_point() {
    let place = Workplace::with_old_document();
    place.write_batch(0);
    place.ok(&INDEX);
    place.write_batch(1);
    let start = Instant::now();
    place.ok(&INDEX);
    let (whole_run, mut rng) = (start.elapsed(), fastrand::Rng::with_seed(1));
    for version in 2..14 {
        place.write_batch(version);
        let mut command = Command::new(env!("CARGO_BIN_EXE_thedal"));
        let command = command.current_dir(place.path("")).args(INDEX).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        std::thread::sleep(whole_run.mul_f32(1.1 * rng.f32()));
        child.kill().unwrap();
        child.wait().unwrap();

        place.assert_holds(DOCUMENTS + 1);
        let found = Thedal::open(place.path("index")).unwrap().rank(&format!("v{version}"), 9999);
        assert!([0, DOCUMENTS].contains(&found.unwrap().len()));
    }
    place.ok(&INDEX);
    place.assert_holds(DOCUMENTS + 1);
    assert!(place.files() < 50, "the killed runs have left files");
}

#[cfg(unix)]
#[test]
fn a_write_without_room_is_named_and_undone() {
    let place = Workplace::with_old_document();
    place.write_batch(0);
    let files = place.files();
    for blocks in [0, 8, 64] {
        let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &limited, "sh", env!("CARGO_BIN_EXE_thedal")]).args(INDEX);
        let output = command.current_dir(place.path("")).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && messages.contains("too large"), "{messages}");
        place.assert_holds(1);
        assert_eq!(place.files(), files);
    }
    place.ok(&INDEX);
    place.assert_holds(DOCUMENTS + 1);
}

#[test]
fn a_second_writer_is_refused() {
    let place = Workplace::with_old_document();
    place.write_batch(0);
    let mut first = IndexWriter::open(place.path("index")).unwrap();
    first.add(&Document::new("new", "Snow")).unwrap();
    place.refuses(&INDEX, "another process is writing");
    place.assert_holds(1);
    first.commit().unwrap();
    place.assert_holds(2);
}

#[test]
fn a_search_during_writes_sees_one_whole_commit() {
    let place = Workplace::with_old_document();
    let write = |version| {
        let mut writer = IndexWriter::open(place.path("index")).unwrap();
        for id in ["a", "b", "c", "d"] {
            writer.add(&Document::new(id, format!("Rain v{version}"))).unwrap();
        }
        writer.add(&Document::new(format!("extra{version}"), "Snow")).unwrap();
        writer.commit().unwrap();
    };
    write(0);
    std::thread::scope(|scope| {
        let writing = scope.spawn(|| (1..20).for_each(write));
        while !writing.is_finished() {
            let hits = Thedal::open(place.path("index")).unwrap().search("rain", 9).unwrap();
            assert!(hits.len() == 4 && hits.iter().all(|hit| hit.snippet == hits[0].snippet));
        }
    });
}

#[test]
fn an_index_of_format_1_is_searched_as_it_is_and_upgraded_on_request() {
    let place = Workplace::new();
    std::fs::create_dir(place.path("index")).unwrap();
    for file in std::fs::read_dir(fixture("formats/index-1")).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), place.path("index").join(file.file_name())).unwrap();
    }
    let (search, files) = (["search", "--index", "index", "--json", "songs"], place.files());
    let before = place.run(&search, "");
    assert!(before.out.contains("Jackson") && before.messages.contains("thedal upgrade"));
    assert_eq!(place.files(), files);

    place.ok(&["upgrade", "--index", "index"]);
    let after = place.run(&search, "");
    assert_eq!((after.out, &*after.messages), (before.out, ""));
    assert!(!Index::open(place.path("index")).unwrap().is_outdated());
    assert!(!place.path("index/vocabulary-1.bin").exists());
}
