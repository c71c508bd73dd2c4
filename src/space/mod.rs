//! Between the user's points and the search's.
//!
//! The search's points are in the user's units too, but hold only the free parameters, packed at
//! the front and followed by zeros. Offsets between them are in steps. So padding changes no bit.

mod axis;

pub use self::axis::{Axis, Declare, FAR, NEAR_ZERO};
use crate::prelude::*;

/// No method's move is longer than this many move caps, so that a wrong goal is soon given up.
pub const TRIP: f32 = 3.0;

stored! {
    pub struct Space<T, const N> {
        scratch {
            dimension: u16,
            has_caps: bool,
            /// The free parameters in order, and then the fixed ones in reverse.
            axes: [(Axis<T>); N],
            /// Where each parameter stands among the `axes`.
            slots: [u16; N],
        }
    }
}

impl<T: Float, const N: usize> Space<T, N> {
    getters! { has_caps: bool }

    /// An error changes nothing.
    pub fn reset(&mut self, params: &[Param<T>; N]) -> Result<(), ConfigError> {
        let mut axis = self.axes[0];
        for (index, param) in params.iter().enumerate() {
            (param.declare)(&mut axis, param)
                .map_err(|problem| ConfigError::Param { index, problem })?;
        }
        (self.dimension, self.has_caps) = (0, false);
        for (index, param) in params.iter().enumerate() {
            _ = (param.declare)(&mut axis, param);
            self.push(index, &axis);
        }
        Ok(())
    }

    pub fn of_axes(mut axis: impl FnMut(usize) -> Axis<T>) -> Self {
        let mut space = Self::EMPTY;
        (0..N).for_each(|index| space.push(index, &axis(index)));
        space
    }

    fn push(&mut self, index: usize, axis: &Axis<T>) {
        let free = usize::from(self.dimension);
        let slot = if axis.is_free() { free } else { N - 1 + free - index }.min(N - 1);
        (self.axes[slot], self.slots[index.min(N - 1)]) = (*axis, slot as u16);
        self.dimension += u16::from(axis.is_free());
        self.has_caps |= axis.has_cap();
    }

    pub fn dimension(&self) -> usize {
        usize::from(self.dimension).min(N)
    }

    /// The experiments that give a slope.
    pub fn round(&self) -> u32 {
        u32::from(self.dimension) + 1
    }

    #[inline(never)]
    pub fn count(&self) -> T {
        T::count(self.dimension)
    }

    pub fn free(&self) -> &[Axis<T>] {
        &self.axes[..self.dimension()]
    }

    pub fn axis(&self, slot: usize) -> &Axis<T> {
        &self.axes[slot.min(N - 1)]
    }

    /// Where the parameter of this `index` stands in the search's points, if it is free.
    pub fn slot(&self, index: usize) -> usize {
        usize::from(self.slots[index.min(N - 1)]).min(N - 1)
    }

    pub fn declared(&self, index: usize) -> &Axis<T> {
        &self.axes[self.slot(index)]
    }

    /// Whether a parameter without a bound has run off at `point`, or the cost `overflows` with it.
    /// False if a bounded one has only been given a longer unit, and `None` if all is well.
    pub fn diverges(&mut self, point: &[T; N], overflows: bool) -> Option<bool> {
        let count = self.dimension();
        self.axes[..count].iter_mut().zip(point).find_map(|(axis, &value)| {
            let is_open = axis.is_open();
            (axis.outgrow(value) || (is_open && (overflows || axis.is_extreme(value))))
                .then_some(is_open)
        })
    }

    pub fn start(&self) -> [T; N] {
        let mut start = filled(T::ZERO);
        start.iter_mut().zip(self.free()).for_each(|(value, axis)| *value = axis.start());
        start
    }

    pub fn offset(&self, from: &[T; N], to: &[T; N]) -> [T; N] {
        let mut way = [T::ZERO; N];
        self.free().iter().enumerate().for_each(|(i, axis)| way[i] = axis.offset(from[i], to[i]));
        way
    }

    /// Moves `point` by `factor` times `offset`, to the nearest setting.
    pub fn shift(&self, point: &mut [T; N], factor: T, offset: &[T; N]) {
        for (i, axis) in self.free().iter().enumerate() {
            point[i] = axis.shift(point[i], factor * offset[i], T::of(TRIP));
        }
    }

    /// Moves `point` toward `goal`, as far as the move caps allow. False if that is not all the way.
    pub fn approach(&self, point: &mut [T; N], goal: &[T; N]) -> bool {
        if !self.has_caps {
            copy(point, goal);
            return true;
        }
        for (i, axis) in self.free().iter().enumerate() {
            point[i] = axis.approach(point[i], goal[i]);
        }
        same(point, goal)
    }

    /// The user's point, through the last gate, which gives a fixed parameter its start.
    pub fn unpack(&self, point: &[T; N]) -> [T; N] {
        let mut values = *point;
        for (index, value) in values.iter_mut().enumerate() {
            *value = self.declared(index).admissible(point[self.slot(index)]);
        }
        values
    }

