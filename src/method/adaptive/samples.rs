//! The sample set: the points that are remembered, with their readings.

use super::*;

/// The points that are remembered beside `K` for each parameter.
pub const BASE: usize = 16;

/// One item for each of K·N + 16 points, a length that stable Rust cannot name.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Pile<P, const N: usize, const K: usize> {
    base: [P; BASE],
    rest: [[P; N]; K],
}

impl<P: Empty, const N: usize, const K: usize> Empty for Pile<P, N, K> {
    const EMPTY: Self = Self { base: Empty::EMPTY, rest: Empty::EMPTY };
}

impl<P, const N: usize, const K: usize> Pile<P, N, K> {
    /// An index past the end gives the last.
    #[inline(always)]
    pub fn at(&self, index: usize) -> &P {
        let Some(index) = index.checked_sub(BASE) else { return &self.base[index] };
        &self.rest.as_flattened()[index.min(K * N - 1)]
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn at_mut(&mut self, index: usize) -> &mut P {
        let Some(index) = index.checked_sub(BASE) else { return &mut self.base[index] };
        &mut self.rest.as_flattened_mut()[index.min(K * N - 1)]
    }
}

stored! {
    #[derive(Copy)]
    pub struct Sample<T, const N, const R, const L> {
        fields {
            /// Its readings; 0 while its query is open.
            pub count: u16,
            /// 0 for the present plant, and else how many have come since.
            pub plant: u16,
            /// When it was last read, by the run's clock.
            pub time: u32,
            /// The root of the sum of squares of its repeats around their mean.
            pub scatter: T,
            /// A deviation that is added, since the others cannot explain it.
            pub wild: T,
            pub point: [T; N],
            pub readings: Readings<T, R, L>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Sample<T, N, R, L> {
    /// It has been read on the present plant, and did not fail.
    #[inline(never)]
    pub fn is_sound(&self) -> bool {
        self.count > 0 && self.plant == 0 && !self.readings.has_failed()
    }

    /// Adds a repeat to its mean.
    fn merge(&mut self, readings: &Readings<T, R, L>, time: u32) {
        let (miss, count) = (readings.minus(&self.readings), self.count.saturating_add(1));
        let share = T::count(count).inverse();
        let size = if miss.squares() > T::ZERO { miss.squares().sqrt() } else { miss.cost.abs() };
        // Divided by the larger, since the squares may overflow.
        let unit = size.at_least(self.scatter).at_least(T::TINY);
        let squares = (self.scatter / unit).squared() + (size / unit).squared() * (T::ONE - share);
        (self.scatter, self.count, self.time) = (unit * squares.sqrt(), count, time);
        self.readings.add_scaled(share, &miss);
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub struct SampleSet<T, const N: usize, const K: usize, const R: usize, const L: usize> {
    len: usize,
    /// The indices of the centre, and of the one to forget next.
    pub centre: usize,
    pub spare: usize,
    samples: Pile<Sample<T, N, R, L>, N, K>,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    SampleSet<T, N, K, R, L>
{
    getters! { len: usize }

    pub fn is_full(&self, dimension: usize) -> bool {
        self.len >= BASE + K * dimension
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn at(&self, index: usize) -> &Sample<T, N, R, L> {
        self.samples.at(index)
    }

    pub fn at_mut(&mut self, index: usize) -> &mut Sample<T, N, R, L> {
        self.samples.at_mut(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Sample<T, N, R, L>> {
        (0..self.len).map(|index| self.at(index))
    }

    #[inline(never)]
    pub fn centre(&self) -> &Sample<T, N, R, L> {
        self.at(self.centre)
    }

    pub fn clear(&mut self) {
        (self.len, self.centre, self.spare) = (0, 0, 0);
    }

    /// The newest sample of this point on the present plant.
    pub fn find(&self, point: &[T; N]) -> Option<usize> {
        let is_at = |own: &Sample<T, N, R, L>| own.plant == 0 && same(&own.point, point);
        (0..self.len).rev().find(|&index| is_at(self.at(index)))
    }

    /// Finds a point, or adds it without readings.
    #[inline(never)]
    pub fn reserve(&mut self, point: &[T; N], dimension: usize) -> usize {
        self.find(point).unwrap_or_else(|| self.add(point, dimension))
    }

    /// Adds a point without readings, in place of the spare one if the set is full.
    pub fn add(&mut self, point: &[T; N], dimension: usize) -> usize {
        let mut index = self.len;
        if self.is_full(dimension) {
            index = self.spare + usize::from(self.spare == self.centre);
            index = if index < self.len { index } else { usize::from(self.centre == 0) };
        }
        (self.len, self.spare) = (self.len.max(index + 1), index + 1);
        *self.at_mut(index) = Sample::EMPTY;
        copy(&mut self.at_mut(index).point, point);
        index
    }

    /// Takes an experiment, and returns its index. On a steady plant a repeat within a `gap`
    /// merges. Any other is kept apart, unless it has been verified and overrules what was known.
    pub fn take(&mut self, new: &Observation<T, N, R, L>, gap: T, run: &Context<T, N, L>) -> usize {
        let (readings, overrules) = (new.readings, new.is_verified && !run.is_tracking);
        let mut index = self.reserve(new.point, run.space.dimension());
        let known = self.at_mut(index);
        let is_near = (readings.total() - known.readings.total()).abs() <= gap && !run.is_tracking;
        if known.is_sound() && readings.has_failed() {
            return index;
        } else if known.is_sound() && is_near && !(overrules && gap == T::ZERO) {
            known.merge(readings, run.clock);
            return index;
        } else if known.is_sound() && !overrules {
            index = self.add(new.point, run.space.dimension());
        }
        let sample = self.at_mut(index);
        (sample.count, sample.time, sample.readings) = (1, run.clock, *readings);
        (sample.scatter, sample.wild) = (T::ZERO, T::ZERO);
        index
    }

    /// Keeps the samples for which `keep` is true, and the centre if that is one of them.
    pub fn retain(&mut self, keep: &dyn Fn(&mut Sample<T, N, R, L>) -> bool) {
        let (len, centre) = (self.len, self.centre);
        (self.len, self.centre) = (0, 0);
        for index in 0..len {
            let mut sample = *self.at(index);
            if keep(&mut sample) {
                self.centre = if index == centre { self.len } else { self.centre };
                *self.at_mut(self.len) = sample;
                self.len += 1;
            }
        }
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> Empty
    for SampleSet<T, N, K, R, L>
{
    const EMPTY: Self = Self { len: 0, centre: 0, spare: 0, samples: Pile::EMPTY };
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> Stored
    for SampleSet<T, N, K, R, L>
{
    const SIZE: usize = 3 * u32::SIZE + (BASE + K * N) * Sample::<T, N, R, L>::SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        [self.len as u32, self.centre as u32, self.spare as u32].write(writer);
        self.iter().for_each(|sample| sample.write(writer));
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        let [len, centre, spare]: [u32; 3] = reader.take();
        let most = BASE + K * N;
        (self.len, self.spare) = (most.min(len as usize), most.min(spare as usize));
        self.centre = centre as usize;
        (0..self.len).for_each(|index| self.at_mut(index).read(reader));
    }
}
