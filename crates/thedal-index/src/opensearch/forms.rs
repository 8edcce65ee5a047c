//! Makes up for an analyser that keeps endings or capitals, as OpenSearch's default keeps endings.
//! Translation gives one form of each word, and counts on the index to find the others.

use fst::Streamer;
use rustc_hash::FxHashMap;
use serde_json::json;
use thedal_core::{Usage, english};

use super::client::Client;
use super::reading::{self, Counted};
use crate::{Error, bm25};

const PROBE: &str = "Floods";
const MAX_FORMS: usize = 4;

pub struct Forms {
    /// The words of each stem, commonest first. Empty if the analyser stems.
    families: FxHashMap<String, Vec<(String, u32)>>,
    keeps_capitals: bool,
    documents: u64,
}

impl Forms {
    /// None if the fields' analysers need no help.
    pub fn learn(
        client: &Client,
        fields: &[String],
        sample: &Counted,
    ) -> Result<Option<Self>, Error> {
        let (vocabulary, documents) = (&sample.vocabulary, sample.documents);
        // A profile shows the analysed query, and unlike `_analyze` is open to any reader.
        let query = json!({ "multi_match": { "query": PROBE, "fields": fields } });
        let probe = json!({ "query": query, "size": 0, "terminate_after": 1, "profile": true });
        let analysed =
            reading::search(client, &client.endpoint.index, "", &probe)?["profile"].to_string();
        let keeps_capitals = analysed.contains(&format!(":{}", &PROBE[..2]));
        let keeps_endings = analysed.to_lowercase().contains(&format!(":{}", PROBE.to_lowercase()));

        let mut families: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut words = vocabulary.automaton().stream();
        while let Some((word, bits)) = words.next().filter(|_| keeps_endings) {
            let word = String::from_utf8_lossy(word).into_owned();
            let family = families.entry(english::stem(&word).into_owned()).or_default();
            family.push((word, Usage::from_bits(bits.value()).count));
        }
        for family in families.values_mut() {
            family.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        }
        Ok((keeps_endings || keeps_capitals).then_some(Self {
            families,
            keeps_capitals,
            documents,
        }))
    }

    /// The ways to write a term, each with its share of the term's weight.
    pub fn of(&self, term: &str) -> Vec<(String, f32)> {
        let family = match &english::terms(term)[..] {
            [stem] => self.families.get(stem).map_or(&[][..], Vec::as_slice),
            _ => &[],
        };
        // The server gives a rare form a high idf, which the share takes back to the whole stem's.
        let whole = self.idf(family.iter().map(|&(_, count)| u64::from(count)).sum());
        let share = |count: u32| whole / self.idf(count.into());
        let mut forms: Vec<_> = family
            .iter()
            .take(MAX_FORMS)
            .map(|(word, count)| (word.clone(), share(*count)))
            .collect();
        if forms.iter().all(|(word, _)| word != term) {
            let count = family.iter().find(|(word, _)| word == term).map_or(0, |&(_, count)| count);
            forms.push((term.to_owned(), share(count)));
        }
        if self.keeps_capitals {
            let capitals = forms.iter().map(|(form, share)| (capitalised(form), *share));
            forms.extend(capitals.collect::<Vec<_>>());
        }
        forms
    }

    /// Estimates the idf of a word from its occurrences, as if they fell at random.
    fn idf(&self, occurrences: u64) -> f32 {
        let documents = self.documents.max(1) as f64;
        let containing = documents * -(-(occurrences as f64) / documents).exp_m1();
        bm25::idf(containing.round() as u64, self.documents)
    }
}

fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    for word in english::words(&text).collect::<Vec<_>>() {
        text.get_mut(word.start..=word.start).into_iter().for_each(str::make_ascii_uppercase);
    }
    text
}
