use rayon::prelude::*;
use thedal_neural::{CrossEncoder, Precision, SentenceEncoder};

use crate::{assert_close, models, reference, toy};

#[test]
fn embeddings_match_sentence_transformers() {
    let texts: Vec<String> = reference("texts");
    let hub = ["sentence-transformers/LaBSE", "sentence-transformers/all-MiniLM-L6-v2"];
    for (name, source) in models(&["first", "mean"], &hub) {
        let exact =
            SentenceEncoder::load_with(&source, Precision::F32).unwrap().embed(&texts).unwrap();
        let encoder = SentenceEncoder::load(&source).unwrap();
        let fast = encoder.embed(&texts).unwrap();
        for (index, leading) in reference::<Vec<Vec<f32>>>(name).iter().enumerate() {
            assert_eq!(fast[index].len(), encoder.dimensions());
            assert_close(&exact[index][..leading.len()], leading, 5e-5);
            let cosine: f32 = fast[index].iter().zip(&exact[index]).map(|(a, b)| a * b).sum();
            assert!((0.99..1.0001).contains(&cosine), "{name}, text {index}: {cosine}");
        }
    }
}

#[test]
fn scores_match_sentence_transformers() {
    let (query, passages): (String, Vec<String>) = (reference("query"), reference("passages"));
    for (name, source) in models(&["cross"], &["cross-encoder/ms-marco-MiniLM-L6-v2"]) {
        let expected: Vec<f32> = reference(name);
        let size = expected.iter().fold(0.0, |size, score| score.abs().max(size));
        for (precision, tolerance) in [(Precision::F32, 1e-4), (Precision::Int8, 0.03)] {
            let scores =
                CrossEncoder::load_with(&source, precision).unwrap().score(&query, &passages);
            assert_close(&scores.unwrap(), &expected, tolerance * size);
        }
    }
}

#[test]
fn a_vector_does_not_depend_on_its_batch_or_thread() {
    let texts: Vec<_> = (0..60).map(|count| "the rain ".repeat(count % 23)).collect();
    for name in ["first", "mean"] {
        let encoder = SentenceEncoder::load(&toy(name)).unwrap();
        let alone: Vec<_> =
            texts.par_iter().flat_map(|text| encoder.embed(&[text]).unwrap()).collect();
        assert_eq!(encoder.embed(&texts).unwrap(), alone);
        assert!(encoder.embed::<&str>(&[]).unwrap().is_empty());
    }
}

#[test]
fn a_text_is_cut_at_the_token_limit() {
    let encoder = SentenceEncoder::load(&toy("mean")).unwrap().with_max_tokens(4);
    let vectors = encoder.embed(&["the rain", "the rain road", "the road"]).unwrap();
    assert!(vectors[0] == vectors[1] && vectors[0] != vectors[2]);

    let long = "rain ".repeat(1_000);
    let encoder = encoder.with_max_tokens(usize::MAX);
    assert_eq!((encoder.count_tokens("the roaded"), encoder.count_tokens(&long)), (5, 96));
    assert_eq!(encoder.with_max_tokens(0).count_tokens(&long), 3);
}

#[test]
fn the_longer_of_a_pair_is_cut_first() {
    let whole = CrossEncoder::load(&toy("cross")).unwrap();
    let limited = CrossEncoder::load(&toy("cross")).unwrap().with_max_tokens(9);
    let score = |encoder: &CrossEncoder, (query, passage)| {
        encoder.score(&"rain ".repeat(query), &["road ".repeat(passage)]).unwrap()
    };
    for (given, kept) in [((2, 9), (2, 4)), ((9, 1), (5, 1)), ((9, 8), (3, 3)), ((0, 0), (0, 0))] {
        assert_eq!(score(&limited, given), score(&whole, kept));
    }
}
