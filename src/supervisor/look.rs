//! The test of a stall: probes to both sides of the answer along each axis, in ever wider passes.
//!
//! It owes nothing to a method's metric or model, which a cliff, a grid or a wild value may have
//! misled. It shows whether the cost responds to each parameter; a close one, whether it is smooth.

use super::*;

/// The first pass's steps: for exact readings (in `f64` its square), and for others.
const FINE: f32 = 0.003;
const COARSE: f32 = 0.06;
/// Each pass is this many times as wide as the last.
const WIDENING: f32 = 6.0;
/// So a parabola's second difference grows 36 times and a kink's 6 times. This lies between.
const KINK: f32 = 15.0;
/// A fine probe is at most this share of a value's own scale.
pub const OWN_SCALE: f32 = COARSE * WIDENING;
/// A side that shows nothing is followed to [`FAR`], since it may be a stair. Under noise it is only
/// this many steps, once some side has responded.
const IDLE: f32 = 4.0;
/// No probe is more move caps away, since each costs an evaluation.
pub const LONGEST_TRIP: f32 = 32.0;
/// A descent from the answer begins with probes of this many steps.
pub const TEST_RADIUS: f32 = 0.2;

stored! {
    pub struct Look<T, const N> {
        fields {
            /// There is a kink, a stair or a border, where an axis may miss the way on.
            is_rough: bool,
            is_fine: bool,
            has_responded: bool,
            is_complete: bool,
            /// A probe has worked, and read not far above the noise.
            is_near: bool,
            /// The pass, and its next probe: side 2i is the i-th parameter up, and 2i + 1 down.
            pass: u8,
            side: u32,
            radius: T,
            /// The second pass's second differences, less [`KINK`] times the first's.
            roundness: T,
            /// For each parameter, the sides that have responded, a bit for each.
            sides: [u8; N],
        }
    }
}

impl<T: Float, const N: usize> Look<T, N> {
    getters! { is_rough: bool, has_responded: bool }

    /// A run that `tolerates` a small gain makes no fine probes for one.
    pub fn begin(&mut self, is_exact: bool, tolerates: bool) {
        let is_fine = is_exact && !tolerates;
        let fine = if T::SIZE > f32::SIZE { FINE * FINE } else { FINE };
        let radius = T::of(if is_fine { fine } else { COARSE });
        *self = Self { is_fine, radius, is_near: tolerates, ..Empty::EMPTY };
    }

    /// Moves `point` from the answer to the next probe of this pass, and returns its tag.
    pub fn probe(&mut self, point: &mut [T; N], space: &Space<T, N>, closely: bool) -> Option<u32> {
        loop {
            let (side, i) = (self.side, self.side as usize / 2);
            let (axis, from) = (space.free().get(i)?, *point.get(i)?);
            self.side += 1;
            if self.pass >= 2 && self.sides[i] >> (side % 2) & 1 == 1 {
                continue;
            }
            let share = T::of(if self.pass == 0 { COARSE } else { OWN_SCALE });
            let share = (closely && self.is_fine && self.pass < 2).then_some(share);
            let wish = axis.fitted(self.radius, share, from);
            let way = if side % 2 == 0 { wish } else { -wish };
            point[i] = axis.shift(from, way, T::of(LONGEST_TRIP));
            if point[i] != from {
                // A probe that a bound or a grid has moved says nothing of second differences.
                let is_true = closely && axis.has_room(from, wish) && !axis.has_grid();
                self.is_rough |= closely && axis.has_grid();
                return Some(side << 1 | u32::from(is_true));
            }
        }
    }

    pub fn note_response(&mut self, tag: u32) {
        let Some(sides) = self.sides.get_mut(tag as usize / 4) else { return };
        (*sides, self.has_responded) = (*sides | 1 << (tag / 2 % 2), true);
    }

    /// Takes the `rise` at a probe, beside the `least` beyond noise. A failure or limit bars it.
    pub fn note_shape(&mut self, tag: u32, rise: T, least: T, is_barred: bool) {
        if self.pass < 2 && tag & 1 == 1 && !is_barred {
            self.roundness += if self.pass == 0 { rise.times(-KINK) } else { rise };
        }
        self.is_near |= rise < if self.is_fine { T::HUGE } else { least.times(KINK) };
        self.is_rough |= if self.pass < 2 { is_barred } else { self.is_fine && rise.abs() > least };
    }

    /// Ends a pass, in which a change of `least` was beyond noise. False if no other is needed.
    /// A close look makes its first pass again, if that was far too wide to see a gain.
    pub fn widen(&mut self, least: T, closely: bool) -> bool {
        let was_too_wide = self.pass == 0 && !self.is_near && self.has_responded;
        self.side = 0;
        if closely && was_too_wide && self.radius > T::of(FINE * FINE) {
            (self.radius, self.roundness) = (self.radius.times(1.0 / KINK), T::ZERO);
            return true;
        }
        self.is_rough |= closely && self.pass == 1 && self.roundness < least.times(-KINK);
        let widest = if self.has_responded && !self.is_fine { IDLE } else { FAR };
        self.is_complete = !(self.radius < T::of(widest));
        let least = T::of(if self.pass > 0 { COARSE } else { 0.0 });
        self.radius = self.radius.times(WIDENING).at_least(least);
        self.pass = self.pass.wrapping_add(1);
        !self.is_complete
    }

    /// The first probes of a descent from the answer: after a gain, on the scale of its pass.
    pub fn next_radius(&self) -> T {
        let (usual, wide) = (T::of(TEST_RADIUS), self.radius.times(TEST_RADIUS / FINE));
        if self.is_complete { usual } else { usual.at_most(wide).at_least(self.radius) }
    }

    /// Whether this free parameter has shown no effect, although others have.
    pub fn is_idle(&self, slot: usize) -> bool {
        self.is_complete && self.has_responded && self.sides.get(slot) == Some(&0)
    }

    pub fn forget(&mut self) {
        (self.is_complete, self.has_responded) = (false, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A look around 0, with two parameters of which `cost` takes the first.
    fn around(cost: fn(f64) -> f64) -> Look<f64, 2> {
        let (mut look, mut space, mut point) = (Look::EMPTY, Space::EMPTY, [0.0; 2]);
        space.reset(&[Param::new(0.0); 2]).unwrap();
        look.begin(true, false);
        while look.side == 0 && !look.is_complete {
            while let Some(tag) = look.probe(&mut point, &space, true) {
                let rise = cost(core::mem::take(&mut point)[0]);
                (rise != 0.0).then(|| look.note_response(tag));
                look.note_shape(tag, rise, 0.0, false);
            }
            look.widen(0.0, true);
        }
        look
    }

    #[test]
    fn it_tells_a_parabola_from_a_kink_and_a_stair_and_names_an_idle_parameter() {
        let costs: [fn(f64) -> f64; 3] = [|x| x * x, f64::abs, |x| (x * x).floor()];
        assert_eq!(costs.map(|cost| around(cost).is_rough()), [false, true, true]);
        assert_eq!([0, 1].map(|slot| around(|x| x * x).is_idle(slot)), [false, true]);
        assert!(!around(|_| 0.0).has_responded() && !around(|_| 0.0).is_idle(1));
    }
}
