use crate::Workplace;

/// The chosen columns of each row, with spaces between them.
fn columns(conllu: &str, chosen: &[usize]) -> Vec<String> {
    let rows = conllu
        .lines()
        .filter(|line| line.contains('\t'))
        .map(|row| row.split('\t').collect::<Vec<_>>());
    rows.map(|cells| chosen.iter().map(|&at| cells[at]).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn plain_text_becomes_sentences_of_analysed_tokens() {
    let text = "\u{feff}மாணவர்கள் சென்னையில் படித்தனர். திரு. குமார் வந்தார்.\r\n\r\nஅரிசி = சோறு\r\n";
    let out = Workplace::new().run(&["analyze"], text).out;
    let rows = columns(&out, &[0, 2, 3]);
    assert_eq!(rows[..4], ["1 மாணவர் NOUN", "2 சென்னை PROPN", "3 படி VERB", "4 . PUNCT"]);
    assert!(
        out.contains("# sent_id = 2\n# text = திரு. குமார் வந்தார்.\n")
            && rows.contains(&"2 = SYM".to_owned()),
        "{out}"
    );
    assert!(
        columns(&out, &[5, 9])[1].contains("Case=Loc")
            && out.contains("Name=B-LOC")
            && out.contains("Chunk=B-VP")
    );
}

#[test]
fn a_treebanks_slips_do_not_override_the_tables() {
    let out = Workplace::new().run(&["analyze"], "அவள் வந்தாள்").out;
    assert!(columns(&out, &[5])[0].contains("Gender=Fem"), "{out}");
}

#[test]
fn conllu_keeps_its_tokens_and_syntax() {
    let place = Workplace::new();
    let rows = [
        "1-2 அவனும் _ _ _ _ _ _ _ _",
        "1 அவன் old OLD X _ 3 nsubj _ Mine=1|Chunk=old",
        "2 உம் _ _ _ _ 1 advmod _ _",
        "3 வந்தான் _ _ _ _ 0 root _ _",
    ];
    place.write("in.conllu", format!("# sent_id = a\n{}", rows.join("\n").replace(' ', "\t")));
    let out = place.ok(&["analyze", "in.conllu"]);
    assert_eq!(
        columns(&out, &[0, 1, 4, 6]),
        ["1-2 அவனும் _ _", "1 அவன் X 3", "2 உம் _ 1", "3 வந்தான் _ 0"]
    );
    assert_eq!(columns(&out, &[2, 3])[3], "வா VERB");
    assert!(
        out.starts_with("# sent_id = a\n")
            && out.contains("Mine=1")
            && !out.to_lowercase().contains("old")
    );

    place.write("broken.conllu", "1\tஅவன்\t_\t_\t_\n");
    place.refuses(
        &["analyze", "broken.conllu"],
        "broken.conllu, line 1: a CoNLL-U row has 10 columns",
    );
}

#[test]
fn a_trained_tagger_serves_any_language_and_tag_set() {
    let place = Workplace::new();
    place.write("tagged.txt", "dogs/N barked/V\ncats/N purred/V\n");
    place.write("text.txt", "cats barked");
    place.refuses(&["analyze", "text.txt"], "--model");
    place.ok(&["train", "tagger", "tagged.txt", "--method", "hmm", "--out", "own.tagger"]);
    assert_eq!(
        columns(&place.ok(&["analyze", "text.txt", "--model", "own.tagger"]), &[1, 3]),
        ["cats N", "barked V"]
    );
    place.refuses(
        &["analyze", "text.txt", "--model", "text.txt"],
        "text.txt: this is not a Thedal model",
    );
    place.refuses(&["analyze"], "no text");
}

#[test]
fn a_trained_chunker_and_name_finder_take_their_places() {
    let place = Workplace::new();
    place.write(
        "spans.tsv",
        "மழை\tNOUN\tB-RAIN\nபெய்தது\tVERB\tO\n\nகாற்று\tNOUN\tO\nவீசியது\tVERB\tO\n\n".repeat(10),
    );
    for (kind, key) in [("chunker", "Chunk"), ("names", "Name")] {
        place.ok(&["train", kind, "spans.tsv", "--out", "own.bin"]);
        let out = place.run(&["analyze", "--model", "own.bin"], "மழை பெய்தது").out;
        assert!(out.contains(&format!("{key}=B-RAIN")), "{out}");
    }
}
