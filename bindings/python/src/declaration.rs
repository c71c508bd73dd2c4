//! A `Config` from the attributes of `Param` and `Settings` in `_declaration.py`.

use pyo3::prelude::*;
use vmrp::{Config, Param, Stall};

use crate::error::invalid;
use crate::padding::{Real, fixed_param};
use crate::variant::Variant;

#[derive(FromPyObject)]
pub struct DeclaredParam {
    start: f64,
    step: Option<f64>,
    bounds: Option<(f64, f64)>,
    log_scale: bool,
    resolution: Option<f64>,
    max_move: Option<f64>,
}

#[derive(FromPyObject)]
pub struct Settings {
    seed: u64,
    budget: Option<u64>,
    target: Option<f64>,
    maximize: bool,
    noise: f64,
    pub tolerance: Option<f64>,
    #[pyo3(from_py_with = stall)]
    on_stall: Stall,
}

pub struct Declaration {
    pub params: Vec<DeclaredParam>,
    /// The residuals and the limits.
    pub readings: [usize; 2],
    pub settings: Settings,
}

fn stall(name: &Bound<'_, PyAny>) -> PyResult<Stall> {
    match name.extract()? {
        "stop" => Ok(Stall::Stop),
        "restart" => Ok(Stall::Restart),
        "track" => Ok(Stall::Track),
        other => Err(invalid(format!("no stall policy is named {other}"))),
    }
}

impl DeclaredParam {
    /// What is left out stays unset, since a snapshot tells that from any value.
    fn param<T: Real>(&self) -> Param<T> {
        let mut param = Param::new(T::nearest(self.start));
        if let Some(step) = self.step {
            param = param.step(T::nearest(step));
        }
        if let Some((lower, upper)) = self.bounds {
            param = param.bounds(T::nearest(lower), T::nearest(upper));
        }
        if let Some(resolution) = self.resolution {
            param = param.resolution(T::nearest(resolution));
        }
        if let Some(max_move) = self.max_move {
            param = param.max_move(T::nearest(max_move));
        }
        if self.log_scale { param.log_scale() } else { param }
    }
}

impl Declaration {
    pub fn config<T: Real, const N: usize, M: Variant<R, L>, const R: usize, const L: usize>(
        &self,
    ) -> Config<T, N, M, R, L> {
        let Self { params, readings, settings } = self;
        let params =
            std::array::from_fn(|i| params.get(i).map_or_else(fixed_param, DeclaredParam::param));
        let mut config = M::config(params, *readings, settings.tolerance.map(T::nearest))
            .seed(settings.seed)
            .noise(T::nearest(settings.noise))
            .on_stall(settings.on_stall);
        if let Some(budget) = settings.budget {
            config = config.budget(budget);
        }
        if let Some(target) = settings.target {
            config = config.target(T::nearest(target));
        }
        if settings.maximize { config.maximize() } else { config }
    }
}
