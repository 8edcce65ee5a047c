//! Names a group by the words that set it apart from the other hits.

use rustc_hash::FxHashMap;

use crate::hit_words::{Form, HitWords, Vector};

const TERMS: usize = 3;

/// `overall` is the mean of all the vectors.
pub fn terms(
    words: &HitWords,
    vectors: &[Vector],
    members: &[usize],
    overall: &[f32],
) -> Vec<String> {
    let mut shares: FxHashMap<u32, (f32, f32)> = FxHashMap::default();
    for &(term, weight) in members.iter().flat_map(|&hit| &vectors[hit]) {
        let (mean, held) = shares.entry(term).or_default();
        *mean += weight / members.len() as f32;
        *held += 1.0 / members.len() as f32;
    }
    // A group of all the hits has nothing to differ from.
    let contrast = if members.len() < vectors.len() { 1.0 } else { 0.0 };
    let merit = |(term, (mean, held)): (u32, (f32, f32))| {
        ((mean - contrast * overall[term as usize]) * (held * words.rarity(term)).sqrt(), term)
    };
    let mut ranked: Vec<_> = shares.into_iter().map(merit).collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let telling = ranked.iter().skip(1).take_while(|(merit, _)| *merit > 0.0).count() + 1;

    let (mut terms, mut said) = (Vec::new(), Vec::new());
    for &(_, term) in ranked.iter().take(telling) {
        if terms.len() < TERMS && !said.contains(&Some(term)) {
            let phrase = phrase(words, members, term, &said);
            said.extend(phrase.iter().map(|form| form.term));
            let phrase = phrase.iter().map(|form| form.written).collect::<Vec<_>>().join(" ");
            terms.push(phrase.trim_end_matches("'s").trim_end_matches("’s").to_owned());
        }
    }
    terms
}

/// The term as the group mostly writes it, with the word beside it if that is mostly the same one.
fn phrase<'a>(
    words: &HitWords<'a>,
    members: &[usize],
    term: u32,
    said: &[Option<u32>],
) -> Vec<Form<'a>> {
    let (mut alone, mut pairs) = (Vec::new(), Vec::new());
    for &hit in members {
        let mut before = Form::default();
        for form in words.text(hit) {
            let both = [before.term, form.term];
            if both.contains(&Some(term))
                && both.iter().all(|it| it.is_some() && !said.contains(it))
            {
                pairs.push(vec![before, form]);
            }
            if form.term == Some(term) {
                alone.push(vec![form]);
            }
            before = form;
        }
    }
    let by_terms = |forms: &[Form]| forms.iter().map(|form| form.term).collect::<Vec<_>>();
    let pairs = commonest(pairs, by_terms);
    let uses = if pairs.len() > 1 && pairs.len() * 2 > alone.len() { pairs } else { alone };
    let by_spelling = |forms: &[Form<'a>]| forms.iter().map(|it| it.written).collect::<Vec<_>>();
    commonest(uses, by_spelling).pop().unwrap_or_default()
}

/// The uses that have the commonest key, or in a tie the greatest, which prefers small letters.
fn commonest<'a, K: Ord>(
    mut uses: Vec<Vec<Form<'a>>>,
    key: impl Fn(&[Form<'a>]) -> K,
) -> Vec<Vec<Form<'a>>> {
    uses.sort_by_cached_key(|forms| key(forms));
    let alike = uses.chunk_by(|a, b| key(a) == key(b));
    alike.max_by_key(|same| same.len()).unwrap_or_default().to_vec()
}
