//! Sums of byte products, in each instruction set's fastest way. All give the same integers.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16, u8x64};

/// Multiplies four activations, each stored plus 128, by four weights of each of 16 columns.
pub(super) trait Dot: Copy {
    type Simd: Simd;

    fn simd(self) -> Self::Simd;

    /// The sums to start a block from, which cancel the activations' 128.
    fn start(self, offsets: i16x32<Self::Simd>) -> i32x16<Self::Simd>;

    fn step(
        self,
        sums: i32x16<Self::Simd>,
        activations: u8x64<Self::Simd>,
        weights: i8x64<Self::Simd>,
    ) -> i32x16<Self::Simd>;

    /// Each column's sum. Unless overridden, a running sum is two 16-bit halves.
    #[inline(always)]
    fn finish(self, sums: i32x16<Self::Simd>) -> i32x16<Self::Simd> {
        sums.bitcast::<i16x32<_>>().pairwise_widening_add()
    }
}

/// For NEON, and whatever else has no kernel of its own.
#[derive(Clone, Copy)]
pub(super) struct Portable<S>(pub S);

impl<S: Simd> Dot for Portable<S> {
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn start(self, _: i16x32<S>) -> i32x16<S> {
        i32x16::splat(self.0, 0)
    }

    #[inline(always)]
    fn step(self, sums: i32x16<S>, activations: u8x64<S>, weights: i8x64<S>) -> i32x16<S> {
        let signed: i8x64<S> = (activations ^ 128).bitcast();
        (sums.bitcast::<i16x32<S>>() + signed.pairwise_dot_product(weights)).bitcast()
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m256i, __m512i, _mm256_maddubs_epi16, _mm512_dpbusd_epi32};

    use fearless_simd::{Avx2, Avx512, i16x16, kernel};

    use super::*;

    kernel!(
        #[inline(always)]
        fn add_pairs(avx2: Avx2, unsigned: __m256i, signed: __m256i) -> __m256i {
            _mm256_maddubs_epi16(unsigned, signed)
        }
    );

    kernel!(
        #[inline(always)]
        fn add_fours(avx512: Avx512, sums: __m512i, unsigned: __m512i, signed: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(sums, unsigned, signed)
        }
    );

    /// The 16-bit sums wrap on the way, and end right because the true sum fits.
    impl Dot for Avx2 {
        type Simd = Self;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn start(self, offsets: i16x32<Self>) -> i32x16<Self> {
            (offsets << 7).bitcast()
        }

        #[inline(always)]
        fn step(
            self,
            sums: i32x16<Self>,
            bytes: u8x64<Self>,
            weights: i8x64<Self>,
        ) -> i32x16<Self> {
            let (bytes, (low, high)) = (bytes.split().0.into(), weights.split());
            let low: i16x16<Self> = add_pairs(self, bytes, low.into()).simd_into(self);
            let high: i16x16<Self> = add_pairs(self, bytes, high.into()).simd_into(self);
            (sums.bitcast::<i16x32<Self>>() + low.combine(high)).bitcast()
        }
    }

    impl Dot for Avx512 {
        type Simd = Self;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn start(self, offsets: i16x32<Self>) -> i32x16<Self> {
            offsets.pairwise_dot_product(128)
        }

        #[inline(always)]
        fn step(
            self,
            sums: i32x16<Self>,
            bytes: u8x64<Self>,
            weights: i8x64<Self>,
        ) -> i32x16<Self> {
            add_fours(self, sums.into(), bytes.into(), weights.into()).simd_into(self)
        }

        #[inline(always)]
        fn finish(self, sums: i32x16<Self>) -> i32x16<Self> {
            sums
        }
    }
}

/// Evaluates `$body` with the best [`Dot`] of a [`fearless_simd::Level`], compiled for it.
macro_rules! with_dot {
    ($level:expr, $dot:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($dot) => $dot.vectorize(#[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($dot) => $dot.vectorize(#[inline(always)] || $body),
            _ => fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => {
                let $dot = $crate::kernels::dot::Portable(simd);
                $body
            }),
        }
    };
}
pub(super) use with_dot;
