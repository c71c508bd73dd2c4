//! Runs that outlive their first configuration.

use super::Optimizer;
use super::config::Config;
use crate::api::error::{ConfigError, PointError, SnapshotError};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Method;
use crate::snapshot::{Layout, Reader};
use crate::space::Space;

/// The settings that a run can change, as the optimizer holds them.
#[derive(Clone, Copy, PartialEq)]
struct Aims<T> {
    maximize: bool,
    target: Option<T>,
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
    ///   stricter target, more budget, or a policy that does not stop.
    /// - Any change makes the open query's id stale, so [`ask`](Self::ask) again. The new query keeps
    ///   to the move caps, unless the new bounds leave no way to. An unchanged configuration changes
    ///   nothing.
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
        if self.driver.status == Status::NotConfigured {
            return self.reset(config);
        }
        config.check_settings()?;
        let (mut space, settings) = (Space::EMPTY, &config.settings);
        space.reset(&config.params)?;
        if self.space.first_change(&space).is_some() {
            core::mem::swap(&mut self.space, &mut space);
            self.redeclare(&space);
        }
        self.driver.searcher.set_learn_on_demand(settings.learn_on_demand);
        self.redirect(Aims {
            maximize: settings.maximize,
            target: settings.signed_target(),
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
    /// If the snapshot is damaged, or has another float type, method, or number of parameters,
    /// residuals or limits; or is of format 1 and has the other goal. That changes nothing.
    pub fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let (aims, on_demand) = (self.aims(), self.driver.searcher.learns_on_demand());
        let (body, layout) = self.open(bytes)?;
        match self.restore(bytes) {
            Err(SnapshotError::ParamChanged { .. }) if layout == Layout::Format1 => {
                self.migrate_without_metric(body)?;
                self.id = self.id.next();
            }
            Err(SnapshotError::OtherGoal) if layout != Layout::Format1 => {
                self.maximize = !aims.maximize;
                self.read_twice(body, layout, None)
                    .inspect_err(|_| self.maximize = aims.maximize)?;
            }
            Err(SnapshotError::ParamChanged { .. }) => {
                let mut reader = Reader::new(body, false);
                Self::read_counts(&mut reader);
                let old = Space::read_any(&mut reader);
                reader.finish()?;
                self.read_twice(body, layout, Some(&old))?;
                self.redeclare(&old);
            }
            result => result?,
        }
        self.driver.searcher.set_learn_on_demand(on_demand);
        self.redirect(aims);
        Ok(())
    }

    /// Says that the values so far are stale: the load was swapped, or the road has frozen.
    ///
    /// The search keeps its place and its metric, measures there again and widens its probes. The
    /// solution has no value until then. A finished run goes on, if its budget allows. The open
    /// query stays open, since it may be under way.
    pub fn plant_changed(&mut self) {
        if self.driver.status != Status::NotConfigured {
            let point = self.driver.ledger.solution().point;
            self.driver.forget_values(&point, &self.space);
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
        if self.driver.status == Status::NotConfigured {
            return Err(PointError::NotConfigured);
        }
        self.space.check(point)?;
        if let Some(readings) = self.count(cost, residuals, limits) {
            self.driver.tell_at(point, &readings, &self.space);
        }
        Ok(self.status())
    }

    fn aims(&self) -> Aims<T> {
        let Self { maximize, budget, noise_hint, ref driver, .. } = *self;
        Aims { maximize, target: driver.target, budget, noise_hint, policy: driver.policy }
    }

    fn redeclare(&mut self, old: &Space<T, N>) {
        self.driver.redeclare(old, &self.space, self.failures < self.evaluations);
        self.id = self.id.next();
    }

    fn redirect(&mut self, aims: Aims<T>) {
        if aims == self.aims() {
            return;
        }
        if aims.noise_hint != self.noise_hint {
            self.driver.set_noise_hint(aims.noise_hint);
        }
        if aims.maximize != self.maximize {
            // The curvature near the lowest point says nothing about the highest.
            self.driver.searcher.forget_metric(&self.space);
            self.plant_changed();
        }
        self.driver.redirect(aims.target, aims.policy, &self.space);
        (self.maximize, self.budget, self.noise_hint) =
            (aims.maximize, aims.budget, aims.noise_hint);
        self.id = self.id.next();
    }
}

impl<T: Float, const N: usize, M: Method> Optimizer<T, N, M> {
    /// Takes an experiment that was not asked for: a setting from the data sheet, an old log, or what
    /// the actuator really did.
    ///
    /// It counts as an evaluation. If it beats the solution, it is asked for next after the open
    /// query, and once it holds up the search goes on from there, even one that had stalled. A worse
    /// one changes no query. The open query stays open: answer it, with NaN if it cannot be run.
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
