//! N-gram models of strings of bytes, used straight from their stored form.
//!
//! A model is a tree of contexts, each a symbol longer than its parent. A node is its cost of
//! backing off, two counts, the symbols that it predicts, their costs, its children's symbols, and
//! where each child starts, in three bytes from the node's end.

mod train;

use thedal_core::envelope::Bytes;

pub use self::train::Counts;

/// Stands before a string's first symbol and after its last.
pub const BOUNDARY: u8 = 0;
/// Stored costs count this many steps to a factor of e.
const STEPS: f32 = 8.0;
const MAX_CONTEXT: usize = 11;
/// The cost of a symbol that the model has never seen, were all equally likely.
const UNIFORM_STEPS: i16 = 44;

/// The latest symbols of a string, the last in the lowest byte. The default is a string's start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recent(u128);

impl Recent {
    pub fn then(self, symbol: u8) -> Self {
        Self(self.0 << 8 | u128::from(symbol))
    }
}

/// Costs are negative logarithms of probabilities.
#[derive(Clone)]
pub struct NGrams(pub Bytes);

/// What a model expects after some symbols.
pub struct Context<'a> {
    stored: &'a [u8],
    /// Where the node of each context starts, the shortest first.
    nodes: [u32; MAX_CONTEXT + 1],
    depth: usize,
}

impl NGrams {
    pub fn after(&self, recent: Recent) -> Context<'_> {
        let mut context = Context { stored: &self.0, nodes: Default::default(), depth: 1 };
        for &symbol in &recent.0.to_le_bytes()[..MAX_CONTEXT] {
            let Some(child) = child(&self.0, context.nodes[context.depth - 1], symbol) else {
                break;
            };
            context.nodes[context.depth] = child;
            context.depth += 1;
        }
        context
    }

    /// The cost of a whole string, with its end.
    pub fn cost(&self, symbols: &[u8]) -> f32 {
        let mut recent = Recent::default();
        let cost = |&symbol: &u8| {
            let cost = self.after(recent).cost(symbol);
            recent = recent.then(symbol);
            cost
        };
        symbols.iter().chain(&[BOUNDARY]).map(cost).sum()
    }
}

/// Where a node's child for the symbol starts.
fn child(stored: &[u8], node: u32, symbol: u8) -> Option<u32> {
    let (&[_, predicted, children], rest) = stored.get(node as usize..)?.split_first_chunk()?;
    let (symbols, rest) =
        rest.get(usize::from(predicted) * 2..)?.split_at_checked(children.into())?;
    let nth = symbols.binary_search(&symbol).ok()?;
    let &[low, middle, high] = rest.as_chunks().0.get(nth)?;
    let end = stored.len() - rest.len() + symbols.len() * 3;
    u32::try_from(end).ok()?.checked_add(u32::from_le_bytes([low, middle, high, 0]))
}

/// A node's cost of backing off, the symbols that it predicts, and their costs.
fn predictions(stored: &[u8], node: u32) -> Option<(i16, &[u8], &[u8])> {
    let (&[back_off, predicted, _], rest) = stored.get(node as usize..)?.split_first_chunk()?;
    let (symbols, rest) = rest.split_at_checked(predicted.into())?;
    Some(((back_off as i8).into(), symbols, rest.get(..symbols.len())?))
}

impl Context<'_> {
    pub fn cost(&self, symbol: u8) -> f32 {
        let mut backed_off = 0;
        for &node in self.nodes[..self.depth].iter().rev() {
            let (back_off, symbols, costs) = predictions(self.stored, node).unwrap_or_default();
            if let Ok(nth) = symbols.binary_search(&symbol) {
                return f32::from(backed_off + i16::from(costs[nth])) / STEPS;
            }
            backed_off += back_off;
        }
        f32::from(backed_off + UNIFORM_STEPS) / STEPS
    }

    /// The same as a table, which is quicker for more than a few symbols.
    pub fn costs(&self) -> impl Fn(u8) -> f32 + use<> {
        // Each is stored less the backing off so far, which leaves that of the longer contexts.
        let (mut table, mut backed_off) = ([UNIFORM_STEPS; 256], 0);
        for &node in &self.nodes[..self.depth] {
            let (back_off, symbols, costs) = predictions(self.stored, node).unwrap_or_default();
            backed_off += back_off;
            for (&symbol, &cost) in symbols.iter().zip(costs) {
                table[usize::from(symbol)] = i16::from(cost) - backed_off;
            }
        }
        move |symbol| f32::from(table[usize::from(symbol)] + backed_off) / STEPS
    }
}

/// The cost of one thing or another.
pub fn either(a: f32, b: f32) -> f32 {
    let least = a.min(b);
    if least.is_finite() { least - (-(a - b).abs()).exp().ln_1p() } else { least }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn probabilities_sum_to_one_however_much_is_pruned(
            strings in prop::collection::vec(("[a-d]{1,8}", 0.1f32..50.0), 1..40),
            history in "[a-e]{0,6}",
            least_gain in 0f32..4.0,
        ) {
            let mut counts = Counts::default();
            strings.iter().for_each(|(string, weight)| counts.add(string.as_bytes(), *weight));
            let model = counts.estimate(5, least_gain);
            let context = model.after(history.bytes().fold(Recent::default(), Recent::then));
            let total: f32 = (0..=u8::MAX).map(|symbol| (-context.cost(symbol)).exp()).sum();
            prop_assert!((0.8..1.25).contains(&total), "{total}");
            let table = context.costs();
            prop_assert!((0..=u8::MAX).all(|symbol| table(symbol) == context.cost(symbol)));
        }

        #[test]
        fn any_bytes_give_a_cost(bytes in prop::collection::vec(0u8..6, 0..60)) {
            prop_assert!(NGrams(bytes.into()).cost(&[1, 2, 3]).is_finite());
        }
    }

    #[test]
    fn longer_contexts_decide() {
        let mut counts = Counts::default();
        counts.add(b"axb", 9.0);
        counts.add(b"cxd", 9.0);
        let model = counts.estimate(3, 0.0);
        assert!(model.cost(b"axb") + 1.0 < model.cost(b"axd"));
    }
}
