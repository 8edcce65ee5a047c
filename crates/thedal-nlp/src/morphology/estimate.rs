//! Finds out which of the tables' candidate roots are real, from lists and unlabelled text.
//!
//! A real root explains many different words. Expectation maximisation shares each word of the
//! text among its candidates, in proportion to what the other words and the lists say for them.

use std::collections::BTreeMap;

use super::known::{Evidence, KnownRoots};
use super::{TrainingData, WordClass};
use crate::hash;
use crate::letters::spell_out;
use crate::suffixes::SuffixTable;

const ROUNDS: usize = 5;

/// A root's hash, and whether it is a verb.
type Key = (u64, bool);

struct Share {
    root: usize,
    /// What the tables' cost leaves of the root's chance.
    fit: f32,
    share: f32,
}

pub(super) fn known_roots(table: &SuffixTable, data: &TrainingData, most: usize) -> KnownRoots {
    let mut evidence: BTreeMap<u64, Evidence> = BTreeMap::new();
    let listed = data.roots.iter().map(|(root, flags)| (root, *flags));
    let attested = data.text.iter().map(|word| (word, Evidence::ATTESTED));
    let labelled =
        data.labelled().map(|word| (&word.root, Evidence::labelled(word.has_verb_root())));
    for (root, flags) in listed.chain(attested).chain(labelled) {
        let known = evidence.entry(hash::of_letters(&spell_out(root))).or_default();
        *known = known.with(flags);
    }
    for ((root, is_verb), forms) in count_forms(table, data, &evidence) {
        let known = evidence.entry(root).or_default();
        *known = known.with_support(is_verb, forms);
    }

    // An inflected word is attested too, but is the root of nothing.
    let is_root = |known: Evidence| known.without(Evidence::ATTESTED) != Evidence::default();
    let mut roots: Vec<_> = evidence.into_iter().filter(|root| is_root(root.1)).collect();
    let worth = |known: Evidence| {
        let support = known.support(true).max(known.support(false));
        let is_precious = known.has_any(Evidence::LABELLED.with(Evidence::LISTED_VERB));
        2 * support
            + u16::from(known.has_any(Evidence::ATTESTED))
            + 2 * u16::from(known.has_any(Evidence::LISTED))
            + 2 * u16::from(known.has_any(Evidence::LISTED_WORD))
            + 8 * u16::from(is_precious)
    };
    roots.sort_by_key(|root| std::cmp::Reverse(worth(root.1)));
    roots.truncate(most);
    KnownRoots::new(&roots)
}

/// The expected number of the text's distinct words that each root explains.
fn count_forms(
    table: &SuffixTable,
    data: &TrainingData,
    evidence: &BTreeMap<u64, Evidence>,
) -> Vec<(Key, f32)> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let (mut keys, mut priors) = (Vec::new(), Vec::new());
    let mut words: Vec<Vec<Share>> = Vec::with_capacity(data.text.len());
    for word in &data.text {
        let (letters, mut shares) = (spell_out(word), Vec::<Share>::new());
        table.derive(&letters, &mut |way| {
            let key = (hash::of_letters(way.letters()), way.root_class() == WordClass::Verb);
            let root = *numbers.entry(key).or_insert_with(|| {
                // Labels stay out, or training would find its own answers too well supported.
                let known = evidence.get(&key.0).map(|known| known.without(Evidence::LABELLED));
                let trust = known.unwrap_or_default().trust(key.1);
                keys.push(key);
                priors.push(0.002 * (4.0 * trust).exp());
                keys.len() - 1
            });
            let peeled = letters.len().saturating_sub(way.letters().len()) as f32;
            let fit =
                (0.3 * peeled - 2.0 * way.cost() + if way.is_listed() { 8.0 } else { 0.0 }).exp();
            match shares.iter_mut().find(|share| share.root == root) {
                Some(share) => share.fit = share.fit.max(fit),
                None => shares.push(Share { root, fit, share: 0.0 }),
            }
        });
        words.push(shares);
    }

    let mut counts = vec![0.0f32; keys.len()];
    for _ in 0..ROUNDS {
        let mut next = vec![0.0; keys.len()];
        for shares in &mut words {
            for Share { root, fit, share } in shares.iter_mut() {
                // A word is no evidence for itself, and scraps of many words are none either.
                let others = (counts[*root] - *share - 0.3).max(0.0);
                *share = *fit * (priors[*root] + others * priors[*root].sqrt().min(1.0));
            }
            let total = shares.iter().map(|share| share.share).sum::<f32>().max(f32::MIN_POSITIVE);
            for Share { root, share, .. } in shares {
                *share /= total;
                next[*root] += *share;
            }
        }
        counts = next;
    }
    keys.into_iter().zip(counts).collect()
}
