//! A simulated chooser, and what the tests share.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use vmrp::{Config, Duel, Pair, Param, Winner};

pub const UNIT: Param<f32> = Param::new(0.5).bounds(0.0, 1.0);
/// No test's run is this long, unless it fails to stop.
const PATIENCE: u64 = 30_000;

/// How much a setting is disliked. With a sharpness of 1, a difference of 1 wins 73% of the pairs.
pub type Taste<'a, const N: usize> = &'a dyn Fn(&[f32; N]) -> f32;

/// It is 4.2 at the start, and 0 at [0.8, 0.3, 0.6].
pub fn bowl(&[x, y, z]: &[f32; 3]) -> f32 {
    let [x, y, z] = [x - 0.8, y - 0.3, z - 0.6];
    40.0 * (x * x + 2.0 * (y + 0.5 * x) * (y + 0.5 * x) + z * z)
}

/// It feels the difference times its sharpness, plus its bias and logistic noise.
#[derive(Clone, Copy)]
pub struct Chooser {
    pub sharpness: f32,
    /// In favour of the first.
    pub bias: f32,
    /// It cannot tell a pair for which it feels less than this.
    pub threshold: f32,
}

pub const HUMAN: Chooser = Chooser { sharpness: 1.0, bias: 0.0, threshold: 0.0 };
pub const PERFECT: Chooser = Chooser { sharpness: 1e25, ..HUMAN };
pub const COIN: Chooser = Chooser { sharpness: 0.0, ..HUMAN };

pub fn dice(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

impl Chooser {
    pub fn choose<const N: usize>(
        self,
        pair: &Pair<f32, N>,
        taste: Taste<N>,
        dice: &mut impl RngExt,
    ) -> Winner {
        let chance: f32 = dice.random_range(1e-6..1.0);
        let lead = self.sharpness * (taste(pair.second()) - taste(pair.first()));
        match lead + self.bias + libm::logf(chance / (1.0 - chance)) {
            felt if felt.abs() < self.threshold => Winner::Neither,
            felt if felt > 0.0 => Winner::First,
            _ => Winner::Second,
        }
    }

    /// A whole run, and the pairs that it asked.
    pub fn play<const N: usize>(
        self,
        config: Config<f32, N>,
        taste: Taste<N>,
        seed: u64,
    ) -> (Duel<f32, N>, Vec<Pair<f32, N>>) {
        let (mut duel, mut dice) = (Duel::new(config.seed(seed)).unwrap(), dice(seed));
        let mut pairs = Vec::new();
        while !duel.status().is_done() {
            assert!(duel.choices() < PATIENCE, "seed {seed} does not stop");
            pairs.push(duel.ask());
            duel.tell(self.choose(&duel.ask(), taste, &mut dice));
        }
        (duel, pairs)
    }

    /// The median dislike of the solution.
    pub fn typical<const N: usize>(self, config: Config<f32, N>, taste: Taste<N>) -> f32 {
        median(|seed| taste(self.play(config, taste, seed).0.solution().point()))
    }
}

pub fn median(figure: impl FnMut(u64) -> f32) -> f32 {
    kit::summary::middle((0..41).map(figure))
}

#[track_caller]
pub fn assert_below(figure: f32, limit: f32) {
    assert!(figure < limit, "{figure} is not below {limit}");
}
