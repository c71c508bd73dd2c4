//! Seeded draws in `f32`.

pub struct Dice(kit::dice::Dice);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut dice = Self(kit::dice::Dice::new(
            seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0xd1b5_4a32_d192_ed03,
        ));
        dice.uniform();
        dice
    }

    pub fn uniform(&mut self) -> f32 {
        (self.0.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn within(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.uniform()
    }

    pub fn sign(&mut self) -> f32 {
        if self.uniform() < 0.5 { -1.0 } else { 1.0 }
    }

    /// Roughly normal, with a deviation of 1.
    pub fn normal(&mut self) -> f32 {
        (self.uniform() + self.uniform() + self.uniform() + self.uniform() - 2.0) * 1.732
    }
}
