//! The optimizer's own generator.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::math::float::Float;
use crate::math::vector;

/// PCG's default stream. With one stream, the state is all there is to keep.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

#[derive(Clone, Debug)]
pub struct Random {
    pub state: u64,
}

impl Random {
    pub const EMPTY: Self = Self { state: 0 };

    pub fn new(seed: u64) -> Self {
        let mut random = Self { state: Pcg32::new(seed, STREAM).state() };
        // The first output is nearly linear in the seed, and neighbouring seeds are the usual ones.
        random.state ^= u64::from(random.bits()) << 32 | u64::from(random.bits());
        random
    }

    #[inline(never)]
    fn bits(&mut self) -> u32 {
        let mut generator = Pcg32::from_state(self.state, STREAM);
        let bits = generator.next_u32();
        self.state = generator.state();
        bits
    }

    /// One of `0..count`.
    pub fn index(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// Uniform in [−1, 1].
    pub fn uniform<T: Float>(&mut self) -> T {
        T::of(self.bits() as i32 as f32 * (1.0 / 2_147_483_648.0))
    }

    /// Close to N(0, 1), never zero, and cheap: the centred sum of four random bytes.
    pub fn bell<T: Float>(&mut self) -> T {
        /// The standard deviation of that sum, √(4·(256² − 1)/12).
        const DEVIATION: f32 = 147.8;
        let sum: i32 = self.bits().to_le_bytes().into_iter().map(i32::from).sum();
        T::of((sum as f32 - 509.5) * (1.0 / DEVIATION))
    }

    /// Exactly N(0, I) in the first `dimension` entries, by Marsaglia's polar method.
    pub fn gaussian<T: Float, const N: usize>(&mut self, dimension: usize) -> [T; N] {
        let mut vector = [T::ZERO; N];
        for entry in vector.iter_mut().take(dimension) {
            *entry = loop {
                let (u, v) = (self.uniform::<T>(), self.uniform::<T>());
                let radius = u * u + v * v;
                if radius < T::ONE && u != T::ZERO {
                    break u * (radius.ln().times(-2.0) / radius).sqrt();
                }
            };
        }
        vector
    }

    /// Uniform on the unit sphere of the first `dimension` entries.
    pub fn unit<T: Float, const N: usize>(&mut self, dimension: usize) -> [T; N] {
        let mut vector = self.gaussian(dimension);
        vector::normalize(&mut vector);
        vector
    }
}
