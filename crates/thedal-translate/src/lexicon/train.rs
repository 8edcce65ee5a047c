//! From aligned words to the lexicon's entries.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::align::{self, Bitext};
use super::examples::{Examples, Numbering};
use super::key::Keys;
use super::same_stem;
use super::store::{Draft, Store};
use crate::{Corpus, Error, PairKind};

const MAX_TRANSLATIONS: usize = 16;
/// Translations below this share of an entry's best are dropped.
const MIN_SHARE: f32 = 0.02;
const MIN_EVIDENCE: f32 = 0.1;
const SHORT_ROOT_COST: f32 = 1.0;
/// How far a root's other forms speak for it, against its cost.
const SUPPORT_WEIGHT: f32 = 0.8;
const OPENING_LETTERS: usize = 7;
const LEAST_GLOSS_LINK: f32 = 0.5;
const MIN_LINK: f32 = 0.05;
/// A form votes for each root up to this cost, and a root needs this many votes.
const MAX_VOTING_COST: f32 = 1.0;
const VOTES_NEEDED: usize = 3;
/// What a form gives to the roots other than its likeliest.
const UNLIKELY_ROOT_WEIGHT: f32 = 0.4;
/// A word that has this share of a form's translations needs no phrase to be found.
const FOLLOWS_SHARE: f32 = 0.5;
const PHRASE_WEIGHT: f32 = 0.5;

/// How often each English word or phrase was linked to something.
#[derive(Clone, Default)]
struct Counts<'a>(FxHashMap<&'a str, f32>);

impl<'a> Counts<'a> {
    fn add(&mut self, english: &'a str, count: f32) {
        *self.0.entry(english).or_default() += count;
    }

    fn add_all(&mut self, other: &Self, scale: f32) {
        other.0.iter().for_each(|(english, count)| self.add(english, count * scale));
    }

    fn total(&self) -> f32 {
        self.0.values().sum()
    }

    fn share(&self, english: &str) -> f32 {
        let alike = self.0.iter().filter(|(other, _)| same_stem(english, other));
        alike.map(|(_, count)| count).sum::<f32>() / self.total()
    }

    fn draft(&self) -> Option<Draft<'a>> {
        let total = self.total();
        let by_count = |a: &(&str, f32), b: &(&str, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(b.0));
        let mut words: Vec<_> =
            self.0.iter().map(|(&english, count)| (english, count / total)).collect();
        words.sort_by(by_count);
        // The commonest word of each stem stands for the rest.
        let mut shares: Vec<(&str, f32)> = Vec::new();
        for (english, share) in words {
            match shares.iter_mut().find(|(known, _)| same_stem(known, english)) {
                Some((_, known)) => *known += share,
                None => shares.push((english, share)),
            }
        }
        shares.sort_by(by_count);
        let best = shares.first()?.1;
        shares.retain(|&(_, share)| share >= best * MIN_SHARE);
        shares.truncate(MAX_TRANSLATIONS);
        (total >= MIN_EVIDENCE).then_some((total, shares))
    }
}

pub fn sections(corpus: &Corpus, keys: &Keys) -> Result<[Vec<u8>; 3], Error> {
    let examples = Examples::new(corpus);
    if examples.list.is_empty() {
        return Err(Error::NoData(format!(
            "sentences, words or titles in the language {}",
            corpus.language
        )));
    }
    let likeliest_roots = likeliest_roots(&examples, keys);
    let by_form = count_links(&examples, keys, &likeliest_roots);

    let mut entries: FxHashMap<Vec<u8>, Counts> = FxHashMap::default();
    for (form, counts) in examples.forms.iter().zip(&by_form) {
        entries.entry(keys.form(&form.roots[0].text)).or_default().add_all(counts, 1.0);
    }
    add_roots(&examples, keys, &by_form, &likeliest_roots, &mut entries);
    add_irregular_forms(&examples, keys, &by_form, &mut entries);
    add_phrases(&examples, keys, &by_form, &mut entries);

    let drafts: BTreeMap<_, _> =
        entries.into_iter().filter_map(|(key, counts)| Some((key, counts.draft()?))).collect();
    Store::write(&drafts)
}

