use smallvec::SmallVec;

use super::{Derivation, JOIN, Letters, MAX_LETTERS, Purpose, START, Step, SuffixTable, WORD};

/// Walks that take more steps, or cost more, are given up.
const MAX_STEPS: usize = 24;
const MAX_SEARCH_COST: f32 = 3.6;
const MAX_ANALYSIS_COST: f32 = 4.2;
/// Bounds the work on a word that repeats an ambiguous ending, or under a table with loops.
const MAX_VISITS: usize = 20_000;

struct Walk<'t, 'v> {
    table: &'t SuffixTable,
    purpose: Purpose,
    max_cost: f32,
    visits: usize,
    steps: SmallVec<[Step<'t>; MAX_STEPS + 2]>,
    found: &'v mut dyn FnMut(Derivation<'t, '_>),
}

impl SuffixTable {
    pub(super) fn walk<'t>(
        &'t self,
        letters: &[char],
        purpose: Purpose,
        found: &mut dyn FnMut(Derivation<'t, '_>),
    ) {
        if letters.len() > MAX_LETTERS {
            return;
        }
        let max_cost = match purpose {
            Purpose::Search => MAX_SEARCH_COST,
            Purpose::Analysis => MAX_ANALYSIS_COST,
        };
        let steps = SmallVec::new();
        let mut walk = Walk { table: self, purpose, max_cost, visits: 0, steps, found };
        let mut word = Letters::new();
        word.push(START);
        word.extend_from_slice(letters);
        walk.enter(WORD, &word, 0.0);

        for (rule, context) in &self.prefixes {
            if let Some(rest) = letters.strip_prefix(&*rule.ending)
                && rest.starts_with(context)
                && rule.serves(purpose)
            {
                word.truncate(1);
                word.extend(rule.restore.iter().chain(rest).copied());
                walk.steps.push(Step {
                    rule,
                    meaning: &self.meanings[rule.meaning],
                    is_prefix: true,
                });
                walk.go_on(&self.targets[rule.next.clone()], &word, rule.cost);
                walk.steps.pop();
            }
        }
    }
}

impl Walk<'_, '_> {
    fn go_on(&mut self, states: &[usize], word: &[char], cost: f32) {
        if cost <= self.max_cost && self.steps.len() <= MAX_STEPS && self.visits < MAX_VISITS {
            states.iter().for_each(|&state| self.enter(state, word, cost));
        }
    }

    fn enter(&mut self, state: usize, word: &[char], cost: f32) {
        let (table, purpose) = (self.table, self.purpose);
        self.visits += 1;
        if let Some(class) = table.states[state].class {
            let defaults = Some(&table.states[state].meaning);
            (self.found)(Derivation::new(&word[1..], class, defaults, &self.steps, cost));
        }
        table.for_each_match(state, purpose, word, |rule| {
            let (next, cost) = (&table.targets[rule.next.clone()], cost + rule.cost);
            if cost > self.max_cost {
                return;
            }
            self.steps.push(Step {
                rule,
                meaning: &table.meanings[rule.meaning],
                is_prefix: false,
            });
            rule.apply(word, |word| {
                if rule.joined && word.len() > 1 {
                    table.for_each_match(JOIN, purpose, word, |join| {
                        join.apply(word, |word| self.go_on(next, word, cost + join.cost));
                    });
                } else {
                    self.go_on(next, word, cost);
                }
            });
            self.steps.pop();
        });
    }
}
