//! Seeded accidents: noise, failures and orientations.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use super::{Real, distance};

#[derive(Clone)]
pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn normal(&mut self) -> Real {
        self.0.sample(StandardNormal)
    }

    pub fn strikes(&mut self, probability: f64) -> bool {
        self.0.random_bool(probability)
    }

    pub fn between(&mut self, low: Real, high: Real) -> Real {
        self.0.random_range(low..high)
    }

    pub fn unit_vector<const N: usize>(&mut self) -> [Real; N] {
        let vector = [(); N].map(|()| self.normal());
        let length = distance(&vector, &[0.0; N]);
        vector.map(|entry| entry / length)
    }
}
