use std::io::Write;

use crate::{Workplace, fixture};

#[test]
fn models_are_loaded_only_with_the_flag_and_must_fit() {
    let (place, news) = (Workplace::new(), fixture("news"));
    let search = ["search", "--docs", &news, "--config", "c.toml", "மழை", "--neural"];
    place.write("c.toml", "neural.labse = 'missing'");
    place.ok(&search[..6]);
    place.refuses(&search, "missing");

    let toy = fixture("neural/first");
    place.write("c.toml", format!("[neural]\nlabse = '{toy}'\nenglish = '{toy}'"));
    place.refuses(&search, "another encoder made the English word vectors");
}

#[test]
fn neural_search_reranks() {
    if std::env::var_os("THEDAL_HUB_TESTS").is_none() {
        _ = writeln!(std::io::stderr(), "skipped --neural: THEDAL_HUB_TESTS is unset");
        return;
    }
    let place = Workplace::new();
    place.write("a.txt", "Police closed the bank of the river after days of rain.");
    place.write("b.txt", "Police said that masked men held up the bank and fled with the cash.");
    place.ok(&["index", "a.txt", "b.txt", "--index", "index", "--neural"]);
    let query = "बैंक लुटेरों को पुलिस ढूँढ रही है";
    let hits = place.ok(&["search", "--index", "index", "--neural", "--explain", query]);
    assert!(hits.contains("1. b.txt") && hits.contains("(reranking)"), "{hits}");
}
