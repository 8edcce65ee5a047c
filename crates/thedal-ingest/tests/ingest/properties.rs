use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Enough documents, at times, to cross from one read of the file to the next.
fn documents() -> impl Strategy<Value = Vec<Document>> {
    let text = || "[a-cமழை<>&\"',;\t\n \\\\]{0,20}".prop_map(|text| format!("x{text}x"));
    let document = ("[a-z0-9]{3}", text(), text(), 1..600_usize).prop_map(|(id, text, note, n)| {
        Document::new(id, text.repeat(n)).with_title("Rain & sun").with_field("note", note)
    });
    vec(document, 1..20)
}

fn cells(document: &Document) -> [&str; 4] {
    [&document.id, document.title.as_ref().unwrap(), &document.text, &document.metadata["note"]]
}

const FRAGMENTS: &str = "<DOC>|</DOC>|<DOCNO>|</DOCNO>|<TEXT>|<|>|/|<!--|-->|<![CDATA[|&#|=|{|}|[|]|\
                         \"id\":|\"text\":|\"|\\|,|;|\t|\n|\r| |id|text|sep=|1|ம|\u{feff}";

fn debris() -> impl Strategy<Value = Vec<u8>> {
    let fragments = FRAGMENTS.split('|').map(str::as_bytes).chain([&b"\xe9"[..]]);
    vec(select(fragments.collect::<Vec<_>>()), 0..24).prop_map(|fragments| fragments.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn json_comes_back(documents in documents()) {
        let objects: Vec<_> = documents.iter().map(|d| serde_json::to_string(d).unwrap()).collect();
        prop_assert_eq!(&read("a.jsonl", objects.join("\n")), &documents);
        prop_assert_eq!(read("a.json", serde_json::to_vec_pretty(&documents).unwrap()), documents);
    }

    #[test]
    fn tables_come_back(documents in documents(), delimiter in select(&b",;\t"[..])) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(["id", "title", "text", "note"]).unwrap();
        documents.iter().for_each(|document| writer.write_record(cells(document)).unwrap());
        prop_assert_eq!(read("a.csv", writer.into_inner().unwrap()), documents);
    }

    #[test]
    fn sgml_comes_back(documents in documents()) {
        let elements = documents.iter().map(|document| {
            let [id, title, text, note] = cells(document).map(html_escape::encode_text);
            format!(
                "<DOC><DOCNO>{id}</DOCNO><HL>{title}</HL>\
                 <TEXT>{text}</TEXT><NOTE>{note}</NOTE></DOC>"
            )
        });
        prop_assert_eq!(read("a", elements.collect::<String>()), documents);
    }

    #[test]
    fn debris_gives_documents_with_ids_or_a_placed_error(samples in vec(debris(), 8)) {
        for (name, start) in ONE_OF_EACH.into_iter().chain([("b.csv", ""), ("b", "<DOC>")]) {
            for debris in &samples {
                match try_read(name, [start.as_bytes(), debris].concat()) {
                    Ok(documents) => prop_assert!(documents.iter().all(|d| !d.id.is_empty())),
                    Err(error) => prop_assert!(error.line().is_some(), "{error}"),
                }
            }
        }
    }
}
