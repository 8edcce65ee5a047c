use thedal_ingest::MAX_DOCUMENT_BYTES;

use super::*;

#[test]
fn the_limit_is_exact() {
    let text = "a".repeat(MAX_DOCUMENT_BYTES);
    assert_eq!(read("a.txt", &text)[0].text.len(), MAX_DOCUMENT_BYTES);
    assert_refused("a.txt", text + "a", Some(1), "over 16 MiB");
}

#[test]
fn an_endless_document_is_refused_without_reading_it_all() {
    let endless = "rain ".repeat(MAX_DOCUMENT_BYTES / 4);
    for (name, start) in [
        ("a.txt", ""),
        ("a.tsv", "1\t"),
        ("a.csv", "id,text\n1,\""),
        ("a.jsonl", "{\"id\": 1, \"text\": \""),
        ("a.sgml", "<DOC><DOCNO>1</DOCNO>"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), name, format!("{start}{endless}"));
        let mut documents = thedal_ingest::read([&folder]).unwrap();
        let error = documents.next().unwrap().unwrap_err();
        assert!(error.to_string().contains("over 16 MiB"), "{error}");
        assert!(documents.progress().bytes_read() < MAX_DOCUMENT_BYTES as u64 + (1 << 20));
    }
}

#[test]
fn the_limit_is_on_documents_and_not_on_lines() {
    let text = "a".repeat(MAX_DOCUMENT_BYTES / 4);
    let sgml = format!("<DOC><DOCNO>1</DOCNO>{text}</DOC>").repeat(5);
    let json = format!("[{}]", vec![format!(r#"{{"id":1,"text":"{text}"}}"#); 5].join(","));
    assert_eq!((read("a", sgml).len(), read("a.json", json).len()), (5, 5));
}

/// In quadratic time each of these would take minutes.
#[test]
fn repeated_broken_markup_is_read_in_linear_time() {
    for piece in ["<", "&", "<!--", "<![CDATA[", "<a b='", "<x>", "<text>", "</y>", "<hl>a</hl>"] {
        let file = format!("<DOC><DOCNO>1</DOCNO>{}</DOC>", piece.repeat(200_000));
        assert_eq!(read("a", file)[0].id, "1");
    }
}
