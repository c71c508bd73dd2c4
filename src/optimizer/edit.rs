//! Runs that outlive their first configuration.

use super::Optimizer;
use super::config::Config;
use crate::api::error::{ConfigError, PointError, SnapshotError};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Asker, Change, Experiment, Search, Ticket};
use crate::method::{Adaptive, Method};
use crate::snapshot::{Layout, Reader};
use crate::space::Space;

/// The settings that a run can change, as the optimizer holds them.
#[derive(Clone, Copy, PartialEq)]
struct Aims<T> {
    maximize: bool,
    target: Option<T>,
    tolerance: T,
    budget: u64,
    noise_hint: T,
    policy: Stall,
}

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Goes on under another configuration, and keeps the solution, the metric, the noise and the
    /// counters as far as they still hold. Only the seed is not used.
    ///
    /// - A solution outside the new bounds, or off a new grid, moves to the nearest setting and has
    ///   no value until that is measured. A start counts only if nothing has been measured yet.
    /// - A finished run goes on if it has a reason to: more room, another grid, a longer step, a
    ///   stricter target or tolerance, more budget, or a policy that does not stop.
    /// - Any change makes the open query's id stale, so [`ask`](Self::ask) again. The new query keeps
    ///   to the move caps, unless the new bounds leave no way to. An unchanged configuration changes
    ///   nothing.
    /// - A finished run without caps ignores `tell`, so caps that it is given count from its last
    ///   experiment. If you have applied the solution since, ramp to the new query.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let up_to = |most: f32| Config::new([Param::new(0.0).bounds(0.0, most)]);
    /// let mut optimizer = Optimizer::new(up_to(1.0))?;
    /// assert_eq!(optimizer.run(|&[x]| (x - 1.5).powi(2)).point(), &[1.0]);
    ///
    /// optimizer.reconfigure(&up_to(2.0))?;
    /// assert!((optimizer.run(|&[x]| (x - 1.5).powi(2)).point()[0] - 1.5).abs() < 1e-3);
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new), and the run goes on unchanged.
    pub fn reconfigure(&mut self, config: &Config<T, N, M, R, L>) -> Result<(), ConfigError> {
        if self.verdict.status == Status::NotConfigured {
            return self.reset(config);
        }
        config.check_settings()?;
        let (mut space, settings) = (Space::EMPTY, &config.settings);
        space.reset(&config.params)?;
        if self.space.first_change(&space).is_some() {
            core::mem::swap(&mut self.space, &mut space);
            self.redeclare(&space);
        }
        self.search.set_learn_on_demand(settings.learn_on_demand);
        self.redirect(Aims {
            maximize: settings.maximize,
            target: settings.signed_target(),
            tolerance: settings.tolerance,
            budget: settings.budget,
            noise_hint: settings.noise,
            policy: settings.stall,
        });
        Ok(())
    }

    /// Goes on with a run that was saved under other declarations, as after a firmware update. It is
    /// [`restore`](Self::restore), and then [`reconfigure`](Self::reconfigure) with this optimizer's
    /// configuration. Parameters are matched by their position.
    ///
    /// A snapshot of format 1 does not say what its declarations were. If they differ, it gives the
    /// solution, the noise and the counters, and the metric is learned again.
    ///
    /// # Errors
    /// If the snapshot is damaged, or has another float type or method, or another number of
    /// parameters, residuals or limits beyond padding; or is of format 1 and has the other goal. That changes nothing.
    pub fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let (aims, on_demand) = (self.aims(), self.search.learns_on_demand());
        let opened = self.unseal(bytes)?;
        match self.take(opened, None) {
            Err(SnapshotError::ParamChanged { .. }) if opened.layout == Layout::Format1 => {
                self.take_format_1(opened, false)?
            }
            Err(SnapshotError::OtherGoal) if opened.layout != Layout::Format1 => {
                self.maximize = !aims.maximize;
                self.take(opened, None).inspect_err(|_| self.maximize = aims.maximize)?;
            }
            Err(SnapshotError::ParamChanged { .. }) => {
                let mut reader = Reader::new(opened.body, false);
                reader.counts[0] = opened.parameters;
                if opened.layout == Layout::Format2 {
                    Self::read_counts_of_format_2(&mut reader);
                } else {
                    Self::read_counts(&mut reader);
                }
                let old = self.space.read_any(&mut reader);
                reader.finish()?;
                self.take(opened, Some(&old))?;
                self.redeclare(&old);
            }
            result => result?,
        }
        self.search.set_learn_on_demand(on_demand);
        self.redirect(aims);
        Ok(())
    }

    /// Says that the values so far are stale: the load was swapped, or the road has frozen.
    ///
    /// The search keeps its place and its metric, measures there again and widens its probes. The
    /// solution has no value until then. A finished run goes on, if its budget allows. Open
    /// queries stay open, since they may be under way, but their readings are not used.
    pub fn plant_changed(&mut self) {
        if self.verdict.status != Status::NotConfigured {
            self.disown_queries(Asker::OldPlant);
            let point = self.verdict.ledger.answer.point;
            let (verdict, scene) = &mut self.scene();
            verdict.change_plant(&point, true, scene);
            self.keep_open();
        }
    }

    /// Like [`tell_at`](Self::tell_at), with residuals and limits.
    ///
    /// # Errors
    /// If `point` is not one that could have been asked for, which changes nothing.
    pub fn tell_readings_at(
        &mut self,
        point: &[T; N],
        cost: T,
        residuals: &[T; R],
        limits: &[T; L],
    ) -> Result<Status, PointError> {
        if self.verdict.status == Status::NotConfigured {
            return Err(PointError::NotConfigured);
        }
        self.space.check(point)?;
        let readings = self.count(cost, residuals, limits);
        let experiment = Experiment {
            point,
            ticket: Ticket::EMPTY,
            readings: readings.as_ref(),
            cost: self.signed(cost),
        };
        let (verdict, scene) = &mut self.scene();
        verdict.tell_at(&experiment, scene);
        self.keep_open();
        Ok(self.status())
    }

    fn aims(&self) -> Aims<T> {
        let Self { maximize, budget, noise_hint, ref verdict, .. } = *self;
        Aims {
            maximize,
            target: verdict.target,
            tolerance: verdict.tolerance,
            budget,
            noise_hint,
            policy: verdict.policy,
        }
    }

    fn redeclare(&mut self, old: &Space<T, N>) {
        let has_measured = self.failures < self.evaluations;
        let (verdict, scene) = &mut self.scene();
        verdict.redeclare(old, has_measured, scene);
        self.replace_queries();
    }

    /// A query that is replaced may or may not have been applied, so the new one keeps near to both.
    pub(super) fn replace_queries(&mut self) {
        let withdrawn = self.open().first().map_or(self.last, |open| open.point);
        self.open_count = 0;
        self.keep_open();
        self.hold_back_query(&withdrawn);
        self.hold_back_query(&{ self.last });
    }

    fn redirect(&mut self, aims: Aims<T>) {
        if aims == self.aims() {
            return;
        }
        if aims.noise_hint != self.noise_hint {
            self.verdict.set_noise_hint(aims.noise_hint);
        }
        if aims.maximize != self.maximize {
            self.search.change(Change::Goal, T::ONE, &self.space);
            self.plant_changed();
        }
        let (status, policy) = (self.verdict.status, self.verdict.policy);
        let (verdict, scene) = &mut self.scene();
        verdict.redirect(aims.target, aims.tolerance, aims.policy, scene);
        if status == Status::Running && policy != aims.policy {
            self.disown_queries(Asker::Nobody);
        }
        (self.maximize, self.budget, self.noise_hint) =
            (aims.maximize, aims.budget, aims.noise_hint);
        // Every id goes stale, and the oldest query stays open under a new one.
        let id = self.next_id;
        (self.open_count, self.next_id) = (self.open_count.min(1), id.next());
        self.open_mut().iter_mut().for_each(|open| open.id = id);
        self.keep_open();
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Optimizer<T, N, Adaptive<K>, R, L>
{
    /// Starts on another unit of the same design, such as the next board of a production line.
    ///
    /// It keeps the slopes, the metric and the noise, forgets the answer, and starts where the
    /// earlier units ended on average. The counters start again at 0, which renews the budget, and
    /// open queries go stale. A unit that missed its target, or was dead, does not move the start.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param, Status};
    ///
    /// let mut optimizer = Optimizer::new(Config::new([Param::new(0.0_f32); 2]).residuals::<2>().target(1e-4))?;
    /// for offset in [1.0, 1.1, 0.95] {
    ///     while !optimizer.status().is_done() {
    ///         let [x, y] = *optimizer.ask().point();
    ///         optimizer.tell_readings(0.0, &[x - offset, x + 2.0 * y], &[]);
    ///     }
    ///     assert_eq!(optimizer.status(), Status::TargetReached);
    ///     optimizer.next_unit();
    /// }
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    pub fn next_unit(&mut self) {
        let answer = &self.verdict.ledger.answer;
        let (is_typical, is_sound) = match self.status() {
            Status::NotConfigured => return,
            Status::TargetReached => (true, true),
            Status::Flat | Status::Diverging | Status::NothingMeasured => (false, false),
            status => {
                let has_gained = answer.point != self.verdict.ledger.start.point;
                // One that misses a target which others have met is unlike them.
                let is_odd = self.verdict.target.is_some() && self.search.has_known_a_unit();
                let is_sound =
                    (has_gained || status == Status::Converged) && !is_odd || self.evaluations == 0;
                (
                    is_sound
                        && answer.evidence.is_measured
                        && self.verdict.target.is_none()
                        && status != Status::LimitsNotMet,
                    is_sound,
                )
            }
        };
        let start = self.search.next_start(is_typical.then_some(&answer.point), &self.space);
        let (verdict, scene) = &mut self.scene();
        verdict.next_unit(&start, is_sound, scene);
        (self.evaluations, self.failures) = (0, 0);
        self.replace_queries();
    }
}

impl<T: Float, const N: usize, M: Method> Optimizer<T, N, M> {
    /// Takes an experiment that was not asked for: a setting from the data sheet, an old log, or what
    /// the actuator really did.
    ///
    /// It counts as an evaluation, and the default method learns from it unless it is far from the
    /// search. If it beats the solution, it is soon asked for, and once it holds up the search goes on
    /// from there, even one that had stalled. The open query stays open: answer it, with NaN if it
    /// cannot be run.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let two_wells = |&[x]: &[f32; 1]| (x * x).min((x - 40.0).powi(2) - 1.0);
    /// let mut optimizer = Optimizer::new(Config::new([Param::new(1.0)]))?;
    /// optimizer.run(two_wells);
    /// optimizer.tell_at(&[40.5], two_wells(&[40.5]))?;
    /// assert!((optimizer.run(two_wells).point()[0] - 40.0).abs() < 0.01);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `point` is not one that could have been asked for, which changes nothing.
    pub fn tell_at(&mut self, point: &[T; N], value: T) -> Result<Status, PointError> {
        self.tell_readings_at(point, value, &[], &[])
    }
}
