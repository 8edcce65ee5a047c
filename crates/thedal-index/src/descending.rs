//! Hands out positions in the order of their bounds, without sorting the many that nobody asks for.

use std::collections::BinaryHeap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use crate::bounds::Group;
use crate::words::postings::GROUP;

/// Gives each bound above 0 with its position, greatest first.
pub struct Descending {
    groups: Vec<Group>,
    /// The greatest bound of each group, in groups again.
    peaks: Vec<Group>,
    /// The greatest of each group of peaks, and its position.
    summits: BinaryHeap<(u16, usize)>,
    level: Level,
}

impl Descending {
    pub fn new(groups: Vec<Group>) -> Self {
        let (level, mut peaks) = (Level::new(), vec![[0; GROUP]; groups.len().div_ceil(GROUP)]);
        dispatch!(level, simd => {
            for (peak, group) in peaks.as_flattened_mut().iter_mut().zip(&groups) {
                *peak = greatest(simd, group);
            }
        });
        let summit = |peaks| dispatch!(level, simd => greatest(simd, peaks));
        Self { summits: peaks.iter().map(summit).zip(0..).collect(), groups, peaks, level }
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S) -> Option<(u16, usize)> {
        let mut summit = self.summits.peek_mut().filter(|summit| summit.0 > 0)?;
        let (bound, range) = *summit;
        let peaks = &mut self.peaks[range];
        let peak = position(simd, peaks, bound);
        let group = &mut self.groups[range * GROUP + peak];
        let within = position(simd, group, bound);
        group[within] = 0;
        peaks[peak] = greatest(simd, group);
        summit.0 = greatest(simd, peaks);
        Some((bound, (range * GROUP + peak) * GROUP + within))
    }
}

impl Iterator for Descending {
    type Item = (u16, usize);

    fn next(&mut self) -> Option<Self::Item> {
        dispatch!(self.level, simd => self.take(simd))
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, group: &Group) -> (u16x32<S>, u16x32<S>) {
    let (low, high) = group.split_at(GROUP / 2);
    (u16x32::from_slice(simd, low), u16x32::from_slice(simd, high))
}

#[inline(always)]
fn greatest<S: Simd>(simd: S, group: &Group) -> u16 {
    let (low, high) = halves(simd, group);
    low.max(high).reduce_max()
}

#[inline(always)]
fn position<S: Simd>(simd: S, group: &Group, bound: u16) -> usize {
    let (low, high) = halves(simd, group);
    let equal = low.simd_eq(bound).to_bitmask() | high.simd_eq(bound).to_bitmask() << (GROUP / 2);
    equal.trailing_zeros() as usize
}
