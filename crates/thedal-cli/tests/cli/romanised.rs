use crate::{Workplace, fixture};

#[test]
fn a_romanised_query_is_searched_unless_english_is_named() {
    let (place, news) = (Workplace::new(), fixture("news"));
    let search = ["search", "--docs", &news, "-k", "1", "meenavargal", "viduthalai"];
    assert!(place.ok(&search).contains("fishermen-released.txt"));
    assert!(place.run(&[&search[..], &["--lang", "en"]].concat(), "").out.is_empty());
}

#[test]
fn text_is_transliterated_both_ways_a_line_for_a_line() {
    let place = Workplace::new();
    assert_eq!(place.ok(&["transliterate", "மழை,", "G20"]), "mazhai, G20\n");
    assert_eq!(place.run(&["transliterate"], "1\tமழை\n\nमौसम २\n").out, "1\tmazhai\n\nmausam 2\n");
    assert_eq!(place.ok(&["transliterate", "--native", "dilli mein baarish"]), "दिल्ली में बारिश\n");
    place.refuses(&["transliterate", "--lang", "te", "రామ"], "--model");
}

#[test]
fn a_trained_transliterator_is_used() {
    let place = Workplace::new();
    place.write("names.te.tsv", "కమ\tcama\nకల\tcala\nమల\tmala\n");
    place.ok(&["train", "transliterator", "names.te.tsv", "--out", "te.bin"]);
    assert_eq!(place.ok(&["transliterate", "--model", "te.bin", "లక"]), "laca\n");
    place
        .refuses(&["transliterate", "--native", "--model", "te.bin", "laca"], "not a romanisation");
}

#[test]
fn explaining_names_the_language_that_was_read() {
    let news = crate::fixture("news");
    let out = Workplace::new().ok(&["search", "--docs", &news, "--explain", "mazhai vellam"]);
    assert!(out.starts_with("Language: ta\nRead as: மழை வெள்ளம்\n"), "{out}");
}
