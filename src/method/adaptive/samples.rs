//! The sample set: the points that are remembered, with their readings.

use super::storage::{BASE, Pile};
use crate::math::*;
use crate::readings::Readings;
use crate::snapshot::{Empty, Reader, Stored, Writer};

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
    fn merge(&mut self, readings: &Readings<T, R, L>) {
        let (miss, share) =
            (readings.minus(&self.readings), (T::count(self.count) + T::ONE).inverse());
        let size = if miss.squares() > T::ZERO { miss.squares().sqrt() } else { miss.cost.abs() };
        // Divided by the larger, since the squares may overflow.
        let unit = size.at_least(self.scatter).at_least(T::TINY);
        let squares = (self.scatter / unit).squared() + (size / unit).squared() * (T::ONE - share);
        (self.scatter, self.count) = (unit * squares.sqrt(), self.count.saturating_add(1));
        self.readings.add_scaled(share, &miss);
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub struct SampleSet<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    len: usize,
    centre: usize,
    /// The one to forget next.
    spare: usize,
    samples: Pile<Sample<T, N, R, L>, N, K>,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    SampleSet<T, N, K, R, L>
{
    getters! { len: usize }

    pub fn is_full(&self, dimension: usize) -> bool {
        self.len >= BASE + K * dimension
    }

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

    pub fn centre_index(&self) -> usize {
        self.centre
    }

    pub fn set_centre(&mut self, index: usize) {
        self.centre = index;
    }

    pub fn set_spare(&mut self, index: usize) {
        self.spare = index;
    }

    pub fn clear(&mut self) {
        (self.len, self.centre, self.spare) = (0, 0, 0);
    }

    /// The newest sample of this point on the present plant.
    #[inline(never)]
    pub fn find(&self, point: &[T; N]) -> Option<usize> {
        (0..self.len).rev().find(|&index| {
            let sample = self.at(index);
            sample.point[0] == point[0] && sample.plant == 0 && same(&sample.point, point)
        })
    }

    /// Finds a point, or adds it without readings.
    #[inline(never)]
    pub fn reserve(&mut self, point: &[T; N], dimension: usize) -> usize {
        self.find(point).unwrap_or_else(|| self.add(point, dimension))
    }

    #[inline(never)]
    fn add(&mut self, point: &[T; N], dimension: usize) -> usize {
        let mut index = self.len;
        if self.is_full(dimension) {
            index = self.spare + usize::from(self.spare == self.centre);
            index = if index < self.len { index } else { usize::from(self.centre == 0) };
        }
        (self.len, self.spare) = (self.len.max(index + 1), index + 1);
        let sample = self.at_mut(index);
        *sample = Sample::EMPTY;
        copy(&mut sample.point, point);
        index
    }

    /// Takes an experiment, and returns its index. A repeat merges if it is within `slack`. Else it
    /// is kept apart, unless it `overrules` what was known.
    pub fn remember(
        &mut self,
        (point, readings): (&[T; N], &Readings<T, R, L>),
        (slack, overrules): (T, bool),
        (time, dimension): (u32, usize),
    ) -> usize {
        let mut index = self.reserve(point, dimension);
        let known = self.at_mut(index);
        if known.is_sound() {
            let is_corrected = L > 0 && overrules && slack == T::ZERO;
            if readings.has_failed() {
                return index;
            } else if (readings.total() - known.readings.total()).abs() <= slack && !is_corrected {
                known.merge(readings);
                known.time = time;
                return index;
            } else if !overrules {
                index = self.add(point, dimension);
            }
        }
        let sample = self.at_mut(index);
        (sample.count, sample.time, sample.scatter, sample.wild) = (1, time, T::ZERO, T::ZERO);
        sample.readings = *readings;
        index
    }

    /// Keeps the samples for which `keep` is true, and the centre if that is one of them.
    pub fn retain(&mut self, keep: &dyn Fn(&mut Sample<T, N, R, L>) -> bool) {
        let (len, centre) = (self.len, self.centre);
        self.clear();
        for index in 0..len {
            let mut sample = *self.at(index);
            if keep(&mut sample) {
                self.centre = if index == centre { self.len } else { self.centre };
                *self.at_mut(self.len) = sample;
                self.len += 1;
            }
        }
    }

    /// Adds a sample as an earlier format holds it.
    pub fn adopt(&mut self, sample: &Sample<T, N, R, L>, dimension: usize) {
        let index = self.add(&sample.point, dimension);
        *self.at_mut(index) = *sample;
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
        let most = Pile::<(), N, K>::CAPACITY;
        (self.len, self.centre, self.spare) =
            (most.min(len as usize), centre as usize, most.min(spare as usize));
        (0..self.len).for_each(|index| self.at_mut(index).read(reader));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Set = SampleSet<f64, 1, 1, 0, 0>;

    fn tell(set: &mut Set, x: f64, cost: f64, overrules: bool) -> usize {
        set.remember((&[x], &Readings { cost, ..Readings::EMPTY }), (1.0, overrules), (0, 1))
    }

    #[test]
    fn repeats_merge_unless_they_disagree() {
        let mut set = Set::EMPTY;
        let places = [(2.0, false), (3.0, false), (9.0, false), (5.0, true)]
            .map(|(cost, overrules)| tell(&mut set, 0.0, cost, overrules));
        assert_eq!(places, [0, 0, 1, 1]);
        assert_eq!((set.at(0).readings.cost, set.at(0).scatter), (2.5, 0.5_f64.sqrt()));
    }

    #[test]
    fn a_full_set_never_forgets_its_centre() {
        let mut set = Set::EMPTY;
        (0..100).for_each(|x| _ = tell(&mut set, x.into(), 0.0, false));
        assert_eq!((set.len(), set.centre().point), (17, [0.0]));
    }
}
