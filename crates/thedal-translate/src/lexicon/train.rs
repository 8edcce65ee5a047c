//! From aligned words to the lexicon's entries.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::align::{self, Bitext};
use super::examples::{Examples, Numbering};
use super::key::Keys;
use super::store::{Draft, Store};
use crate::tune::p;
use crate::{Corpus, Error, PairKind};

const MAX_TRANSLATIONS: usize = 16;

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
        self.0.get(english).map_or(0.0, |count| count / self.total())
    }

    fn draft(&self) -> Option<Draft<'a>> {
        let total = self.total();
        let mut shares: Vec<_> =
            self.0.iter().map(|(&english, count)| (english, count / total)).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
        let best = shares.first()?.1;
        shares.retain(|&(_, share)| share >= best * p("t_min_share", 0.02));
        shares.truncate(MAX_TRANSLATIONS);
        (total >= p("t_min_total", 0.1)).then_some((total, shares))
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
            let shortness = if root.cost > 0.0 && key.len() <= 4 { p("t_short", 1.0) } else { 0.0 };
            (support[&key].ln() * p("t_support", 0.8) - root.cost - shortness, key)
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
        key.truncate(p("t_opening", 7.0) as usize);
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
        let is_entry = example.kind == PairKind::Words && example.forms.len() == 1;
        let least = if is_entry { p("t_least", 0.5) / example.stems.len() as f32 } else { 0.0 };
        for &form in &example.forms {
            for (&stem, link) in example.stems.iter().zip(&mut links) {
                if link.max(least) >= p("t_min_link", 0.05) {
                    counts[form as usize]
                        .add(&examples.english[stem as usize], example.weight * link.max(least));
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
            *votes += if is_likeliest {
                3
            } else {
                usize::from(root.cost < p("t_vote_cost", 1.0)) * p("t_vote", 1.0) as usize
            };
            pool.add_all(
                counts,
                (-root.cost).exp() * if is_likeliest { 1.0 } else { p("t_unlikely", 0.4) },
            );
        }
    }
    entries.extend(
        pools.into_iter().filter(|(_, (votes, _))| *votes >= 3).map(|(key, (_, pool))| (key, pool)),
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

/// Adds the dictionary entries and titles that word-by-word translation would miss.
fn add_phrases<'a>(
    examples: &'a Examples,
    keys: &Keys,
    by_form: &[Counts<'a>],
    entries: &mut FxHashMap<Vec<u8>, Counts<'a>>,
) {
    for example in &examples.list {
        let Some((native, english)) = &example.phrase else { continue };
        let follows_from_words = example.stems.iter().all(|&stem| {
            let word = &examples.english[stem as usize];
            example
                .forms
                .iter()
                .any(|&form| by_form[form as usize].share(word) >= p("t_follows", 0.3))
        });
        let wanted = if native.contains(' ') { !follows_from_words } else { english.contains(' ') };
        if wanted {
            entries
                .entry(keys.form(native))
                .or_default()
                .add(english, example.weight * p("t_phrase", 0.5));
        }
    }
}
