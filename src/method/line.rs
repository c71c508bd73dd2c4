//! The line search: a state machine over at most three evaluations. It knows only lengths and rises.

use crate::math::*;
use crate::snapshot::Empty;
use crate::space::{Axis, TRIP};

/// A vertex is followed up to this many times as far as the trials.
const EXTRAPOLATION: f32 = 3.3;
/// A line that has gained tries its vertex only if that promises this share more.
const WORTHWHILE: f32 = 0.12;

/// The evaluation that a line waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// To one side, with the slope unknown.
    Probe,
    /// To the other, which gives a parabola.
    Mirror,
    /// Down a known slope, which gives a parabola.
    Descent,
    /// The parabola's vertex, from which a descent that has not gained backs off once more.
    Backtrack,
    Vertex,
    Done,
}

stored_enum!(Stage: Probe, Mirror, Descent, Backtrack, Vertex, Done);

stored! {
    /// A rise is the value above that at a length of 0. A failure's is infinite.
    #[derive(Copy)]
    pub struct Line<T> {
        fields {
            stage: Stage,
            /// Where to evaluate next, and after that if this is the first probe.
            length: T,
            mirror: T,
            /// The parabola so far.
            slope: T,
            bend: T,
            first_length: T,
            first_rise: T,
            best_length: T,
            best_rise: T,
        }
    }
}

impl<T: Float> Line<T> {
    getters! { stage: Stage, length: T, slope: T, bend: T }

    /// Two probes, and then their parabola's vertex.
    pub fn across(length: T, mirror: T) -> Self {
        Self { length, mirror, ..Self::EMPTY }
    }

    /// Down a known `slope`, from a length of 1.
    pub fn down(slope: T) -> Self {
        Self { stage: Stage::Descent, length: T::ONE, slope, ..Self::EMPTY }
    }

    /// The length and the rise of the first trial.
    pub fn first(&self) -> (T, T) {
        (self.first_length, self.first_rise)
    }

    /// The length and the rise of the lowest point, which may be the origin.
    pub fn best(&self) -> (T, T) {
        (self.best_length, self.best_rise)
    }

    /// What the next evaluation would gain, if the line were straight.
    pub fn promise(&self) -> T {
        -self.slope * self.length
    }

    #[inline(never)]
    pub fn tell(&mut self, rise: T) {
        let length = self.length;
        if rise < self.best_rise {
            (self.best_length, self.best_rise) = (length, rise);
        }
        self.stage = match self.stage {
            Stage::Probe => {
                (self.first_length, self.first_rise, self.length) = (length, rise, self.mirror);
                Stage::Mirror
            }
            Stage::Mirror => {
                let (near, far) = (self.first_rise / self.first_length, rise / length);
                self.slope = near - (far - near) / (length - self.first_length) * self.first_length;
                self.aim_at_vertex(rise);
                Stage::Vertex
            }
            stage @ (Stage::Descent | Stage::Backtrack) => {
                self.aim_at_vertex(rise);
                self.length =
                    self.length.at_least(length.times(if rise.is_finite() { 0.1 } else { 0.4 }));
                let hope = (self.slope + (self.bend * self.length).half()) * self.length;
                let is_worthwhile =
                    length == self.best_length && hope <= self.best_rise.times(1.0 + WORTHWHILE);
                match stage {
                    _ if self.best_rise < T::ZERO && !is_worthwhile => Stage::Done,
                    Stage::Descent => Stage::Backtrack,
                    _ => Stage::Vertex,
                }
            }
            Stage::Vertex | Stage::Done => Stage::Done,
        };
    }

    fn aim_at_vertex(&mut self, rise: T) {
        let most = self.length.abs().times(EXTRAPOLATION);
        self.bend = ((rise / self.length - self.slope) / self.length).times(2.0);
        self.length = (-self.slope / self.bend.at_least(T::TINY)).within(-most, most);
    }
}

/// Two probes of about this `length` from `at`, where the bounds and the grid let them be. They are to
/// both sides if there is room, and the roomier comes first.
#[inline(never)]
pub fn probes<T: Float>(axis: &Axis<T>, at: T, length: T) -> (T, T) {
    let size = length.abs().at_least(axis.grain(at));
    let length = if length < T::ZERO { -size } else { size };
    let (mut ahead, mut back) = (reach(axis, at, length), reach(axis, at, -length));
    if ahead.abs() < back.abs().times(0.9) {
        (ahead, back) = (back, ahead);
    }
    if back.abs() < ahead.abs().times(0.25) {
        back = reach(axis, at, ahead + ahead);
        if back.abs() < ahead.abs().times(1.25) {
            back = reach(axis, at, ahead.half());
        }
    }
    (ahead, back)
}

/// The steps that a move of `wish` steps from `at` really makes.
#[inline(never)]
pub fn reach<T: Float>(axis: &Axis<T>, at: T, wish: T) -> T {
    axis.offset(at, axis.shift(at, wish, T::of(TRIP)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Param;

    /// The lengths that it tries.
    fn search(mut line: Line<f64>, rise: impl Fn(f64) -> f64) -> Vec<f64> {
        let next = || {
            let length = (line.stage() != Stage::Done).then_some(line.length())?;
            line.tell(rise(length));
            Some(length)
        };
        core::iter::from_fn(next).collect()
    }

    #[test]
    fn two_probes_give_the_vertex_of_a_parabola_wherever_they_are() {
        for mirror in [-1.0, 2.0] {
            assert_eq!(search(Line::across(1.0, mirror), |x| x * x - 3.0 * x), [1.0, mirror, 1.5]);
        }
    }

    #[test]
    fn a_known_slope_needs_one_trial_if_that_is_near_the_vertex() {
        assert_eq!(search(Line::down(-2.0), |x| x * x - 2.0 * x), [1.0]);
        assert_eq!(search(Line::down(-1.0), |x| 2.0 * x * x - x), [1.0, 0.25]);
    }

    #[test]
    fn it_backs_away_from_failures_and_ends_after_three_trials() {
        let tried = search(Line::down(-1.0), |_| f64::INFINITY);
        assert!(tried.len() == 3 && tried.is_sorted_by(|a, b| a > b), "{tried:?}");
    }

    #[test]
    fn on_a_bound_both_probes_go_inward() {
        let axis = Axis::new(&Param::new(4.0).step(1.0).bounds(0.0, 4.0)).unwrap();
        assert_eq!([4.0, 2.0].map(|at| probes(&axis, at, 1.0)), [(-1.0, -2.0), (1.0, -1.0)]);
    }
}
