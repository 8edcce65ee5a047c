//! Grouping and smoothing, which compare hits with each other.

use std::num::NonZeroUsize;

use thedal_core::{Document, Vocabulary};
use thedal_rank::{Candidate, Group, Grouping, Linkage, Question, Reranker, Smoothing};

const TEXTS: [&str; 7] = [
    "The Reserve Bank raised interest rates to curb inflation.",
    "Heavy rain flooded the river, and villages were cut off.",
    "Inflation fell, so the Reserve Bank held interest rates.",
    "A chess prodigy won.",
    "Villages by the river flooded after heavy rain.",
    "Interest rates will rise, the Reserve Bank warned.",
    "",
];

fn groups(texts: &[&str], grouping: Grouping) -> Vec<Group> {
    let hits: Vec<_> = texts.iter().map(|text| Document::new("", *text)).collect();
    grouping.group(&hits, &Vocabulary::from_texts(texts))
}

fn members(groups: &[Group]) -> Vec<&[usize]> {
    groups.iter().map(|group| &group.members[..]).collect()
}

#[test]
fn subjects_part_and_are_named_in_their_own_words() {
    for linkage in [Linkage::Average, Linkage::Ward] {
        let groups = groups(&TEXTS, Grouping { linkage, count: None });
        assert_eq!(members(&groups), [&[0, 2, 5][..], &[1, 4], &[3, 6]]);
        assert_eq!(groups[0].terms[..2], ["Reserve Bank", "interest rates"]);
        assert_eq!(groups[2].label(), "Other");
    }
}

#[test]
fn a_count_is_kept_as_far_as_the_hits_allow() {
    let cut =
        |count| groups(&TEXTS, Grouping { count: NonZeroUsize::new(count), ..Grouping::default() });
    assert_eq!(members(&cut(1)), [&[0, 1, 2, 4, 5][..], &[3, 6]]);
    assert_eq!([cut(3).len(), cut(99).len()], [4, 6]);
}

#[test]
fn outliers_do_not_use_up_a_count() {
    let mut texts = [["news rain flood"; 8], ["news bank rates"; 8]].concat();
    texts.extend(["chess prodigy"; 2]);
    texts.splice(..0, ["news rain flood"; 6]);
    let groups = groups(&texts, Grouping { count: NonZeroUsize::new(2), ..Grouping::default() });
    assert_eq!(groups.iter().map(|it| it.members.len()).collect::<Vec<_>>(), [14, 8, 2]);
}

#[test]
fn few_hits_and_copies_make_one_group_at_most() {
    assert!(groups(&[], Grouping::default()).is_empty());
    assert_eq!(groups(&TEXTS[..1], Grouping::default())[0].label(), "Other");
    let copies = groups(&[TEXTS[0]; 5], Grouping::default());
    assert_eq!((copies.len(), &*copies[0].terms[0]), (1, "Reserve Bank"));
}

#[test]
fn hits_past_the_first_thousand_join_the_nearest_group() {
    let texts: Vec<_> = ["rain flood", "bank rates"].into_iter().cycle().take(1100).collect();
    let halves = [0, 1].map(|first| (first..1100).step_by(2).collect::<Vec<_>>());
    assert_eq!(members(&groups(&texts, Grouping::default())), halves);
}

fn gains(scores: [f32; 7], smoothing: Smoothing) -> Vec<f32> {
    let hit = |(text, score): (&&str, f32)| Candidate::new(Document::new("", *text), score);
    let hits: Vec<_> = TEXTS.iter().zip(scores).map(hit).collect();
    smoothing.gains(&Question::new("", ""), &hits).unwrap()
}

#[test]
fn smoothing_lends_the_scores_of_like_hits_and_keeps_the_first_first() {
    let gains = gains([9.0, 6.0, 5.0, 5.0, 4.5, 4.0, 4.0], Smoothing::default());
    // The fifth hit has one neighbour, which is 2 above the last hit.
    assert!((gains[4] - 1.2 * 2.0).abs() < 0.01, "{gains:?}");
    assert!(gains[2] > gains[4] && gains[4] > gains[1] && gains[3] == 0.0 && gains[6] == 0.0);
    assert!(gains.iter().all(|gain| *gain <= gains[0]));
}

#[test]
fn smoothing_leaves_a_lone_leader_and_its_followers() {
    let scores = [20.0, 6.0, 5.0, 5.0, 4.5, 4.0, 4.0];
    assert_eq!(gains(scores, Smoothing::default()), [0.0; 7]);
    assert!(gains(scores, Smoothing { selective: false, ..Smoothing::default() })[2] > 0.0);
}
