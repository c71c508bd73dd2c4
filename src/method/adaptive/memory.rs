//! The remembered experiments, in the user's units.

use crate::math::assign;
use crate::math::float::Float;
use crate::math::slots::{HEAD, Slots};
use crate::math::vector::{difference, dot, safe_length};
use crate::readings::{Readings, blend};
use crate::snapshot::{Reader, Stored, Word, Writer, is_size, stored};
use crate::space::Space;

/// What was read at a point.
#[derive(Clone, Copy, Debug)]
pub struct Facts<T, const R: usize, const L: usize> {
    /// Means. Here the value is the cost alone, without the residuals.
    pub mean: Readings<T, R, L>,
    pub has_failed: bool,
    /// The readings, or the failures.
    pub count: u16,
    /// Which plant, and the experiment of its readings on average. Both wrap.
    pub plant: u16,
    pub time: u32,
    /// The root of the sum of squares around the mean: of the residuals in a fit, else of the cost.
    pub scatter: T,
    /// A deviation that is added for the same, if the others cannot explain it.
    pub wild: T,
}

stored!(Facts<T; R, L> {
    mean: Readings<T, R, L>,
    has_failed: bool,
    count: u16,
    plant: u16,
    time: u32,
    scatter: T => is_size,
    wild: T => is_size,
});

#[derive(Clone, Copy, Debug)]
pub struct Spot<T, const N: usize, const R: usize, const L: usize> {
    pub point: [T; N],
    pub facts: Facts<T, R, L>,
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Spot<T, N, R, L> {
    const EMPTY: Self = Self { point: [T::ZERO; N], facts: Facts::EMPTY };
}

#[derive(Clone, Debug)]
pub struct Memory<T, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub spots: Slots<Spot<T, N, R, L>, N, K>,
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug)]
pub struct Tags {
    len: u32,
    centre: u32,
    /// The spot to forget next, if the model has chosen one.
    spare: u32,
    pub has_spare: bool,
    pub plant: u16,
    pub time: u32,
}

crate::snapshot::word!(Tags {
    len: u32,
    centre: u32,
    spare: u32,
    has_spare: bool,
    plant: u16,
    time: u32
});

impl Tags {
    pub const EMPTY: Self =
        Self { len: 0, centre: 0, spare: 0, has_spare: false, plant: 0, time: 0 };
}

impl<T: Float, const R: usize, const L: usize> Facts<T, R, L> {
    const EMPTY: Self = Self {
        mean: Readings::EMPTY,
        has_failed: false,
        count: 0,
        plant: 0,
        time: 0,
        scatter: T::ZERO,
        wild: T::ZERO,
    };

    pub fn total(&self) -> T {
        if R == 0 {
            self.mean.value
        } else {
            self.mean.value + dot(&self.mean.residuals, &self.mean.residuals)
        }
    }

