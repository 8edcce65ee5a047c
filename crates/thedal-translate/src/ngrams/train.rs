//! Kneser-Ney smoothing with power-law discounts, pruned by what each n-gram adds.

use super::{BOUNDARY, MAX_CONTEXT, NGrams, Recent, STEPS};

const DISCOUNT: f32 = 0.85;
/// A count to this power is discounted, and passed on to the shorter context. At 0 this is
/// Kneser-Ney, whose short contexts serve badly once the long ones are pruned.
const PASSED_POWER: f32 = 0.3;
/// A child's start must fit in three bytes.
const MAX_CHILDREN_BYTES: usize = 1 << 24;

type BySymbol = [f32; 256];

struct Event {
    /// The latest symbol first.
    context: [u8; MAX_CONTEXT],
    symbol: u8,
    weight: f32,
}

/// An [`NGrams`] in the making.
#[derive(Default)]
pub struct Counts(Vec<Event>);

impl Counts {
    /// Counts a string of symbols from 1 to 254.
    pub fn add(&mut self, symbols: &[u8], weight: f32) {
        let mut recent = Recent::default();
        for &symbol in symbols.iter().chain(&[BOUNDARY]) {
            let context = std::array::from_fn(|nth| recent.0.to_le_bytes()[nth]);
            self.0.push(Event { context, symbol, weight });
            recent = recent.then(symbol);
        }
    }

    /// Keeps the n-grams of up to `order` symbols that raise the counted strings' log likelihood by
    /// `least_gain`.
    pub fn estimate(mut self, order: usize, least_gain: f32) -> NGrams {
        self.0.sort_by_key(|event| event.context);
        let pruning = Pruning { longest: (order - 1).min(MAX_CONTEXT), least_gain };
        NGrams(pruning.node(&self.0, 0, &[1.0 / 256.0; 256]).unwrap_or_default().into())
    }
}

struct Pruning {
    longest: usize,
    least_gain: f32,
}

fn passed(count: f32) -> f32 {
    if count > 1.0 { count.powf(PASSED_POWER) } else { count }
}

impl Pruning {
    /// The stored tree for events that share `depth` symbols of context, unless it says nothing.
    fn node(&self, events: &[Event], depth: usize, shorter: &BySymbol) -> Option<Vec<u8>> {
        // Hardly any n-gram gains more than this many times its count.
        if events.iter().map(|event| event.weight).sum::<f32>() * 3.0 <= self.least_gain {
            return None;
        }
        let is_leaf =
            depth == self.longest || (depth > 0 && events[0].context[depth - 1] == BOUNDARY);
        let longer = || {
            let events = if is_leaf { &[] } else { events };
            events.chunk_by(|a, b| a.context[depth] == b.context[depth])
        };
        let mut raw = [0.0; 256];
        events.iter().for_each(|event| raw[usize::from(event.symbol)] += event.weight);
        let counts = if is_leaf { raw } else { passed_on(longer()) };
        let (predicted, back_off, probabilities) = self.smooth(&raw, &counts, shorter);

        let (mut symbols, mut starts, mut children) = (Vec::new(), Vec::new(), Vec::new());
        for events in longer() {
            if let Some(child) = self.node(events, depth + 1, &probabilities)
                && children.len() < MAX_CHILDREN_BYTES
            {
                symbols.push(events[0].context[depth]);
                starts.extend_from_slice(&children.len().to_le_bytes()[..3]);
                children.extend(child);
            }
        }
        let steps = |probability: f32| (-probability.ln() * STEPS).round();
        let cost = |&symbol: &u8| steps(probabilities[usize::from(symbol)]) as u8;
        let costs = predicted.iter().map(cost).collect();
        let head = vec![steps(back_off) as i8 as u8, predicted.len() as u8, symbols.len() as u8];
        (!predicted.is_empty() || !symbols.is_empty())
            .then(|| [head, predicted, costs, symbols, starts, children].concat())
    }

    /// The symbols worth storing, the factor for the others, and the probabilities that result.
    fn smooth(
        &self,
        raw: &BySymbol,
        counts: &BySymbol,
        shorter: &BySymbol,
    ) -> (Vec<u8>, f32, BySymbol) {
        let seen: Vec<usize> = (0..counts.len()).filter(|&symbol| counts[symbol] > 0.0).collect();
        let total: f32 = seen.iter().map(|&symbol| counts[symbol]).sum();
        let spare: f32 = seen.iter().map(|&symbol| DISCOUNT * passed(counts[symbol])).sum();
        let smoothed = |symbol: usize| {
            (counts[symbol] - DISCOUNT * passed(counts[symbol]) + spare * shorter[symbol]) / total
        };
        let gain = |symbol: usize| raw[symbol] * (smoothed(symbol) / shorter[symbol]).ln().abs();
        let kept: Vec<_> =
            seen.iter().copied().filter(|&symbol| gain(symbol) > self.least_gain).collect();
        let left = |probability: &dyn Fn(usize) -> f32| {
            (1.0 - kept.iter().map(|&symbol| probability(symbol)).sum::<f32>()).max(1e-5)
        };
        let back_off = left(&smoothed) / left(&|symbol| shorter[symbol]);
        let mut probabilities = shorter.map(|probability| probability * back_off);
        kept.iter().for_each(|&symbol| probabilities[symbol] = smoothed(symbol));
        (kept.into_iter().map(|symbol| symbol as u8).collect(), back_off, probabilities)
    }
}

/// What the longer contexts pass on for each symbol.
fn passed_on<'a>(longer: impl Iterator<Item = &'a [Event]>) -> BySymbol {
    let (mut counts, mut own) = ([0.0; 256], [0.0; 256]);
    for events in longer {
        events.iter().for_each(|event| own[usize::from(event.symbol)] += event.weight);
        for symbol in events.iter().map(|event| usize::from(event.symbol)) {
            counts[symbol] += passed(std::mem::take(&mut own[symbol]));
        }
    }
    counts
}
