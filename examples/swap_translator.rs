//! Plugs in a translator of one's own, and measures it against the default:
//! `cargo run --example swap_translator`

use thedal::eval::{Comparer, Qrels, Topic, TopicField};
use thedal::translate::HybridTranslator;
use thedal::{Analysis, Index, StageError, Thedal, Translation, Translator, Vocabulary};

/// Keeps only the likeliest translation of each word.
#[derive(Default)]
struct BestOnly(HybridTranslator);

impl Translator for BestOnly {
    fn translate(
        &self,
        analysis: &Analysis,
        vocabulary: Option<&Vocabulary>,
    ) -> Result<Translation, StageError> {
        let mut translation = self.0.translate(analysis, vocabulary)?;
        translation.query.concepts.iter_mut().for_each(|concept| concept.alternatives.truncate(1));
        Ok(translation)
    }
}

fn main() -> Result<(), StageError> {
    let documents: Result<Vec<_>, _> = thedal::ingest::read(["fixtures/news"])?.collect();
    let index = Index::from_documents(documents?)?;
    let topics = Topic::read_all("fixtures/topics/ta.tsv")?;

    let mut runs = Vec::new();
    for (name, stages) in [
        ("default", Thedal::builder()),
        ("best-only", Thedal::builder().translator(BestOnly::default())),
    ] {
        let thedal = stages.index(index.clone()).build();
        runs.push(thedal.run(name, &topics, &[TopicField::Title], 1000)?.run);
    }
    let qrels = Qrels::read("fixtures/topics/qrels.txt")?;
    print!("{}", Comparer::new(["map", "recall.1000"])?.compare(&qrels, &runs)?);
    Ok(())
}
