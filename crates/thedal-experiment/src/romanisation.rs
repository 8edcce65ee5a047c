//! Transliterators by accuracy, and queries in Latin letters by mean average precision.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use thedal::core::TextFile;
use thedal::eval::Topic;
use thedal::nlp::normalize;
use thedal::translate::{Corpus, LetterTable, Models, StatisticalTransliterator};
use thedal::{Language, Thedal, Transliterator};

use crate::retrieval::Collection;
use crate::{Plot, Report, Result, Table};

const LANGUAGES: [Language; 3] = [Language::TAMIL, Language::HINDI, Language::NEPALI];
const SETS: [&str; 2] = ["title", "desc"];

/// Reads Dakshina's test and training words, and `collections/news`. If the data folder has
/// `romanised/title.LANGUAGE.tsv`, with the titles as people type them, those are searched too.
pub fn run(data: &Path) -> Result<Report> {
    let mut report = Report::new("Romanisation");
    report.text("Top 1 is the share of words whose first spelling is one of those listed.");
    report.table("Native to Latin, top 1", transliteration(data)?);
    retrieval(data, &mut report)?;
    Ok(report)
}

/// The share of the words in a file of `native<TAB>Latin` rows that get a listed spelling.
pub fn top_1(transliterator: &dyn Transliterator, words: &Path) -> Result<f64> {
    let (mut file, mut line) = (TextFile::open(words)?, String::new());
    let mut spellings = BTreeMap::<_, Vec<_>>::new();
    while file.read_line(&mut line)? {
        match line.split('\t').map(str::trim).collect::<Vec<_>>()[..] {
            [native, latin, ..] => {
                spellings.entry(native.to_owned()).or_default().push(latin.to_lowercase())
            }
            [""] => {}
            _ => return Err(file.error("a row needs two columns with a tab between them").into()),
        }
    }
    let is_right = |(native, listed): &(&String, &Vec<String>)| {
        listed.contains(&transliterator.transliterate(&normalize(native)))
    };
    Ok(spellings.iter().filter(is_right).count() as f64 / spellings.len() as f64)
}

fn transliteration(data: &Path) -> Result<Table> {
    let mut table = Table::new(["Language", "Letter table", "Built in", "Dakshina alone"]);
    for language in [Language::TAMIL, Language::HINDI] {
        let mut corpus = Corpus::new(language.clone());
        corpus.read(data.join(format!("parallel/open/dakshina/names.train.{language}.tsv.gz")))?;
        let (models, trained) = (Models::new(), StatisticalTransliterator::train(&corpus)?);
        let test = data.join(format!("collections/dakshina/names.test.{language}.tsv.gz"));
        let contenders = [&LetterTable, models.transliterator(&language), &trained];
        let shares = contenders.into_iter().map(|contender| top_1(contender, &test));
        table.scores(&language, shares.collect::<Result<Vec<_>>>()?);
    }
    Ok(table)
}

fn retrieval(data: &Path, report: &mut Report) -> Result<()> {
    let folder = data.join("collections/news");
    let news = Collection::open(&folder)?;
    let detecting = news.searched_by(Thedal::builder());
    let as_english = news.searched_by(Thedal::builder().language(Language::ENGLISH));
    let topics = |set: &str, tag: &str| Topic::read_all(folder.join(format!("{set}.{tag}.tsv")));

    let mut table = Table::new([
        "Topics",
        "Native",
        "Taken for English",
        "Romanised",
        "Of native",
        "Native ms",
        "Romanised ms",
    ]);
    let (mut names, mut maps) = (Vec::new(), Vec::new());
    for (language, set) in LANGUAGES.iter().flat_map(|language| SETS.map(|set| (language, set))) {
        let native = topics(set, language.tag())?;
        let mut wordings = vec![("by model", romanised(&native, language))];
        let typed = data.join(format!("romanised/{set}.{language}.tsv"));
        if typed.exists() {
            wordings.push(("as typed", Topic::read_all(typed)?));
        }
        let (native_map, native_time) =
            (news.map_of(&detecting, set, &native)?, median_milliseconds(&detecting, &native)?);
        for (wording, latin) in wordings {
            let before = news.map_of(&as_english, set, &latin)?;
            let map = news.map_of(&detecting, set, &latin)?;
            let time = median_milliseconds(&detecting, &latin)?;
            let name = format!("{language} {set}, {wording}");
            table.scores(&name, [native_map, before, map, map / native_map, native_time, time]);
            if wording == "by model" {
                names.push(format!("{language} {set}"));
                maps.push([native_map, before, map]);
            }
        }
    }
    report.text("MAP at 1,000 hits, and the median time of a search. Topics by model are the native ones as the built-in transliterator spells them, names and all.");
    report.table("Romanised topics", table);
    let series = ["Native", "Taken for English", "Romanised"].into_iter().enumerate();
    report.plot(
        series.fold(Plot::bars("Topics spelt by model", "MAP", &names), |plot, (nth, name)| {
            plot.series(name, maps.iter().map(|row| row[nth]))
        }),
    );

    let mut table = Table::new(["Topics", "Named", "Detected", "Named ms", "Detected ms"]);
    for set in SETS {
        let english = topics(set, "en")?;
        let (mut maps, mut times) = (Vec::new(), Vec::new());
        for thedal in [&as_english, &detecting] {
            maps.push(news.map_of(thedal, set, &english)?);
            times.push(median_milliseconds(thedal, &english)?);
        }
        table.scores(format!("en {set}"), maps.into_iter().chain(times));
    }
    report.table("English topics, with their language named and detected", table);
    Ok(())
}

fn romanised(topics: &[Topic], language: &Language) -> Vec<Topic> {
    let models = Models::new();
    let spelt = |topic: &Topic| models.transliterator(language).transliterate_text(&topic.title);
    topics.iter().map(|topic| Topic::new(&topic.id, spelt(topic))).collect()
}

/// Each topic counts by the best of three runs, since other programs may interrupt one.
fn median_milliseconds(thedal: &Thedal, topics: &[Topic]) -> Result<f64> {
    let mut times = vec![f64::INFINITY; topics.len()];
    for _ in 0..3 {
        for (topic, least) in topics.iter().zip(&mut times) {
            let start = Instant::now();
            thedal.search(&topic.title, 10)?;
            *least = least.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(times.get(times.len() / 2).copied().unwrap_or(f64::NAN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_listed_spelling_is_right() {
        let words = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&words, "மழை\tmalai\nமழை\tMazhai\n\nகார்\tcar\n").unwrap();
        assert_eq!(top_1(&LetterTable, words.path()).unwrap(), 0.5);
    }
}
