//! SplitMix64, kept here so that no update of a dependency can move the scores.

use std::f64::consts::TAU;

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Its draws are far from those of `new(seed)`, and of the next job.
    pub fn of_job(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x2545_f491_4f6c_dd1d))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn within(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn uniform(&mut self) -> f64 {
        self.within(0.0, 1.0)
    }

    /// Uniform in its logarithm.
    pub fn decades(&mut self, low: f64, high: f64) -> f64 {
        self.within(low.ln(), high.ln()).exp()
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.uniform() < share
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.within(0.0, items.len() as f64) as usize]
    }

    pub fn point_within(&mut self, n: usize, low: f64, high: f64) -> Vec<f64> {
        (0..n).map(|_| self.within(low, high)).collect()
    }

    /// By Box and Muller's transform.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.within(1e-300, 1.0).ln()).sqrt() * self.within(0.0, TAU).cos()
    }
}
