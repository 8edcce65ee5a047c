//! What the SVMs are told about a candidate analysis.

use super::WordClass;
use super::candidates::{Candidate, Candidates};
use super::ranker::Choice;
use crate::hash::{self, mix};

fn code(class: Option<WordClass>) -> u64 {
    class.map_or(0, |class| class as u64 + 1)
}

fn tail(letters: &[char], length: usize) -> u64 {
    hash::of_letters(&letters[letters.len().saturating_sub(length)..])
}

/// Numbers the clues, so that equal values of different ones stay apart.
fn numbered(clues: impl IntoIterator<Item = u64>) -> impl Iterator<Item = u64> {
    clues.into_iter().zip(1..).map(|(clue, number)| mix(mix(number, 0), clue))
}

/// For choosing among a word's candidates.
pub(super) fn for_root<'t>(all: &Candidates<'t>, candidate: &Candidate<'t>, choice: &mut Choice) {
    let way = all.derivation(candidate);
    let (root, is_verb, evidence) = (way.letters(), candidate.is_verb(), candidate.evidence);
    let (tag, kind) = (code(all.context.tag), code(Some(way.root_class())));
    let steps = || way.steps.iter().filter_map(|step| step.id());
    let path = steps().fold(mix(kind, candidate.edit), mix);
    let is_whole = u64::from(root == all.word);
    let (flags, support) = (evidence.flags().into(), evidence.support(is_verb).into());
    let shape = mix(mix(kind, is_whole), u64::from(candidate.edit != 0));
    let trust = (evidence.trust(is_verb) * 1.5) as u64;
    let rival = (all.whole.strength(false) / 1.2) as u64;
    let rooted = mix(candidate.root_hash, is_verb.into());
    choice.prior = candidate.score;
    choice.features.extend(numbered([
        mix(mix(tag, shape), code(Some(way.class()))),
        mix(tag, way.signature()),
        path,
        mix(tag, path),
        mix(path, tail(root, 2)),
        mix(path, trust),
        mix(path, rival),
        mix(shape, all.whole.flags().into()),
        mix(mix(shape, rival), support / 2),
        mix(way.signature(), all.context.ends_clause.into()),
        mix(way.signature(), code(all.context.after)),
        mix(shape, flags),
        mix(mix(shape, support), trust),
        mix(mix(shape, tag), trust),
        mix(mix(kind, support), evidence.support(!is_verb).into()),
        mix(mix(kind, trust), candidate.has_known_tail.into()),
        mix(mix(kind, trust), root.len().min(9) as u64),
        mix(kind, tail(root, 1)),
        mix(kind, tail(root, 2)),
        mix(kind, tail(root, 3)),
        mix(shape, tail(root, 4)),
        mix(mix(shape, tag), tail(root, 2)),
        candidate.edit,
        rooted,
        mix(rooted, tag),
        mix(rooted, path),
    ]));
    choice.features.extend(steps().map(|step| mix(step, 0)));
}

/// For deciding the class and features of a word whose root is chosen.
pub(super) fn for_features<'t>(all: &Candidates<'t>, candidate: &Candidate<'t>) -> [u64; 11] {
    let (way, context) = (all.derivation(candidate), all.context);
    let mut clues = numbered([
        0,
        way.signature(),
        candidate.root_hash,
        mix(candidate.root_hash, way.signature()),
        tail(&all.word, 3),
        tail(way.letters(), 3),
        candidate.evidence.flags().into(),
        mix(code(context.before), context.is_first.into()),
        mix(code(context.after), context.ends_clause.into()),
        mix(candidate.root_hash, code(context.after)),
        mix(way.signature(), context.ends_clause.into()),
    ]);
    std::array::from_fn(|_| clues.next().unwrap_or_default())
}
