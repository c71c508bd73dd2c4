//! The test of a stall: probes to both sides of the answer along each axis, in ever wider passes.
//!
//! It owes nothing to a method's metric or model, which a cliff, a grid or a wild value may have
//! misled. It shows whether the cost responds to each parameter, and whether it is smooth there.

use crate::math::*;
use crate::snapshot::Empty;
use crate::space::{FAR, Space};

/// The first pass is this many steps out where readings are exact, and else this many.
const FINE: f32 = 0.003;
const COARSE: f32 = 0.06;
/// Each pass is this many times as wide as the last.
const WIDENING: f32 = 6.0;
/// So a parabola's second difference grows 36 times and a kink's 6 times. This lies between.
const KINK: f32 = 15.0;
/// A side that shows nothing is followed this many steps out; to [`FAR`] while nothing responds.
const IDLE_BEYOND: f32 = 4.0;
/// No probe is more move caps away, since each costs an evaluation.
pub const LONGEST_TRIP: f32 = 32.0;
/// A descent from the answer begins with probes of this many steps.
pub const TEST_RADIUS: f32 = 0.2;

stored! {
    /// What is known of one axis.
    #[derive(Copy)]
    struct Survey<T> {
        fields {
            /// For the sides up and down: it has responded, or has no more room.
            is_up_done: bool,
            is_down_done: bool,
            has_responded: bool,
            radius: T,
            /// The second pass's second difference, less [`KINK`] times the first's.
            roundness: T,
        }
    }
}

/// What a probe showed, beside the answer.
#[derive(Clone, Copy)]
pub struct Sight<T> {
    pub rise: T,
    /// A change beyond noise, in any reading.
    pub responds: bool,
    /// It failed, or broke a limit.
    pub is_barred: bool,
}

stored! {
    pub struct Look<T, const N> {
        fields {
            /// The pass, and its next probe: side 2i is the i-th parameter up, and 2i + 1 down.
            pass: u8,
            /// There is a kink, a stair or a border, where an axis may miss the way on.
            is_rough: bool,
            has_responded: bool,
            is_complete: bool,
            is_fine: bool,
            side: u32,
            axes: [(Survey<T>); N],
        }
    }
}

impl<T: Float, const N: usize> Look<T, N> {
    getters! { is_rough: bool, has_responded: bool }

    pub fn begin(&mut self, point: &[T; N], is_fine: bool, space: &Space<T, N>) {
        (self.pass, self.side, self.is_fine) = (0, 0, is_fine);
        (self.is_rough, self.has_responded, self.is_complete) = (false, false, false);
        let first = self.first_radius();
        for ((survey, axis), &value) in self.axes.iter_mut().zip(space.free()).zip(point) {
            // A value far below its step may matter on its own scale.
            let size = if is_fine { axis.size(value).times(COARSE) } else { T::ZERO };
            let radius = if size > T::ZERO { first.at_most(size) } else { first };
            let grain = axis.grain(value).times(if axis.has_grid() { 1.0 } else { WIDENING });
            *survey = Survey { radius: radius.at_least(grain), ..Survey::EMPTY };
        }
    }

    fn first_radius(&self) -> T {
        T::of(if self.is_fine { FINE } else { COARSE })
    }

    /// Writes the next probe of this pass, and returns its side.
    pub fn next_probe(
        &mut self,
        from: &[T; N],
        point: &mut [T; N],
        space: &Space<T, N>,
    ) -> Option<u32> {
        copy(point, from);
        loop {
            let (side, i) = (self.side, self.side as usize / 2);
            let (axis, survey) = (space.free().get(i)?, self.axes.get_mut(i)?);
            self.side += 1;
            let is_done =
                if side % 2 == 0 { &mut survey.is_up_done } else { &mut survey.is_down_done };
            if *is_done && self.pass > 1 {
                continue;
            }
            let wish = if side % 2 == 0 { survey.radius } else { -survey.radius };
            let (at, trip) = (*from.get(i)?, T::of(LONGEST_TRIP));
            let to = axis.shift(at, wish, trip);
            if !(axis.offset(at, to) / wish > T::of(0.9)) {
                // A bound has cut it short, so the second differences say nothing.
                (*is_done, survey.roundness) = (true, T::INFINITY);
            }
            if to != at {
                *point.get_mut(i)? = to;
                return Some(side);
            }
        }
    }

