//! What the user declares about a run.

use {crate::prelude::*, core::marker::PhantomData};

/// The parameters and settings of a run, for [`Optimizer::new`](crate::Optimizer::new).
///
/// Every method is `const`, so a configuration can live in flash.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Config<T, const N: usize, M = Adaptive, const R: usize = 0, const L: usize = 0> {
    pub(crate) params: [Param<T>; N],
    pub(crate) settings: Settings<T>,
    method: PhantomData<M>,
}

impl<T: Float, const N: usize> Config<T, N> {
    /// Minimizes over `params` with the default method, until the search stalls.
    pub const fn new(params: [Param<T>; N]) -> Self {
        let aims = Aims { budget: u64::MAX, ..Aims::EMPTY };
        let settings = Settings { seed: 0, used: [0; 2], target: None, aims };
        Self { params, settings, method: PhantomData }
    }

    /// Chooses one of the [methods](crate::method). Default: [`Adaptive`].
    pub const fn method<M: Method>(self) -> Config<T, N, M> {
        Config { params: self.params, settings: self.settings, method: PhantomData }
    }
}

impl<T: Float, const N: usize, const K: usize, const L: usize> Config<T, N, Adaptive<K>, 0, L> {
    /// Each experiment also gives `R` residuals, and the total to minimize is cost + Σ residual².
    /// Reply with [`tell_readings`](crate::Optimizer::tell_readings).
    ///
    /// A fit then takes a few experiments for each parameter, and about R·(7N + 36) more floats of
    /// RAM. `R` may be less than `N`. Default: 0.
    pub const fn residuals<const R: usize>(mut self) -> Config<T, N, Adaptive<K>, R, L> {
        self.settings.used[0] = R;
        Config { params: self.params, settings: self.settings, method: PhantomData }
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize> Config<T, N, Adaptive<K>, R, 0> {
    /// Each experiment also measures `L` limits, each in any unit, and met at 0 or below. Reply
    /// with [`tell_readings`](crate::Optimizer::tell_readings).
    ///
    /// The solution meets them, but **some experiments on the way do not**. Default: 0.
    pub const fn limits<const L: usize>(mut self) -> Config<T, N, Adaptive<K>, R, L> {
        self.settings.used[1] = L;
        Config { params: self.params, settings: self.settings, method: PhantomData }
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Config<T, N, Adaptive<K>, R, L>
{
    /// Ends the run as [`Converged`](crate::Status::Converged) once no more than this `gain` is
    /// left, in the cost's unit. Finite, 0 or more.
    ///
    /// Default: 0, which goes on until rounding or noise hides every gain.
    pub const fn tolerance(mut self, gain: T) -> Self {
        self.settings.aims.tolerance = gain;
        self
    }

    /// Only this many of the `R` residuals and `L` limits are measured. The rest is padding, which
    /// is ignored and left out of snapshots. Call it after declaring both. Default: all.
    pub const fn used_readings(mut self, residuals: usize, limits: usize) -> Self {
        self.settings.used = [residuals, limits];
        self
    }
}

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Config<T, N, M, R, L> {
    /// The same seed and costs give the same queries, on every target but i586. Any value is as
    /// good as another. Default: 0.
    pub const fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Stops after this many evaluations, failed ones included. Any value; 20 to 200 for each
    /// parameter is usual. Default: no limit.
    pub const fn budget(mut self, evaluations: u64) -> Self {
        self.settings.aims.budget = evaluations;
        self
    }

    /// Stops once the solution's value is this good, by more than noise could explain, and repeats
    /// confirm it. Finite. Default: none.
    pub const fn target(mut self, value: T) -> Self {
        self.settings.target = Some(value);
        self
    }

    /// Seeks the highest value. Values are still told and reported with your sign. It is refused
    /// with [residuals](Self::residuals). Default: minimize.
    pub const fn maximize(mut self) -> Self {
        self.settings.aims.maximize = true;
        self
    }

    /// A hint: the standard deviation of repeated measurements at the start. Finite, 0 or more.
    ///
    /// Noise is noticed without it. The hint saves a poor first estimate, and
    /// measurements correct it if it is wrong. Default: 0, for unknown.
    pub const fn noise(mut self, deviation: T) -> Self {
        self.settings.aims.noise_hint = deviation;
        self
    }

    /// What to do when progress ends. Default: [`Stall::Stop`].
    pub const fn on_stall(mut self, policy: Stall) -> Self {
        self.settings.aims.stall = policy;
        self
    }
}

impl<T: Float, const N: usize> Config<T, N, VariableMetric> {
    /// Skips the two evaluations of the Hessian update while measured curvatures agree with the
    /// estimate, and resumes when they do not. Default: off, as published.
    pub const fn learn_on_demand(mut self) -> Self {
        self.settings.aims.learn_on_demand = true;
        self
    }
}
