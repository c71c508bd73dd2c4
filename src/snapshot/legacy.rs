//! Formats 1, 2 and 3. Each is parsed into one record of what lasts, before anything is changed.
//!
//! Points here are in the user's order, and vectors and matrices of coordinates hold the free parameters
//! first, as the search's do.

use core::array::from_fn;

use super::codec::{Empty, Extent, Reader, Stored};
use super::envelope::Opened;
use crate::api::settings::Aims;
use crate::math::factor::{cholesky, dual};
use crate::math::*;
use crate::method::adaptive::Sample;
use crate::method::{Adaptive, FixedMetric, Kind, Lean, VariableMetric};
use crate::readings::Readings;
use crate::space::{Axis, Space};
use crate::supervisor::{Noise, Record};
use crate::{QueryId, SnapshotError, Status};

/// The metric of a snapshot, in its units.
pub enum Learned<T, const N: usize> {
    Nothing,
    Factor(Matrix<T, N>),
    Hessian(Matrix<T, N>),
}

pub struct Legacy<'a, T: Float, const N: usize, const R: usize, const L: usize> {
    /// Format 1 has only their fingerprints and units, so the rest is the optimizer's.
    pub space: Space<T, N>,
    /// The residuals and limits that it measured, and those that it had room for.
    pub used: [usize; 2],
    pub capacity: [usize; 2],
    pub aims: Aims<T>,
    pub counters: [u64; 3],
    pub status: Status,
    pub is_tracking: bool,
    pub is_frozen: bool,
    pub random: Random,
    pub next_id: QueryId,
    pub last: [T; N],
    /// The best sample, the answer and the start.
    pub records: [Record<T, N, R, L>; 3],
    pub units_of_limits: [T; L],
    pub noise: Noise<T, L>,
    pub learned: Learned<T, N>,
    pub prices: [T; L],
    /// Where this many earlier units ended on average.
    pub usual_end: (u8, [T; N]),
    /// Lists that are read only once all else is sound: how long each is, and where it stands.
    queries: (usize, Reader<'a>),
    spots: (usize, Reader<'a>),
    /// In formats 1 and 2, the one open query.
    query: Option<[T; N]>,
    plant: u16,
    reader: Reader<'a>,
}

/// No snapshot of an earlier format is longer, since firmware reads its old one into a buffer of
/// today's size. Format 3 was the longest.
pub const fn earlier_size<T: Float, M: Kind>([n, r, l]: [usize; 3]) -> usize {
    let (matrix, more) = (if matches!(M::ID, 1 | 2) { 0 } else { n * n }, M::MEMORY * n);
    let of_model = 28 * n + 101 + more * (n + r + l + 3) + 21 * r + 35 * l;
    let of_model = if more > 0 { of_model * T::SIZE + 9 * more + 3 * l + 266 } else { 0 };
    (matrix + 22 * n + 44) * T::SIZE + 10 * n + 225 + of_model
}

impl<'a, T: Float, const N: usize, const R: usize, const L: usize> Legacy<'a, T, N, R, L> {
    /// For an optimizer in this `space`, with these `aims`, that remembers `memory` points for each parameter.
    pub fn parse(
        opened: &Opened<'a>,
        space: &Space<T, N>,
        aims: &Aims<T>,
        memory: usize,
    ) -> Result<Self, SnapshotError> {
        let mut reader = Reader::new(opened.body);
        reader.set_extents([opened.parameters(), 0, 0]);
        let mut old = Self {
            space: space.clone(),
            used: [0; 2],
            capacity: [0; 2],
            aims: Aims { tolerance: T::ZERO, ..*aims },
            counters: [0; 3],
            status: Status::Running,
            is_tracking: false,
            is_frozen: false,
            random: Random::EMPTY,
            next_id: QueryId::EMPTY,
            last: Empty::EMPTY,
            records: Empty::EMPTY,
            units_of_limits: Empty::EMPTY,
            noise: Noise::EMPTY,
            learned: Learned::Nothing,
            prices: Empty::EMPTY,
            usual_end: (0, Empty::EMPTY),
            queries: (0, reader.clone()),
            spots: (0, reader.clone()),
            query: None,
            plant: 0,
            reader,
        };
        match opened.version {
            _ if opened.version < 3 && opened.parameters() != N => {
                return Err(SnapshotError::OtherDimension);
            }
            1 => old.format_1(opened.envelope.method),
            2 => old.format_2(opened.envelope.method)?,
            _ => old.format_3(opened.envelope.method, memory)?,
        }
        // A work section follows, so the bytes can run out only if they were cut short.
        if old.reader.len() == 0 { Err(SnapshotError::InvalidState) } else { Ok(old) }
    }

    fn take<P: Stored>(&mut self) -> P {
        self.reader.take()
    }

    fn skip_floats(&mut self, count: usize) {
        self.reader.skip(count.saturating_mul(T::SIZE));
    }

    fn skip_vectors(&mut self, extent: Extent, count: usize) {
        self.skip_floats(self.reader.extent(extent).saturating_mul(count));
    }

    fn optional(&mut self) -> Option<T> {
        let (is_some, value): (bool, T) = (self.take(), self.take());
        is_some.then_some(value)
    }

    fn counters(&mut self) {
        let [budget, evaluations, failures]: [u64; 3] = self.take();
        (self.aims.budget, self.next_id) = (budget, self.take());
        self.counters = [evaluations, failures, 0];
    }

    fn status(&mut self) {
        use Status::*;
        let statuses =
            [Running, Converged, Flat, Diverging, NothingMeasured, TargetReached, Converged];
        self.status = *statuses.get(usize::from(self.take::<u8>())).unwrap_or(&Running);
        self.aims.stall = self.take();
    }

    /// What formats 2 and 3 have in common, from the declarations to the counters.
    fn declarations(&mut self) -> Result<(), SnapshotError> {
        let (count, mut axes) = (
            self.reader.extent(Extent::N),
            from_fn::<_, N, _>(|index| *self.space.declared(index)),
        );
        let fingerprints: [u32; N] = array(&mut self.reader, Extent::N, Empty::EMPTY);
        let mut is_padding = axes.iter().skip(count).all(|axis| !axis.is_free());
        for _ in 0..count {
            let index = usize::from(self.take::<u16>());
            let axis = Axis::of_format_2(*fingerprints.get(index).unwrap_or(&0), &mut self.reader);
            is_padding &= index < N || !axis.is_free();
            axes.get_mut(index).into_iter().for_each(|own| *own = axis);
        }
        self.space = Space::of_axes(|index| axes[index.min(N - 1)]);
        (self.aims.maximize, self.aims.noise_hint) = (self.take(), self.take());
        self.counters();
        if is_padding { Ok(()) } else { Err(SnapshotError::OtherDimension) }
    }

    fn policy(&mut self) {
        self.status();
        self.is_tracking = self.take();
        self.aims.target = self.optional().unwrap_or(-T::INFINITY);
        self.counters[2] = self.take();
    }

    fn point(&mut self) -> [T; N] {
        point(&mut self.reader, &self.space)
    }

    /// A record of formats 2 and 3, up to its counts.
    fn record(&mut self, count: impl FnOnce(&mut Self) -> u16) -> Record<T, N, R, L> {
        let (point, is_measured) = (self.point(), self.take::<bool>());
        let (mut readings, count) = (readings(&mut self.reader), count(self).max(1));
        let value = readings.cost;
        readings.cost = value - readings.squares();
        Record::new(point, value, readings, if is_measured { count } else { 0 })
    }

    /// From the walker's reach on, and then its metric. Returns its curvature.
    fn metric(&mut self, method: u8, between: impl FnOnce(&mut Self)) -> T {
        let [_reach, curvature]: [T; 2] = self.take();
        (self.random, self.is_frozen) = (self.take(), !self.take::<bool>());
        between(self);
        let (count, mut matrix) = (self.reader.extent(Extent::N), [[T::ZERO; N]; N]);
        if method == VariableMetric::ID {
            for (i, j) in (0..count).flat_map(|i| (i..count).map(move |j| (i, j))) {
                let entry = self.take();
                if j < N {
                    (matrix[i.min(j)][j], matrix[j][i.min(j)]) = (entry, entry);
                }
            }
            let (is_scaled, on_demand, _agreements) =
                (self.take(), self.take(), self.take::<u32>());
            self.aims.learn_on_demand = on_demand;
            self.learned = if is_scaled { Learned::Hessian(matrix) } else { Learned::Nothing };
        } else if [<Adaptive>::ID, Lean::ID, FixedMetric::ID].contains(&method) {
            for j in 0..count {
                let column = array(&mut self.reader, Extent::N, [T::ZERO; N]);
                matrix.get_mut(j).into_iter().for_each(|own| *own = column);
            }
            let curvature = if method == FixedMetric::ID { T::ONE } else { curvature };
            scale(matrix.as_flattened_mut(), curvature.sqrt().inverse());
            self.learned =
                if curvature > T::ZERO { Learned::Factor(matrix) } else { Learned::Nothing };
        }
        curvature
    }

    fn format_1(&mut self, method: u8) {
        let (fingerprints, units): ([u32; N], [T; N]) = (self.take(), self.take());
        let own = self.space.clone();
        self.space = Space::of_axes(|index| {
            own.declared(index).with_fingerprint(fingerprints[index.min(N - 1)])
        });
        self.aims.maximize = self.take();
        self.aims.target = self.optional().unwrap_or(-T::INFINITY);
        self.counters();
        self.last = self.point();
        self.status();
        self.counters[2] = self.take();
        let [best, mean] = [(); 2].map(|()| {
            let (point, value) = (self.point(), self.optional());
            let cost = value.unwrap_or(T::ZERO);
            Record::new(point, cost, Readings { cost, ..Readings::EMPTY }, value.is_some().into())
        });
        let ([is_noisy, _inherited, _audited], position, _value): ([bool; 3], [T; N], T) =
            (self.take(), self.take(), self.take());
        self.metric(method, |old| {
            old.noise = Noise::new(old.take(), Empty::EMPTY, 0);
            old.reader.skip(u8::SIZE + (N + 2) * T::SIZE + u16::SIZE);
        });
        self.unfold(&position, &units);
        // That release could end on a mean that nobody ran, and see divergence within bounds.
        let is_untrue = (is_noisy && self.status == Status::Converged)
            || (self.status == Status::Diverging && own.is_closed());
        self.status = if is_untrue { Status::Running } else { self.status };
        self.complete(best, if is_noisy { mean } else { best }, self.last);
    }

    /// Format 1 folds the whole real line into each range: mirrored at turns half a step beyond its ends.
    /// So a coordinate may run against its parameter.
    fn unfold(&mut self, position: &[T; N], units: &[T; N]) {
        self.space.set_units(units);
        let signs: [T; N] = from_fn(|i| {
            let [low, high] = self.space.axis(i).ends();
            let (first, last) = (low - T::of(0.5), high + T::of(0.5));
            let (beyond, span) = ((first - position[i]).at_least(position[i] - last), last - first);
            let turns = (beyond / span).half();
            let is_mirrored = beyond > T::ZERO && turns - turns.floor() <= T::of(0.5);
            if is_mirrored { -T::ONE } else { T::ONE }
        });
        let is_hessian = matches!(self.learned, Learned::Hessian(_));
        if let Learned::Factor(matrix) | Learned::Hessian(matrix) = &mut self.learned {
            for (column, own) in matrix.iter_mut().zip(signs) {
                column
                    .iter_mut()
                    .zip(signs)
                    .for_each(|(entry, sign)| *entry *= if is_hessian { sign * own } else { sign });
            }
        }
    }

    fn format_2(&mut self, method: u8) -> Result<(), SnapshotError> {
        self.capacity = self.take::<[u32; 2]>().map(|count| count as usize);
        if self.capacity[0] > R || self.capacity[1] > L {
            return Err(SnapshotError::OtherReadings);
        }
        self.reader.set_extents([N, self.capacity[0], self.capacity[1]]);
        self.declarations()?;
        self.policy();
        let best = self.record(|_| 1);
        let (mean, weight, trust) = (self.record(|_| 1), self.take::<T>(), self.take::<u8>());
        let mean = Record::new(
            *mean.point(),
            mean.value(),
            *mean.readings(),
            mean.count() * weight.whole().max(1),
        );
        let (_flags, query): ([bool; 3], _) = (self.take(), self.point());
        self.last = self.point();
        let ([deviation, _level], of_limits): ([T; 2], _) =
            (self.take(), array(&mut self.reader, Extent::L, Empty::EMPTY));
        self.noise = Noise::new(deviation, of_limits, self.take());
        self.skip_floats(N);
        let curvature = self.metric(method, |_| ());
        if self.capacity[0] > 0 {
            self.planes(curvature);
        }
        // It does not say which readings were padding, but its records show which were not.
        let [residuals, limits] = [best.readings(), mean.readings()]
            .map(|own| (own.residuals, own.limits))
            .into_iter()
            .fold([0; 2], |used, (residuals, limits)| {
                let limits =
                    limits.iter().take(self.capacity[1]).rposition(|&limit| limit != -T::ONE);
                let residuals = residuals.iter().rposition(|&residual| residual != T::ZERO);
                [
                    used[0].max(residuals.map_or(0, |last| last + 1)),
                    used[1].max(limits.map_or(0, |last| last + 1)),
                ]
            });
        self.used = [residuals, limits];
        self.complete(best, if trust == 0 { best } else { mean }, query);
        Ok(())
    }

    /// Format 2 holds a plane for each residual. Its metric is the inverse of c₀·I + 2JᵀJ.
    fn planes(&mut self, curvature: T) {
        let (dimension, mut hessian, mut steepness) =
            (self.space.dimension(), [[T::ZERO; N]; N], T::ZERO);
        let mut ahead = self.reader.clone();
        for row in (0..self.capacity[0]).map(|_| ahead.take::<[T; N]>()) {
            steepness += dot(&row, &row);
        }
        let least = steepness * T::EPSILON.times(8.0) * T::count(N);
        set_diagonal(&mut hessian, dimension, &[curvature.at_least(least); N]);
        for _ in 0..self.capacity[0] {
            let row = self.take();
            add_outer(&mut hessian, T::of(2.0), &row, &row);
        }
        if cholesky(&mut hessian, dimension).is_some() {
            self.learned = Learned::Factor(dual(&hessian, dimension));
        }
    }

    /// Formats 1 and 2 do not know the start's value, and may claim a target by one reading.
    fn complete(&mut self, best: Record<T, N, R, L>, answer: Record<T, N, R, L>, query: [T; N]) {
        self.records = [best, answer, answer];
        self.units_of_limits = answer.readings().limits.map(T::abs);
        self.query = Some(query);
    }

    fn format_3(&mut self, method: u8, memory: usize) -> Result<(), SnapshotError> {
        let [residuals, limits, used_residuals, used_limits, depth] =
            self.take::<[u32; 5]>().map(|count| count as usize);
        if depth != memory {
            return Err(SnapshotError::OtherMethod);
        }
        let count = self.reader.extent(Extent::N);
        (self.capacity, self.used) = ([residuals, limits], [used_residuals, used_limits]);
        self.reader.set_extents([count, residuals, limits]);
        self.declarations()?;
        self.last = self.point();
        self.queries = (self.take::<u8>().into(), self.reader.clone());
        self.reader.skip(self.queries.0 * (u64::SIZE + count * T::SIZE));
        self.policy();
        self.aims.tolerance = self.take();
        let [best, answer, _rival, start] =
            [(); 4].map(|()| self.record(|old| old.take::<[u16; 4]>()[0]));
        (self.records, _) = ([best, answer, start], self.take::<[bool; 3]>());
        self.units_of_limits = array(&mut self.reader, Extent::L, Empty::EMPTY);
        let (deviation, of_limits) =
            (self.take(), array(&mut self.reader, Extent::L, Empty::EMPTY));
        self.noise = Noise::new(deviation, of_limits, self.take());
        self.skip_floats(count);
        self.metric(method, |_| ());
        if method == <Adaptive>::ID {
            self.model();
        }
        Ok(())
    }

    /// What the default method of format 3 keeps beside its metric.
    fn model(&mut self) {
        let surfaces = self.reader.extent(Extent::L).saturating_add(2);
        self.reader.skip(surfaces.saturating_mul(8 * T::SIZE + u8::SIZE));
        self.skip_floats(3);
        let bends = array(&mut self.reader, Extent::N, [T::ZERO; N]);
        if let Learned::Factor(factor) = &mut self.learned {
            let bent = factor.iter_mut().zip(bends).filter(|(_, bend)| *bend > T::ZERO);
            bent.for_each(|(column, bend)| scale(column, bend.sqrt().inverse()));
        }
        self.skip_vectors(Extent::L, 1);
        self.skip_vectors(Extent::N, 1);
        self.prices = array(&mut self.reader, Extent::L, Empty::EMPTY);
        self.reader.skip(u32::SIZE + T::SIZE + bool::SIZE);
        let usual_end = array(&mut self.reader, Extent::N, Empty::EMPTY);
        self.usual_end = (self.take(), usual_end);
        let ([count, _centre, _spare], _has_spare): ([u32; 3], bool) = (self.take(), self.take());
        (self.plant, _) = (self.take(), self.take::<u32>());
        self.spots = (count as usize, self.reader.clone());
        let floats = [Extent::N, Extent::R, Extent::L]
            .map(|extent| self.reader.extent(extent))
            .into_iter()
            .fold(3, usize::saturating_add);
        self.reader
            .skip(floats.saturating_mul(T::SIZE).saturating_add(9).saturating_mul(count as usize));
    }

    /// Calls `take` with the id and the point of each open query.
    pub fn for_each_query(&self, mut take: impl FnMut(QueryId, [T; N])) {
        let mut reader = self.queries.1.clone();
        (0..self.queries.0).for_each(|_| take(reader.take(), point(&mut reader, &self.space)));
        self.query
            .filter(|_| !self.status.is_done())
            .into_iter()
            .for_each(|query| take(self.next_id, query));
    }

    pub fn has_own_query(&self) -> bool {
        self.query.is_some() && !self.status.is_done()
    }

    /// Calls `take` with each remembered point.
    pub fn for_each_sample(&self, mut take: impl FnMut(Sample<T, N, R, L>)) {
        let reader = &mut self.spots.1.clone();
        for _ in 0..self.spots.0 {
            let (point, own, has_failed) =
                (point(reader, &self.space), readings(reader), reader.take::<bool>());
            let ([count, plant], _time, [scatter, wild]): ([u16; 2], u32, _) =
                (reader.take(), reader.take(), reader.take());
            let readings = if has_failed { Readings::FAILED } else { own };
            take(Sample {
                count,
                plant: self.plant.wrapping_sub(plant),
                time: 0,
                scatter,
                wild,
                point,
                readings,
            });
        }
    }
}

/// Reads an array with its padding, which is dropped or left as it is.
fn array<P: Stored, const K: usize>(
    reader: &mut Reader<'_>,
    extent: Extent,
    mut items: [P; K],
) -> [P; K] {
    let count = reader.extent(extent);
    items.iter_mut().take(count).for_each(|item| item.read(reader));
    reader.skip(count.saturating_sub(K).saturating_mul(P::SIZE));
    items
}

fn point<T: Float, const N: usize>(reader: &mut Reader<'_>, space: &Space<T, N>) -> [T; N] {
    array(reader, Extent::N, from_fn(|index| space.declared(index).start()))
}

fn readings<T: Float, const R: usize, const L: usize>(
    reader: &mut Reader<'_>,
) -> Readings<T, R, L> {
    let (cost, residuals) = (reader.take(), array(reader, Extent::R, Empty::EMPTY));
    Readings { cost, residuals, limits: array(reader, Extent::L, Empty::EMPTY) }
}