    pub fn take(&mut self, side: u32, sight: Sight<T>) {
        let Some(survey) = self.axes.get_mut(side as usize / 2) else { return };
        match self.pass {
            0 => survey.roundness -= sight.rise.times(KINK),
            1 => survey.roundness += sight.rise,
            _ => self.is_rough |= sight.responds && self.is_fine,
        }
        if sight.responds {
            *if side % 2 == 0 { &mut survey.is_up_done } else { &mut survey.is_down_done } = true;
            (survey.has_responded, self.has_responded) = (true, true);
        }
        self.is_rough |= sight.is_barred && self.pass <= 1;
    }

    /// Ends a pass, in which a change of `least` was beyond noise. False if no other is needed.
    pub fn widen(&mut self, least: T, dimension: usize) -> bool {
        let widest = T::of(if self.has_responded { IDLE_BEYOND } else { FAR });
        let (first, mut goes_on) = (self.first_radius(), self.pass == 0);
        for survey in self.axes.iter_mut().take(dimension) {
            self.is_rough |= self.pass == 1 && survey.roundness < -least.times(KINK);
            if self.pass > 0 && !(survey.radius < widest) {
                (survey.is_up_done, survey.is_down_done) = (true, true);
            }
            if self.pass == 0 || !(survey.is_up_done && survey.is_down_done) {
                let least = if self.pass == 0 { T::ZERO } else { first };
                (survey.radius, goes_on) = (survey.radius.times(WIDENING).at_least(least), true);
            }
        }
        (self.pass, self.side, self.is_complete) = (self.pass.saturating_add(1), 0, !goes_on);
        goes_on
    }

    /// The first probes of a descent from the answer: on the scale that each parameter has shown.
    pub fn radii(&self) -> [T; N] {
        let mut radii = [T::ZERO; N];
        for (radius, survey) in radii.iter_mut().zip(&self.axes) {
            let usual = (survey.radius / self.first_radius()).at_most(T::ONE).times(TEST_RADIUS);
            *radius = survey.radius.at_least(usual).at_most(T::of(FAR));
        }
        radii
    }

    /// Whether this free parameter has shown no effect, although others have.
    pub fn is_idle(&self, slot: usize) -> bool {
        let is_silent = self.axes.get(slot).is_some_and(|survey| !survey.has_responded);
        self.is_complete && self.has_responded && is_silent
    }

    pub fn forget(&mut self) {
        (self.is_complete, self.has_responded) = (false, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Param;

    /// A look around 0, with two parameters of which `cost` takes the first.
    fn around(cost: fn(f64) -> f64) -> Look<f64, 2> {
        let (mut look, mut space, mut point) = (Look::EMPTY, Space::EMPTY, [0.0; 2]);
        space.reset(&[Param::new(0.0); 2]).unwrap();
        look.begin(&[0.0; 2], true, &space);
        loop {
            while let Some(side) = look.next_probe(&[0.0; 2], &mut point, &space) {
                let rise = cost(point[0]);
                look.take(side, Sight { rise, responds: rise != 0.0, is_barred: false });
            }
            if !look.widen(0.0, 2) {
                return look;
            }
        }
    }

    #[test]
    fn it_tells_a_parabola_from_a_kink_and_a_stair() {
        let costs: [fn(f64) -> f64; 3] = [|x| x * x, f64::abs, |x| (x * x).floor()];
        assert_eq!(costs.map(|cost| around(cost).is_rough()), [false, true, true]);
    }

    #[test]
    fn it_names_an_idle_parameter_only_beside_one_that_responds() {
        assert_eq!([0, 1].map(|slot| around(|x| x * x).is_idle(slot)), [false, true]);
        assert!(!around(|_| 0.0).has_responded() && !around(|_| 0.0).is_idle(1));
    }
}
