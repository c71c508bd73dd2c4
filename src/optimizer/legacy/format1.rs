//! Format 1.

use super::fold::is_mirrored;
use crate::api::error::SnapshotError;
use crate::api::status::Status;
use crate::math::factor::Lineage;
use crate::math::float::Float;
use crate::method::Method;
use crate::method::search::{Legacy, Search};
use crate::optimizer::Optimizer;
use crate::readings::Readings;
use crate::snapshot::{Opened, Reader, Stored, are_finite, is_size};
use crate::verdict::{Record, read_status};

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Unless it `is_whole`, its declarations are not this optimizer's and are known only by their
    /// hashes, so its coordinates mean nothing. What is in the user's units still holds: the points,
    /// their values, the noise and the counters.
    #[inline(never)]
    pub(in crate::optimizer) fn take_format_1(
        &mut self,
        opened: Opened<'_>,
        is_whole: bool,
    ) -> Result<(), SnapshotError> {
        if R + L > 0 {
            return Err(SnapshotError::OtherReadings);
        }
        self.read_twice(opened, &|own, reader| own.read_format_1(reader, is_whole))
    }

    fn read_format_1(&mut self, reader: &mut Reader<'_>, is_whole: bool) {
        if is_whole {
            self.space.read_fingerprints(reader);
        } else {
            reader.padded(<[u32; N]>::STORED_SIZE, |_| ());
        }
        let units = reader.take_over([T::ZERO; N]);
        reader.require(units.iter().all(is_size));
        self.read_same_goal(reader);
        self.verdict.target.read(reader);
        self.read_counters(reader);
        let query = self.read_old_point(reader, is_whole);
        read_status(reader, &mut self.verdict.status);
        self.verdict.policy.read(reader);
        self.verdict.restarts.read(reader);
        let [best, estimate] = [(); 2].map(|()| {
            let point = self.read_old_point(reader, is_whole);
            let value: Option<T> = reader.take();
            let readings =
                value.and_then(|value| Readings::new(value, &[T::ZERO; R], &[T::ZERO; L]));
            Record::new(&point, readings.as_ref())
        });
        let [is_doubtful, _inherited, _audited] = reader.take_over([false; 3]);
        let position = reader.clone().take_over([T::ZERO; N]);
        self.search.read_legacy(reader, Legacy::Walker { has_value: true }, &self.space);
        let [deviation, level] = reader.take_over([T::ZERO; 2]);
        reader.require(is_size(&deviation) && is_size(&level));
        // `calm`, and the mean of recent centres.
        reader.padded(u8::STORED_SIZE + (N + 1) * T::STORED_SIZE + u16::STORED_SIZE, |_| ());
        if is_whole {
            reader.require(
                units.iter().take(self.space.dimension()).all(|unit| unit.is_positive_normal()),
            );
            self.search.read_legacy(reader, Legacy::Learned, &self.space);
        }
        if !reader.is_storing() {
            return;
        }

        let verdict = &mut self.verdict;
        verdict.sensor = crate::verdict::Sensor::EMPTY;
        verdict.sensor.set_hint(deviation);
        verdict.stop_tracking();
        // That release could end on a mean that nobody ran, and see divergence within bounds.
        let is_unproved = is_doubtful && verdict.status == Status::Converged;
        if is_unproved || (verdict.status == Status::Diverging && self.space.is_closed()) {
            verdict.status = Status::Running;
        }
        self.last = query;
        self.complete_legacy(
            &query,
            [best, if is_doubtful { estimate } else { best }],
            !is_doubtful,
            None,
        );
        if is_whole {
            self.unfold(&position, &units);
        } else {
            let (verdict, scene) = &mut self.scene();
            verdict.start_over(scene);
            self.replace_queries();
        }
    }

    fn read_old_point(&self, reader: &mut Reader<'_>, is_whole: bool) -> [T; N] {
        let point = reader.take_over([T::ZERO; N]);
        reader.require(are_finite(&point) && (!is_whole || self.space.check(&point).is_ok()));
        point
    }

    /// Restates the metric, which was in other `units` and at a folded `position`.
    fn unfold(&mut self, position: &[T; N], units: &[T; N]) {
        let mut lineage: Lineage<T, N> = [None; N];
        for (i, axis) in (0..N).zip(self.space.free()) {
            let (ratio, is_reversed) =
                (units[i] / axis.unit(), is_mirrored(position[i], axis.ends_in(units[i])));
            lineage[i] = Some((i, if is_reversed { -ratio } else { ratio }));
        }
        self.search.redeclare(&lineage, self.space.dimension(), &self.space);
    }
}