    /// Adds the readings of `other`, which are of the same point.
    #[inline(never)]
    pub fn merge(&mut self, other: &Self, is_fit: bool) {
        let count = self.count.saturating_add(other.count);
        let share = T::count(other.count.into()) / T::count(count.into());
        let miss = match is_fit {
            true => safe_length(&difference(&self.mean.residuals, &other.mean.residuals)),
            false => self.mean.value - other.mean.value,
        };
        let between = miss * (T::count(self.count.into()) * share).sqrt();
        self.scatter = safe_length(&[self.scatter, other.scatter, between]).at_most(T::HUGE);
        self.mean.blend(&other.mean, share);
        let later = i64::from(other.time.wrapping_sub(self.time) as i32 / i32::from(count.max(1)))
            * i64::from(other.count);
        (self.time, self.count) = (self.time.wrapping_add(later as u32), count);
        self.wild = blend(self.wild, other.wild, share);
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Memory<T, N, K, R, L>
{
    pub const EMPTY: Self = Self { spots: Slots::filled(Spot::EMPTY), tags: Tags::EMPTY };

    /// For this many free parameters, so that fixed ones change nothing.
    pub const fn capacity(dimension: usize) -> usize {
        K * dimension + HEAD
    }

    pub fn len(&self) -> usize {
        (self.tags.len as usize).min(Self::capacity(N))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Spot<T, N, R, L>> + Clone {
        self.spots.first(self.len())
    }

    pub fn centre_index(&self) -> usize {
        self.tags.centre as usize
    }

    pub fn centre(&self) -> &Spot<T, N, R, L> {
        &self.spots[self.centre_index()]
    }

    pub fn has_centre(&self) -> bool {
        self.centre_index() < self.len() && self.is_current(self.centre())
    }

    pub fn set_centre(&mut self, index: usize) {
        self.tags.centre = index as u32;
    }

    pub fn set_spare(&mut self, index: usize) {
        (self.tags.spare, self.tags.has_spare) = (index as u32, true);
    }

    /// It was measured, and on this plant.
    pub fn is_current(&self, spot: &Spot<T, N, R, L>) -> bool {
        !spot.facts.has_failed && spot.facts.plant == self.tags.plant
    }

    pub fn age(&self, facts: &Facts<T, R, L>) -> usize {
        self.tags.time.wrapping_sub(facts.time) as usize
    }

    /// The newest spot at `point`, on this plant.
    #[inline(never)]
    pub fn find(&self, point: &[T; N]) -> Option<usize> {
        (0..self.len()).rev().find(|&i| {
            self.spots[i].point == *point && self.spots[i].facts.plant == self.tags.plant
        })
    }

    /// One experiment, now.
    pub fn facts(&self, mean: Option<Readings<T, R, L>>) -> Facts<T, R, L> {
        let Tags { plant, time, .. } = self.tags;
        Facts {
            mean: mean.unwrap_or(Readings::EMPTY),
            has_failed: mean.is_none(),
            count: 1,
            plant,
            time,
            ..Facts::EMPTY
        }
    }

    /// Adds a spot, and returns its index.
    pub fn push(&mut self, point: &[T; N], facts: Facts<T, R, L>, dimension: usize) -> usize {
        self.shrink_to(Self::capacity(dimension) - 1);
        let index = self.len();
        (self.spots[index], self.tags.len) = (Spot { point: *point, facts }, index as u32 + 1);
        index
    }

    /// Forgets the spare spot, and then the oldest.
    #[inline(never)]
    pub fn shrink_to(&mut self, len: usize) {
        while self.len() > len {
            let Tags { spare, has_spare, centre, .. } = self.tags;
            let is_chosen = has_spare && spare != centre && (spare as usize) < self.len();
            self.remove(if is_chosen { spare as usize } else { usize::from(centre == 0) });
        }
    }

    /// The others stay in the order in which they came.
    #[inline(never)]
    pub fn remove(&mut self, index: usize) {
        let len = self.len().saturating_sub(1);
        for i in index..len {
            let next = self.spots[i + 1];
            assign(&mut self.spots[i], &next);
        }
        self.tags.centre -= u32::from(index < self.centre_index());
        self.truncate(len);
    }

    /// The centre is never a forgotten spot, since a snapshot would lack it.
    fn truncate(&mut self, len: usize) {
        (self.tags.len, self.tags.has_spare) = (len as u32, false);
        self.set_centre(self.centre_index().min(len.saturating_sub(1)));
        if len == 0 {
            self.spots[0] = Spot::EMPTY;
        }
    }

    pub fn retain(&mut self, keeps: &dyn Fn(&Spot<T, N, R, L>) -> bool) {
        for index in (0..self.len()).rev() {
            if !keeps(&self.spots[index]) {
                self.remove(index);
            }
        }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    const SPOT_SIZE: usize = N * T::SIZE + Facts::<T, R, L>::STORED_SIZE;
    pub const STORED_SIZE: usize = Tags::SIZE + Self::capacity(N) * Self::SPOT_SIZE;

    pub fn write(&self, writer: &mut Writer<'_>) {
        self.tags.write(writer);
        for spot in self.iter() {
            spot.point.write(writer);
            spot.facts.write(writer);
        }
    }

    pub fn read(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        let tags: Tags = reader.take();
        reader.require(
            tags.len as usize <= Self::capacity(space.dimension()) && tags.centre < tags.len.max(1),
        );
        if reader.is_storing() {
            self.clear();
        }
        reader.store(&mut self.tags, tags);
        for spot in self.spots.first_mut(tags.len as usize) {
            space.read_point(reader, &mut spot.point);
            spot.facts.read(reader);
        }
    }
}
