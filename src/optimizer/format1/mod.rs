//! Opens snapshots of format 1, which `docs/snapshot-format.md` lays out.

mod fold;

use super::Optimizer;
use crate::api::error::SnapshotError;
use crate::api::status::Status;
use crate::driver::Entry;
use crate::math::factor::Lineage;
use crate::math::float::Float;
use crate::method::Method;
use crate::sampler::Readings;
use crate::snapshot::{Reader, Stored, are_finite, is_size};
use crate::tuning::space::far;

/// How much of a snapshot is taken.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// It has this optimizer's declarations.
    Whole,
    /// Its declarations are known only by their hashes, so its coordinates mean nothing. What is in
    /// the user's units still holds: the points, their values, the noise and the counters.
    UserUnits,
}

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    pub(super) fn migrate(&mut self, body: &[u8]) -> Result<(), SnapshotError> {
        self.take_format_1(body, Scope::Whole)
    }

    pub(super) fn migrate_without_metric(&mut self, body: &[u8]) -> Result<(), SnapshotError> {
        self.take_format_1(body, Scope::UserUnits)
    }

    #[inline(never)]
    fn take_format_1(&mut self, body: &[u8], scope: Scope) -> Result<(), SnapshotError> {
        if R + L > 0 {
            return Err(SnapshotError::OtherReadings);
        }
        for storing in [false, true] {
            let mut reader = Reader::new(body, storing);
            self.read_format_1(&mut reader, scope);
            reader.finish()?;
        }
        Ok(())
    }

    fn read_format_1(&mut self, reader: &mut Reader<'_>, scope: Scope) {
        if scope == Scope::Whole {
            self.space.read_fingerprints(reader);
        } else {
            reader.padded(<[u32; N]>::STORED_SIZE, |_| ());
        }
        let units = reader.take_over([T::ZERO; N]);
        reader.require(units.iter().all(is_size));
        self.read_same_goal(reader);
        self.driver.target.read(reader);
        self.read_counters(reader);
        let query = self.read_old_point(reader, scope);
        self.driver.read_status(reader);
        self.driver.policy.read(reader);
        self.driver.restarts.read(reader);
        let [best, estimate] = [(); 2].map(|()| {
            let point = self.read_old_point(reader, scope);
            let value: Option<T> = reader.take();
            let readings =
                value.and_then(|value| Readings::new(value, &[T::ZERO; R], &[T::ZERO; L]));
            Entry::new(&point, readings.as_ref())
        });
        let [is_doubtful, _inherited, _audited] = reader.take_over([false; 3]);
        self.driver.searcher.read_walker_of_format_1(reader);
        let [deviation, level] = reader.take_over([T::ZERO; 2]);
        reader.require(is_size(&deviation) && is_size(&level));
        // `calm`, and the mean of recent centres.
        reader.padded(u8::STORED_SIZE + (N + 1) * T::STORED_SIZE + u16::STORED_SIZE, |_| ());
        if scope == Scope::Whole {
            reader.require(
                units.iter().take(self.space.dimension()).all(|unit| unit.is_positive_normal()),
            );
            self.driver.searcher.read_learned(reader);
        }
        if !reader.is_storing() {
            return;
        }

        let Self { space, driver, .. } = self;
        driver.sampler.reset(&query, deviation);
        driver.sampler.noise.level = level;
        driver.ledger.assume(best, is_doubtful.then_some(estimate));
        driver.stop_tracking();
        // That release could end on a mean that nobody ran, and see divergence within bounds.
        let is_unproved = is_doubtful && driver.status == Status::Converged;
        if is_unproved || (driver.status == Status::Diverging && space.is_closed()) {
            driver.status = Status::Running;
        }
        driver.clear_work();
        if scope == Scope::Whole {
            self.unfold(&units);
        } else {
            driver.start_over(space);
        }
    }

    fn read_old_point(&self, reader: &mut Reader<'_>, scope: Scope) -> [T; N] {
        let point = reader.take_over([T::ZERO; N]);
        reader.require(
            are_finite(&point) && (scope != Scope::Whole || self.space.check(&point).is_ok()),
        );
        point
    }

    /// Restates the centre and the metric, which were folded and in other `units`.
    fn unfold(&mut self, units: &[T; N]) {
        let (mut position, mut lineage): (_, Lineage<T, N>) =
            (*self.driver.searcher.position(), [None; N]);
        for (i, axis) in (0..N).zip(self.space.free()) {
            let (folded, is_reversed) = fold::fold(position[i], axis.ends_in(units[i]));
            let (ratio, (low, high)) = (units[i] / axis.unit(), axis.range());
            position[i] = (folded * ratio).within(low, high).capped(far());
            lineage[i] = Some((i, if is_reversed { -ratio } else { ratio }));
        }
        self.driver.searcher.transplant(position, &lineage, self.space.dimension());
    }
}
