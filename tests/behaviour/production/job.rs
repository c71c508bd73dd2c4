//! One problem with each kind of readings, told to one type of optimizer.

use crate::in_f32::*;

pub type Bench = Reader<FEW_RESIDUALS, FEW_LIMITS>;

#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub has_residuals: bool,
    pub has_limit: bool,
    pub noise: f32,
}

pub const EXACT: Kind = Kind { has_residuals: false, has_limit: false, noise: 0.0 };
pub const NOISY: Kind = Kind { noise: 0.01, ..EXACT };
pub const KINDS: [Kind; 6] = [
    EXACT,
    NOISY,
    Kind { has_residuals: true, ..EXACT },
    Kind { has_residuals: true, ..NOISY },
    Kind { has_limit: true, ..EXACT },
    Kind { has_residuals: true, has_limit: true, noise: 0.001 },
];

pub struct Job {
    pub kind: Kind,
    pub plant: SkewedBowl<4>,
    pub config: ReaderConfig<FEW_RESIDUALS, FEW_LIMITS>,
    chance: Chance,
}

impl Job {
    pub fn new(kind: Kind, seed: u64) -> Self {
        let plant = SkewedBowl::new(seed);
        let config = plant.config(u64::MAX).seed(seed).residuals().limits();
        Self { kind, plant, config, chance: Chance::new(seed) }
    }

    pub fn start(&self) -> Bench {
        Bench::new(self.config).unwrap()
    }

    pub fn after(&mut self, experiments: usize) -> Bench {
        let mut run = self.start();
        drive_readings(&mut run, experiments, |point| self.measure(point));
        run
    }

    pub fn measure(&mut self, point: &Point) -> Reply<FEW_RESIDUALS, FEW_LIMITS> {
        let Kind { has_residuals, has_limit, noise } = self.kind;
        let residuals = self.residuals(point);
        let mut noisy = |reading: f32| reading + noise * self.chance.normal();
        let limits = if has_limit { [noisy(self.plant.excess(point))] } else { [-1.0] };
        if has_residuals {
            reply(0.0, &residuals.map(noisy), &limits)
        } else {
            reply(noisy(squares(&residuals)), &[], &limits)
        }
    }

    /// Without noise.
    pub fn total(&self, point: &Point) -> f32 {
        squares(&self.residuals(point))
    }

    /// What is still to be gained; infinite beyond the limit.
    pub fn regret(&self, point: &Point) -> f32 {
        match self.kind.has_limit {
            true if self.plant.excess(point) > 0.0 => f32::INFINITY,
            true => self.total(point) - self.plant.cost(&self.plant.corner),
            false => self.total(point),
        }
    }

    /// Bent, so that no model is exact, but where a limit needs its corner to be known.
    fn residuals(&self, point: &Point) -> [f32; 4] {
        let bend = if self.kind.has_limit { 0.0 } else { 0.1 };
        self.plant.residuals(point).map(|r| r + bend * r * r * r)
    }
}
