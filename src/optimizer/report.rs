//! What the model and the verdict can tell the user about a run.

use core::array::from_fn;

use super::Optimizer;
use crate::api::report::{Finding, Report};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::Search;
use crate::method::{Adaptive, Method};
use crate::tuning::insight::OUT_OF_REACH;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// How the run stands, in a few lines for a log, and what looks wrong.
    ///
    /// ```
    /// use vmrp::{Config, Finding, Optimizer, Param};
    ///
    /// let mut optimizer = Optimizer::new(Config::new([Param::new(0.0_f32); 2]))?;
    /// optimizer.run(|&[x, _unused]| (x - 1.0).powi(2));
    /// let report = optimizer.report();
    /// println!("{report}");
    /// assert!(report.findings().any(|finding| matches!(finding, Finding::NoEffect { index: 1, .. })));
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    #[must_use]
    pub fn report(&self) -> Report<T, N, L> {
        let (verdict, status, remaining) =
            (&self.verdict, self.status(), self.search.remaining_gain());
        let (sensor, answer) = (&verdict.sensor, &verdict.ledger.answer);
        let is_frozen = sensor.has_frozen();
        let (by_look, by_model) =
            (verdict.idle_coordinates(), self.search.idle_coordinates(&self.situation()));
        let idle = self.space.unpack(&from_fn(|i| {
            if (by_look[i] || by_model[i]) && !is_frozen { T::ONE } else { T::ZERO }
        }));
        let of_parameter = |index: usize| match answer.evidence.is_measured {
            true if idle[index] > T::ZERO => Some(Finding::NoEffect { index }),
            true if self.space.is_on_bound(&answer.point, index) => {
                Some(Finding::OnBound { index })
            }
            _ => None,
        };
        let in_the_way = self.search.limits_in_the_way();
        let is_broken = |index: usize| {
            verdict.breaks_limits() && answer.evidence.readings.limits[index] > T::ZERO
        };
        let is_out_of_reach =
            verdict.target.zip(answer.readings()).is_some_and(|(target, readings)| {
                let gap = readings.value - target - answer.error(sensor).times(2.0);
                gap > T::ZERO
                    && (status == Status::Converged
                        || remaining.is_some_and(|gain| gap > gain.times(OUT_OF_REACH)))
            });
        Report {
            status,
            evaluations: self.evaluations,
            failures: self.failures,
            solution: self.solution(),
            start: self.reported(&verdict.ledger.start, None),
            noise: self.noise(),
            remaining_gain: remaining,
            of_parameters: from_fn(of_parameter),
            of_limits: from_fn(|index| {
                (in_the_way[index] || is_broken(index)).then_some(Finding::LimitInTheWay { index })
            }),
            of_run: [
                is_frozen.then_some(Finding::Frozen),
                sensor.lags().then_some(Finding::Lag),
                ((sensor.has_drifted() || self.search.sees_a_trend()) && !sensor.lags())
                    .then_some(Finding::Drift),
                is_out_of_reach.then_some(Finding::TargetOutOfReach),
            ],
        }
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Optimizer<T, N, Adaptive<K>, R, L>
{
    /// How much better than the search's centre the model expects the optimum nearby to be, in the
    /// cost's unit. It is a guide to the order of magnitude, and too low at a kink.
    ///
    /// `None` until there is a model, while that has no minimum, and outside the limits.
    #[must_use]
    pub fn remaining_gain(&self) -> Option<T> {
        self.search.remaining_gain()
    }

    /// The value that the model expects at `point`, with your sign, and the standard error of that.
    ///
    /// `None` where it knows nothing: before there is a model, far from the points that it remembers,
    /// and at a point that could not be asked for. It takes as long as a `tell`, and about as much
    /// stack as the optimizer's size.
    #[must_use]
    pub fn predict(&self, point: &[T; N]) -> Option<(T, T)> {
        self.space.check(point).ok()?;
        let (value, error) = self.search.predict(point, &self.situation())?;
        Some((self.signed(value), error))
    }

    /// For each parameter, in your units: the standard error of the solution as an estimate of the
    /// optimum. It comes from the model; for exact residuals, from what their fit leaves.
    ///
    /// A fixed parameter gets 0, and one that the cost hardly responds to gets a large figure. `None`
    /// until the run is near its optimum, always for one exact number, and for exact residuals that
    /// cannot tell some parameters apart. It takes as long as a
    /// `tell`, and about as much stack as the optimizer's size.
    #[must_use]
    pub fn uncertainty(&self) -> Option<[T; N]> {
        let ledger = &self.verdict.ledger;
        (ledger.answer.evidence.is_measured && !ledger.standing.is_inherited).then_some(())?;
        let steps = self.search.uncertainty(&self.situation())?;
        Some(self.space.export_lengths(&self.position(), &steps))
    }
}
