//! A band-pass filter whose parts scatter, and the fixture that measures its gain.

use std::array::from_fn;

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;

pub const TRIMS: usize = 6;
pub const FREQUENCIES: [f32; 12] =
    [0.03, 0.07, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1.0, 1.15, 1.4, 2.0];
/// The most that the squares of a unit's misses may add up to, in dB².
pub const SPECIFICATION: f32 = 0.12;

/// The frequency and Q of each of two low-pass stages, the gain, and the high-pass corner.
const NOMINAL: [f32; TRIMS] = [0.55, 0.8, 1.0, 3.0, 1.0, 0.06];
/// What every unit is off by, and how much they differ, as logarithms.
const BIAS: [f32; TRIMS] = [0.1, -0.12, -0.08, 0.15, 0.1, -0.15];
const SCATTER: f32 = 0.04;
/// Of each reading, in dB.
const NOISE: f32 = 0.03;

/// The gain beside the nominal one at each frequency, in dB.
pub type Misses = [f32; FREQUENCIES.len()];

pub struct Filter {
    errors: [f32; TRIMS],
    random: Pcg32,
}

impl Filter {
    pub fn new(serial: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(serial);
        let errors = BIAS.map(|bias| bias + SCATTER * random.sample::<f32, _>(StandardNormal));
        Self { errors, random }
    }

    /// The same unit on another fixture, whose noise is its own.
    pub fn on_fixture(self, fixture: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(!fixture), ..self }
    }

    pub fn measure(&mut self, trims: &[f32; TRIMS]) -> Misses {
        self.misses(trims).map(|miss| miss + NOISE * self.random.sample::<f32, _>(StandardNormal))
    }

    /// Without noise, as no fixture could tell.
    pub fn meets_specification(&self, trims: &[f32; TRIMS]) -> bool {
        self.misses(trims).iter().map(|miss| miss * miss).sum::<f32>() <= SPECIFICATION
    }

    fn misses(&self, trims: &[f32; TRIMS]) -> Misses {
        let parts = from_fn(|i| NOMINAL[i] * (self.errors[i] + trims[i]).exp());
        FREQUENCIES.map(|frequency| gain(parts, frequency) - gain(NOMINAL, frequency))
    }
}

fn gain([first, first_q, second, second_q, level, corner]: [f32; TRIMS], frequency: f32) -> f32 {
    let stage = |w: f32, q: f32| -10.0 * ((1.0 - w * w).powi(2) + (w / q).powi(2)).log10();
    let high_pass = -10.0 * (1.0 + (corner / frequency).powi(2)).log10();
    stage(frequency / first, first_q)
        + stage(frequency / second, second_q)
        + 20.0 * level.log10()
        + high_pass
}
