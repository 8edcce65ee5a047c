//! Regular expressions over word classes, run as Glushkov automata with a bit for each test.

use super::classes::{ClassSet, Classes, Test};

/// The most words in a match, which keeps the search linear in the sentence.
const LONGEST: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub label: String,
    /// A match starts at a word with one of these classes.
    pub needs: ClassSet,
    before: Vec<Test>,
    after: Vec<Test>,
    /// Each test, and those that may follow it.
    tests: Vec<(Test, u64)>,
    whole: Part,
}

/// The tests that may open and close a part of a pattern.
#[derive(Clone, Copy, Debug)]
struct Part {
    first: u64,
    last: u64,
    is_optional: bool,
}

const NOTHING: Part = Part { first: 0, last: 0, is_optional: true };

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

impl Pattern {
    /// Parses `before < span > after`, where the contexts are optional.
    pub fn parse(label: &str, text: &str, classes: &mut Classes) -> Result<Self, String> {
        let (before, text) = text.split_once('<').unwrap_or(("", text));
        let (text, after) = text.split_once('>').unwrap_or((text, ""));
        let mut context = |text: &str| {
            text.split_whitespace().map(|test| classes.test(test)).collect::<Result<Vec<_>, _>>()
        };
        let (before, after) = (context(before)?, context(after)?);
        let label = label.to_owned();
        let mut pattern =
            Self { label, needs: 0, before, after, tests: Vec::new(), whole: NOTHING };

        let mut outer = Vec::new();
        for item in text.replace('(', " ( ").replace(')', " )").split_whitespace() {
            let name = item.strip_suffix(['?', '*', '+']).unwrap_or(item);
            let mut part = match name {
                "(" => {
                    outer.push(std::mem::replace(&mut pattern.whole, NOTHING));
                    continue;
                }
                ")" => std::mem::replace(&mut pattern.whole, outer.pop().ok_or("a ) has no (")?),
                _ => pattern.add_test(classes.test(name)?)?,
            };
            if item.ends_with(['*', '+']) {
                pattern.link(part.last, part.first);
            }
            part.is_optional |= item.ends_with(['*', '?']);
            pattern.append(part);
        }
        if !outer.is_empty() {
            return Err("a ( has no )".into());
        }
        if pattern.whole.is_optional {
            return Err("a pattern must need at least one word".into());
        }
        pattern.needs =
            bits(pattern.whole.first).fold(0, |set, at| set | pattern.tests[at].0.needs());
        Ok(pattern)
    }

    fn add_test(&mut self, test: Test) -> Result<Part, &'static str> {
        let bit =
            1u64.checked_shl(self.tests.len() as u32).ok_or("a pattern has at most 64 tests")?;
        self.tests.push((test, 0));
        Ok(Part { first: bit, last: bit, is_optional: false })
    }

    fn link(&mut self, from: u64, to: u64) {
        bits(from).for_each(|at| self.tests[at].1 |= to);
    }

    fn append(&mut self, next: Part) {
        let Part { first, last, is_optional } = self.whole;
        self.link(last, next.first);
        self.whole = Part {
            first: if is_optional { first | next.first } else { first },
            last: if next.is_optional { last | next.last } else { next.last },
            is_optional: is_optional && next.is_optional,
        };
    }

    /// Where the longest match from `start` ends. A place outside the sentence has no classes.
    pub fn longest(&self, words: &[ClassSet], start: usize) -> Option<usize> {
        let holds = |context: &[Test], from: usize| {
            let word = |nth| words.get(from.wrapping_add(nth)).copied().unwrap_or(0);
            context.iter().enumerate().all(|(nth, test)| test.passes(word(nth)))
        };
        if !holds(&self.before, start.wrapping_sub(self.before.len())) {
            return None;
        }
        let (mut open, mut found) = (self.whole.first, None);
        for (&word, end) in words[start..].iter().take(LONGEST).zip(start + 1..) {
            let passed = bits(open).filter(|&at| self.tests[at].0.passes(word));
            let (passed, next) = passed
                .fold((0, 0), |(passed, next), at| (passed | 1 << at, next | self.tests[at].1));
            if passed & self.whole.last != 0 && holds(&self.after, end) {
                found = Some(end);
            }
            if next == 0 {
                break;
            }
            open = next;
        }
        found
    }
}
