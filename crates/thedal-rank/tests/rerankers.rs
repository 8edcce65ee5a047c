//! The rerankers, with models that count words.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use thedal_core::{Document, StageError, TextEncoder};
use thedal_rank::{Candidate, Contest, CrossReranker, DenseReranker, Question, Reranker};

#[derive(Default)]
struct Weather {
    texts_seen: AtomicUsize,
}

impl TextEncoder for Weather {
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, StageError> {
        self.texts_seen.fetch_add(texts.len(), Ordering::Relaxed);
        let vector = |text: &&str| {
            let [rain, sun] = ["rain", "sun"].map(|word| text.matches(word).count() as f32);
            vec![rain / rain.hypot(sun), sun / rain.hypot(sun)]
        };
        Ok(texts.iter().map(vector).collect())
    }
}

fn hits(rows: &[(&str, f32)]) -> Vec<Candidate> {
    rows.iter().map(|&(text, score)| Candidate::new(Document::new(text, text), score)).collect()
}

#[test]
fn contenders_gain_by_their_cosine_in_units_of_the_best_score() {
    let hits = hits(&[("sun", 10.0), ("rain", 9.5), ("", 9.4), ("rain rain", 1.0)]);
    let question = Question::new("sun", "rain");
    let gains = |settings| {
        DenseReranker::new(Arc::new(Weather::default()), settings).gains(&question, &hits).unwrap()
    };
    let [english, source] = [Contest::ENGLISH, Contest::MULTILINGUAL];
    assert_eq!(gains(english), [0.0, 10.0 * english.weight, 0.0, 0.0]);
    assert_eq!(gains(source), [10.0 * source.weight, 0.0, 0.0, 0.0]);
}

#[test]
fn nothing_is_embedded_twice_or_without_a_contest() {
    let encoder = Arc::new(Weather::default());
    let reranker = DenseReranker::new(encoder.clone(), Contest::ENGLISH);
    let seen_after = |rows: &[(&str, f32)]| {
        reranker.gains(&Question::new("", "more rain"), &hits(rows)).unwrap();
        encoder.texts_seen.load(Ordering::Relaxed)
    };
    assert_eq!(seen_after(&[]) + seen_after(&[("sun", 10.0), ("rain", 1.0)]), 0);
    assert_eq!([(); 2].map(|()| seen_after(&[("sun", 10.0), ("rain", 9.0)])), [3, 3]);
}

#[test]
fn a_cross_encoder_judges_the_best_passage_of_an_answer_to_a_question() {
    let mut contest = Contest::CROSS;
    (contest.passage_words, contest.passages, contest.weight) = (2, 2, 1.0);
    let count = |query: &str, passages: &[&str]| {
        Ok(passages.iter().map(|passage| passage.matches(query).count() as f32).collect())
    };
    let hits = hits(&[("rain sun rain sun rain rain", 1.0), ("sun sun rain rain", 0.9)]);
    let reranker = CrossReranker::new(count, contest);
    let gains = ["மழையா?", "மழை"]
        .map(|source| reranker.gains(&Question::new(source, "rain"), &hits).unwrap());
    assert_eq!(gains, [[0.0, 1.0], [0.0, 0.0]]);
}
