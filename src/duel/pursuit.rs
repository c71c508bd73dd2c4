//! Random pursuit by comparisons: a probe against the centre, in a metric learned from who wins.

use super::Winner;
use crate::Status;
use crate::math::*;
use crate::space::Space;

/// The share of the probes that should win.
const SUCCESS: f32 = 0.25;

stored! {
    pub struct Pursuit<T, const N> {
        lasting {
            status: Status,
            is_tracking: bool,
            is_swapped: bool,
            random: Random,
            direction: [T; N],
            centre: [T; N],
            metric: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> Pursuit<T, N> {
    getters! { status: Status }
    getters! { &centre: [T; N] }

    pub fn reset(&mut self, space: &Space<T, N>, seed: u64, is_tracking: bool) {
        (self.status, self.is_tracking) = (Status::Running, is_tracking);
        (self.random, self.centre) = (Random::new(seed), space.start());
        set_identity(&mut self.metric, space.dimension());
        self.draw(space);
    }

    fn draw(&mut self, space: &Space<T, N>) {
        self.direction = self.random.bells(space.dimension());
        normalize(&mut self.direction);
        self.is_swapped = self.random.bell::<T>() < T::ZERO;
    }

    pub fn contender(&self, space: &Space<T, N>, is_first: bool) -> [T; N] {
        let (mut point, way) = (self.centre, mix(&self.metric, &self.direction));
        space.shift(&mut point, T::count(is_first != self.is_swapped), &way);
        point
    }

    pub fn observe(&mut self, space: &Space<T, N>, winner: Winner) {
        let has_won = winner == if self.is_swapped { Winner::Second } else { Winner::First };
        let way = mix(&self.metric, &self.direction);
        space.shift(&mut self.centre, T::count(has_won), &way);
        let surprise = T::count(has_won || winner == Winner::Neither) - T::of(SUCCESS);
        add_outer(&mut self.metric, surprise, &way, &self.direction);
        self.draw(space);
    }
}