    /// Nothing responds at an end of the floats, so a value that would move there takes its start.
    pub fn pack(&self, values: &[T; N]) -> [T; N] {
        let mut point = self.gather(values);
        for (axis, at) in self.free().iter().zip(&mut point) {
            let nearest = axis.admissible(*at);
            *at = if nearest != *at && axis.is_extreme(nearest) { axis.start() } else { nearest };
        }
        point
    }

    /// The entries of the free parameters, from one for each parameter.
    pub fn gather(&self, entries: &[T; N]) -> [T; N] {
        let (mut packed, free) = ([T::ZERO; N], (0..N).filter(|&i| self.declared(i).is_free()));
        free.for_each(|index| packed[self.slot(index)] = entries[index % N]);
        packed
    }

    /// One entry for each parameter, from those of the free ones and zeros.
    pub fn scatter(&self, packed: &[T; N]) -> [T; N] {
        from_fn(|index| packed[self.slot(index)])
    }

    pub fn admits(&self, point: &[T; N]) -> bool {
        self.free().iter().zip(point).all(|(axis, &value)| axis.admissible(value) == value)
    }

    pub fn check(&self, values: &[T; N]) -> Result<(), PointError> {
        (0..N).try_for_each(|index| self.declared(index).check(values[index], index))
    }

    /// For each free parameter, the change of its value for one step at `point`.
    pub fn rates(&self, point: &[T; N]) -> [T; N] {
        from_fn(|i| self.free().get(i).map_or(T::ZERO, |axis| axis.rate(point[i])))
    }

    /// A symmetric matrix in the user's order, with each row and column times its `factor`.
    pub fn export(&self, packed: &Matrix<T, N>, factors: &[T; N]) -> Option<Matrix<T, N>> {
        let entry = |row: usize, column: usize| {
            let (i, j) = (self.slot(row.min(column)), self.slot(row.max(column)));
            let is_free = i.max(j) < self.dimension();
            if is_free { packed[i][j] * factors[i] * factors[j] } else { T::ZERO }
        };
        Some(from_fn(|row| from_fn(|column| entry(row, column)))).filter(is_finite)
    }

    /// The free parameters' block of the user's metric, in steps `at` a point. One that was fixed
    /// when the metric was read has only zeros, and is given the mean of the others.
    pub fn import(&self, metric: &Matrix<T, N>, at: &[T; N]) -> Result<Matrix<T, N>, MetricError> {
        let (rates, mut packed, size) = (self.rates(at), [[T::ZERO; N]; N], self.dimension());
        for index in (0..N).filter(|&index| self.declared(index).is_free()) {
            let (i, row) = (self.slot(index), self.gather(&metric[index % N]));
            packed[i] = from_fn(|j| if j < size { row[j] / rates[i] / rates[j] } else { T::ZERO });
        }
        require(is_finite(metric) && is_finite(&packed), MetricError::NotFinite)?;
        let sizes = (0..N).map(|i| packed[i][i]).filter(|&size| size != T::ZERO);
        let count = T::count(sizes.clone().count());
        let mean = sizes.fold(T::ZERO, |mean, size| mean + size / count);
        let rows = packed.iter_mut().enumerate().take(size);
        rows.filter(|(_, row)| **row == [T::ZERO; N]).for_each(|(i, row)| row[i] = mean);
        // √ε admits a matrix that was computed, by inversion for instance.
        let is_symmetric = |i: usize, j: usize| {
            let size = metric[i][i].abs().sqrt() * metric[j][j].abs().sqrt();
            (metric[i][j] - metric[j][i]).abs() <= size * T::EPSILON.sqrt()
        };
        let symmetric = (0..N).all(|i| (0..i).all(|j| is_symmetric(i, j)));
        if symmetric { Ok(packed) } else { Err(MetricError::NotSymmetric) }
    }

    pub fn write_axes(&self, writer: &mut Writer<'_>) {
        (0..N).for_each(|index| self.declared(index).write(writer));
    }

    /// The units of `count` stored axes, which must be these but for fixed ones at either's end.
    pub fn compare(
        &self,
        count: usize,
        stored: &mut dyn FnMut(usize) -> Axis<T>,
    ) -> Result<[T; N], SnapshotError> {
        let (mut units, mut changed) = ([T::ZERO; N], None);
        for index in 0..count.max(N) {
            let own = self.declared(index);
            let theirs = if index < count { stored(index) } else { Axis::EMPTY };
            if index >= count.min(N) {
                let is_padding = !theirs.is_free() && (index >= N || !own.is_free());
                require(is_padding, SnapshotError::OtherDimension)?;
            } else if own.fingerprint() != theirs.fingerprint() {
                changed.get_or_insert(index);
            } else {
                units[self.slot(index)] = theirs.unit();
            }
        }
        changed.map_or(Ok(units), |index| Err(SnapshotError::ParamChanged { index }))
    }

    pub fn set_units(&mut self, units: &[T; N]) {
        self.axes.iter_mut().zip(units).for_each(|(axis, &unit)| axis.set_unit(unit));
    }

    pub fn stored(&self, count: usize, reader: &mut Reader<'_>) -> Self {
        Self::of_axes(|index| {
            let axis: Axis<T> = if index < count { reader.take() } else { *self.declared(index) };
            axis.with_fingerprint(axis.fingerprint())
        })
    }
}
