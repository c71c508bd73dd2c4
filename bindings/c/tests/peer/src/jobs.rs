//! The runs of `jobs.h`.

use vmrp::method::Method;
use vmrp::{Config, Optimizer, Param};

pub const PARAMS: usize = 4;
pub const RESIDUALS: usize = 3;

pub const CONFIG: Config<f32, PARAMS> = Config::new([
    Param::new(0.5).bounds(-4.0, 4.0).step(0.5),
    Param::new(0.0).bounds(0.0, 0.0),
    Param::new(1.0).log_scale(),
    Param::new(2.0).bounds(0.0, 20.0).resolution(0.25),
])
.seed(7)
.budget(400);

#[derive(Clone, Copy)]
pub struct Job {
    pub name: &'static str,
    pub noise: f32,
    pub maximize: bool,
}

impl Job {
    pub const EXACT: Self = Self { name: "exact", noise: 0.0, maximize: false };
    pub const NOISY: Self = Self { name: "noisy", noise: 0.01, ..Self::EXACT };
    pub const PEAK: Self = Self { name: "peak", maximize: true, ..Self::EXACT };
    pub const LIMIT: Self = Self { name: "limit", ..Self::EXACT };
    pub const FIT: Self = Self { name: "fit", ..Self::EXACT };
    pub const NOISY_FIT_LIMIT: Self = Self { name: "noisy-fit-limit", ..Self::NOISY };

    pub fn reply<M: Method, const R: usize, const L: usize>(
        self,
        optimizer: &mut Optimizer<f32, PARAMS, M, R, L>,
    ) {
        let hash = (optimizer.evaluations() as u32).wrapping_mul(0x9e37_79b9);
        let hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
        let noise = self.noise * ((hash >> 24) as f32 / 128.0 - 1.0);

        let x = *optimizer.ask().point();
        let errors = [x[0] - 2.0, x[0] * x[2] - 6.0, x[3] - x[2] - 2.0];
        let squares = errors[0] * errors[0] + errors[1] * errors[1] + errors[2] * errors[2];
        let cost = if R > 0 { 0.0 } else { squares } + noise;
        let cost = if self.maximize { -cost } else { cost };
        optimizer.tell_readings(cost, &std::array::from_fn(|i| errors[i]), &[x[0] - 1.5; L]);
    }
}
