//! The run's own seeded generator.

use {super::*, rand_core::Rng, rand_pcg::Pcg32};

/// PCG's default stream. With one stream, the state is all there is to keep.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

stored! {
    #[derive(Copy)]
    pub struct Random {
        fields {
            state: u64,
        }
    }
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut random = Self { state: seed ^ STREAM };
        // The first output is nearly linear in the seed, and neighbouring seeds are the usual ones.
        random.bits();
        random.state ^= u64::from(random.bits()) << 16;
        random
    }

    #[inline(never)]
    fn bits(&mut self) -> u32 {
        let mut generator = Pcg32::from_state(self.state, STREAM);
        let bits = generator.next_u32();
        self.state = generator.state();
        bits
    }

    /// Uniform in [−1, 1].
    #[inline(never)]
    pub fn uniform<T: Float>(&mut self) -> T {
        T::of(self.bits() as i32 as f32 / 2_147_483_648.0)
    }

    /// N(0, 1) up to its fifth moment, never zero, and with no logarithm: the centred sum of four
    /// random bytes, through the cubic that gives it a variance of 1 and a kurtosis of 3 (Fleishman).
    pub fn bell<T: Float>(&mut self) -> T {
        let sum: i32 = self.bits().to_le_bytes().into_iter().map(i32::from).sum();
        let centred = (2 * sum - 1019) as f32;
        T::of(centred * (3.210_508e-3 + 7.217_064e-10 * centred * centred))
    }

    pub fn bells<T: Float, const N: usize>(&mut self, dimension: usize) -> [T; N] {
        let mut vector = filled(T::ZERO);
        vector.iter_mut().take(dimension).for_each(|entry| *entry = self.bell());
        vector
    }
}
