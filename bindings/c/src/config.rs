//! The declarations as C writes them, in which a setting left at zero has its default.

use core::mem::MaybeUninit;

use crate::error::Error;
use crate::padding;
use crate::pointer::inputs;
use crate::tuner::{MAX_LIMITS, MAX_PARAMS, MAX_RESIDUALS, Method};

/// cbindgen:ignore
type Declared = vmrp::Config<f32, MAX_PARAMS, Method, MAX_RESIDUALS, MAX_LIMITS>;

/// One parameter to tune, in your own units.
#[derive(Debug)]
#[repr(C)]
pub struct Param {
    /// The first value asked.
    pub start: f32,
    /// The bounds always hold, so give both: -INFINITY and INFINITY for none. One that is left out
    /// is 0. Two zeros are refused as missing: to hold a parameter at 0, use `fixed`.
    pub lower: f32,
    /// Equal to `lower`, it fixes the parameter.
    pub upper: f32,
    /// A change that should make a clear difference to the cost. 0 for the default.
    pub step: f32,
    /// The parameter stays on whole multiples of this. 0 for continuous.
    pub resolution: f32,
    /// The longest move from one experiment to the next. 0 for no limit.
    pub max_move: f32,
    /// Searches by factors instead of differences.
    pub log_scale: bool,
    /// Holds the parameter at its start. The bounds are then not read.
    pub fixed: bool,
}

/// What to do when the search makes no more progress.
#[derive(Debug)]
#[repr(u32)]
pub enum Stall {
    /// End the run.
    Stop = 0,
    /// Search again, and keep the best solution.
    Restart = 1,
    /// Follow the optimum when it moves.
    Track = 2,
}

/// The parameters and settings of a run. `vmrp_reset` keeps no pointer to it.
#[derive(Debug)]
#[repr(C)]
pub struct Config {
    /// An array of `param_count` parameters.
    pub params: *const Param,
    /// From 1 to VMRP_MAX_PARAMS.
    pub param_count: usize,
    /// The residuals that each experiment gives, from 0 to VMRP_MAX_RESIDUALS.
    pub residual_count: usize,
    /// The limits that each experiment measures, from 0 to VMRP_MAX_LIMITS. The solution meets
    /// them, but some experiments on the way do not.
    pub limit_count: usize,
    /// The same seed and the same costs give the same queries.
    pub seed: u64,
    /// The most evaluations, failed ones included. 0 for no limit.
    pub budget: u64,
    /// With `has_target`, the run stops at a value this good.
    pub target: f32,
    /// A hint: the standard deviation of repeated measurements. 0 for unknown.
    pub noise: f32,
    /// A `VmrpStall`.
    pub on_stall: u32,
    /// Whether `target` counts.
    pub has_target: bool,
    /// Seeks the highest value instead of the lowest. `residual_count` must be 0.
    pub maximize: bool,
    /// A gain smaller than this is not worth an experiment. 0 for none, which Lean requires.
    pub tolerance: f32,
}

impl Param {
    fn lacks_bounds(&self) -> bool {
        !self.fixed && self.lower == 0.0 && self.upper == 0.0
    }

    fn is_refined(&self) -> bool {
        self.log_scale || self.resolution != 0.0 || self.max_move != 0.0
    }

    fn convert<const MAY_REFINE: bool>(&self) -> vmrp::Param<f32> {
        let mut param = vmrp::Param::new(self.start);
        if self.fixed {
            param = param.bounds(self.start, self.start);
        } else if (self.lower, self.upper) != (f32::NEG_INFINITY, f32::INFINITY) {
            // Only here, since a log scale would refuse a lower bound of −∞.
            param = param.bounds(self.lower, self.upper);
        }
        if self.step != 0.0 {
            param = param.step(self.step);
        }
        if !MAY_REFINE {
            return param;
        }
        if self.resolution != 0.0 {
            param = param.resolution(self.resolution);
        }
        if self.max_move != 0.0 {
            param = param.max_move(self.max_move);
        }
        if self.log_scale { param.log_scale() } else { param }
    }
}

impl Config {
    /// Unless it `MAY_REFINE`, it names no log scale, grid or move cap, and so links none of their code.
    pub(crate) unsafe fn for_tuner<const MAY_REFINE: bool>(
        &self,
        culprit: &mut MaybeUninit<usize>,
    ) -> Result<Declared, Error> {
        // SAFETY: by the header's rules.
        let config = unsafe { self.basics::<MAY_REFINE>(culprit)? }.method::<Method>();
        if self.residual_count > MAX_RESIDUALS {
            return Err(Error::TooManyResiduals);
        }
        if self.limit_count > MAX_LIMITS {
            return Err(Error::TooManyLimits);
        }
        #[cfg(lean)]
        if self.tolerance == 0.0 {
            Ok(config)
        } else {
            Err(Error::ToleranceWithLean)
        }
        #[cfg(not(lean))]
        Ok(config.residuals().limits().used_readings(self.residual_count, self.limit_count))
    }

    /// All but the method and the readings.
    #[inline(always)] // Or each caller's stack would hold the parameters twice.
    pub(crate) unsafe fn basics<const MAY_REFINE: bool>(
        &self,
        culprit: &mut MaybeUninit<usize>,
    ) -> Result<vmrp::Config<f32, MAX_PARAMS>, Error> {
        let params = match self.param_count {
            0 => return Err(Error::NoParams),
            // SAFETY: by the header's rules.
            count @ ..=MAX_PARAMS => unsafe { inputs(self.params, count)? },
            _ => return Err(Error::TooManyParams),
        };
        if let Some(index) = params.iter().position(Param::lacks_bounds) {
            culprit.write(index);
            return Err(Error::BoundsMissing);
        }
        if !MAY_REFINE && let Some(index) = params.iter().position(Param::is_refined) {
            culprit.write(index);
            return Err(Error::NotPlain);
        }
        let stall = match self.on_stall {
            code if code == Stall::Stop as u32 => vmrp::Stall::Stop,
            code if code == Stall::Restart as u32 => vmrp::Stall::Restart,
            code if code == Stall::Track as u32 => vmrp::Stall::Track,
            _ => return Err(Error::InvalidStall),
        };
        let mut config =
            vmrp::Config::new(padding::params(params.iter().map(Param::convert::<MAY_REFINE>)))
                .seed(self.seed)
                .noise(self.noise)
                .tolerance(self.tolerance)
                .budget(budget(self.budget))
                .on_stall(stall);
        if self.has_target {
            config = config.target(self.target);
        }
        Ok(if self.maximize { config.maximize() } else { config })
    }
}

pub(crate) fn budget(evaluations: u64) -> u64 {
    if evaluations == 0 { u64::MAX } else { evaluations }
}
