//! Format 2.

use crate::api::error::SnapshotError;
use crate::math::float::Float;
use crate::method::Method;
use crate::method::search::{Legacy, Search};
use crate::optimizer::Optimizer;
use crate::readings::Readings;
use crate::snapshot::{Opened, Reader, Stored, are_finite, is_size};
use crate::space::Space;
use crate::verdict::Record;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    #[inline(never)]
    pub(in crate::optimizer) fn take_format_2(
        &mut self,
        opened: Opened<'_>,
        other: Option<&Space<T, N>>,
    ) -> Result<(), SnapshotError> {
        self.read_twice(opened, &|own, reader| own.read_format_2(reader, other))
    }

    pub(in crate::optimizer) fn read_counts_of_format_2(reader: &mut Reader<'_>) {
        if reader.take_over([0; 2]) != [R as u32, L as u32] {
            reader.refuse(SnapshotError::OtherReadings);
        }
    }

    fn read_format_2(&mut self, reader: &mut Reader<'_>, other: Option<&Space<T, N>>) {
        Self::read_counts_of_format_2(reader);
        self.read_run(reader, other);
        self.verdict.read_aims(reader);
        let space = other.unwrap_or(&self.space);
        let read_point = |reader: &mut Reader<'_>| {
            let point = space.take_point(reader);
            reader.require(space.check(&point).is_ok());
            point
        };
        let [best, mut answer] = [(); 2].map(|()| {
            let (point, is_measured, readings) =
                (read_point(reader), reader.take::<bool>(), reader.take_over(Readings::EMPTY));
            Record::new(&point, is_measured.then_some(&readings))
        });
        let (weight, trust) = (reader.take::<T>(), reader.take::<u8>());
        reader.require(is_size(&weight) && trust <= 2);
        let [_inherited, _audited, _hearsay] = reader.take_over([false; 3]);
        let query = read_point(reader);
        reader.checked(&mut self.last, are_finite);
        let noise = &mut self.verdict.sensor.noise;
        reader.checked(&mut noise.deviation, is_size);
        reader.checked(&mut T::ZERO.clone(), is_size);
        reader.checked(&mut noise.of_limits, |noises| noises.iter().all(is_size));
        noise.weight.read(reader);
        self.search.read_legacy(reader, Legacy::Walker { has_value: false }, space);
        self.search.read_legacy(reader, Legacy::Learned, space);
        if reader.is_storing() {
            answer.assume_readings(weight);
            self.complete_legacy(
                &query,
                [best, if trust == 0 { best } else { answer }],
                trust < 2,
                other,
            );
        }
    }
}