/// For each form, the candidate root that the most other forms share, allowing for its cost.
fn likeliest_roots(examples: &Examples, keys: &Keys) -> Vec<Vec<u8>> {
    let mut support: FxHashMap<Vec<u8>, f32> = FxHashMap::default();
    for root in examples.forms.iter().flat_map(|form| &form.roots) {
        *support.entry(keys.root(&root.text)).or_default() += (-root.cost).exp();
    }
    let choose = |roots: &[thedal_nlp::Root]| {
        let scored = roots.iter().map(|root| {
            let key = keys.root(&root.text);
            let shortness =
                if root.cost > 0.0 && super::key::is_short(&key) { SHORT_ROOT_COST } else { 0.0 };
            (support[&key].ln() * SUPPORT_WEIGHT - root.cost - shortness, key)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
    };
    examples.forms.iter().map(|form| choose(&form.roots)).collect()
}

/// Aligns twice, by roots and by opening letters, since the two views err differently.
fn count_links<'a>(
    examples: &'a Examples,
    keys: &Keys,
    likeliest_roots: &[Vec<u8>],
) -> Vec<Counts<'a>> {
    let opening = |form: &super::examples::Form| {
        let mut key = keys.form(&form.roots[0].text);
        key.truncate(OPENING_LETTERS);
        key
    };
    let views = [likeliest_roots.to_vec(), examples.forms.iter().map(opening).collect()];
    let [by_root, by_opening] = views.map(|view| {
        let mut numbering = Numbering::new();
        let numbers: Vec<_> = view.into_iter().map(|key| numbering.number(key)).collect();
        let bitexts = examples.list.iter().map(|example| Bitext {
            source: example.forms.iter().map(|&form| numbers[form as usize]).collect(),
            target: &example.stems,
            weight: example.weight,
            prior: &example.prior,
        });
        align::link(&bitexts.collect::<Vec<_>>())
    });

    let mut links = by_root.into_iter().zip(by_opening).map(|(a, b)| (a + b) / 2.0);
    let mut counts = vec![Counts::default(); examples.forms.len()];
    for example in &examples.list {
        // A dictionary's word is trusted to mean each of its glosses, however rare.
        let is_entry = matches!(example.kind, PairKind::Words | PairKind::Glossary)
            && example.forms.len() == 1;
        let least = if is_entry { LEAST_GLOSS_LINK / example.stems.len() as f32 } else { 0.0 };
        for &form in &example.forms {
            for (&word, link) in example.english.iter().zip(&mut links) {
                if link.max(least) >= MIN_LINK {
                    counts[form as usize]
                        .add(&examples.english[word as usize], example.weight * link.max(least));
                }
            }
        }
    }
    counts
}

/// Pools the forms of each root. A root that one form alone suggests is kept only if it is that
/// form's likeliest, since most candidates are not words.
fn add_roots<'a>(
    examples: &Examples,
    keys: &Keys,
    by_form: &[Counts<'a>],
    likeliest_roots: &[Vec<u8>],
    entries: &mut FxHashMap<Vec<u8>, Counts<'a>>,
) {
    let mut pools: FxHashMap<Vec<u8>, (usize, Counts)> = FxHashMap::default();
    for ((form, counts), likeliest) in examples.forms.iter().zip(by_form).zip(likeliest_roots) {
        for root in form.roots[1..].iter().filter(|_| !counts.0.is_empty()) {
            let key = keys.root(&root.text);
            let is_likeliest = key == *likeliest;
            let (votes, pool) = pools.entry(key).or_default();
            *votes +=
                if is_likeliest { VOTES_NEEDED } else { usize::from(root.cost < MAX_VOTING_COST) };
            pool.add_all(
                counts,
                (-root.cost).exp() * if is_likeliest { 1.0 } else { UNLIKELY_ROOT_WEIGHT },
            );
        }
    }
    entries.extend(
        pools
            .into_iter()
            .filter(|(_, (votes, _))| *votes >= VOTES_NEEDED)
            .map(|(key, (_, pool))| (key, pool)),
    );
}

/// Gives a lemma's translations to those of its forms that the suffix tables cannot trace to it.
fn add_irregular_forms<'a>(
    examples: &Examples,
    keys: &Keys,
    by_form: &[Counts<'a>],
    entries: &mut FxHashMap<Vec<u8>, Counts<'a>>,
) {
    for &(form, lemma) in &examples.lemmas {
        let (roots, counts) = (&examples.forms[form as usize].roots, &by_form[lemma as usize]);
        let lemma_key = keys.form(&examples.forms[lemma as usize].roots[0].text);
        if !roots.iter().any(|root| keys.form(&root.text) == lemma_key) {
            entries
                .entry(keys.form(&roots[0].text))
                .or_default()
                .add_all(counts, 1.0 / counts.total().max(1.0));
        }
    }
}

/// Adds the dictionaries' phrases, and the titles that word-by-word translation would miss.
fn add_phrases<'a>(
    examples: &'a Examples,
    keys: &Keys,
    by_form: &[Counts<'a>],
    entries: &mut FxHashMap<Vec<u8>, Counts<'a>>,
) {
    for example in &examples.list {
        let Some((native, english)) = &example.phrase else { continue };
        let follows_from_words = example.english.iter().all(|&word| {
            let word = &examples.english[word as usize];
            example.forms.iter().any(|&form| by_form[form as usize].share(word) >= FOLLOWS_SHARE)
        });
        let wanted = if native.contains(' ') {
            example.kind != PairKind::Titles || !follows_from_words
        } else {
            english.contains(' ')
        };
        if wanted {
            entries
                .entry(keys.form(native))
                .or_default()
                .add(english, example.weight * PHRASE_WEIGHT);
        }
    }
}
