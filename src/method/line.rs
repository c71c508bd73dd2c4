//! The line search: a state machine over at most three evaluations. It knows only lengths and rises.

use crate::prelude::*;

/// A vertex is followed up to this many times as far as a probe, and as a trial down a known slope.
const REACH: f32 = 10.0;
pub const EXTRAPOLATION: f32 = 3.0;
/// A descent goes on for a gain of this share more, and backs off to no less than this share.
const WORTHWHILE: f32 = 0.09;
/// A change of fewer deviations than this may be luck.
pub const LUCK: f32 = 2.0;
/// While tracking, probes are at least this many steps long.
pub const LEAST_TRACKING: f32 = 0.001;

/// The evaluation that a line waits for. It goes `Probe`, `Mirror`, `Vertex`; or, down a known
/// slope, `Descent`, `Backtrack`, `Vertex`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Probe,
    Mirror,
    Descent,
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
            /// The length and the rise of the first probe, and of the lowest point.
            first: [T; 2],
            best: [T; 2],
        }
    }
}

impl<T: Float> Line<T> {
    getters! { stage: Stage, length: T, slope: T, bend: T, first: [T; 2], best: [T; 2] }

    /// Two probes, and then their parabola's vertex.
    pub fn begin_across(&mut self, length: T, mirror: T) {
        (self.stage, self.length, self.mirror) = (Stage::Probe, length, mirror);
        (self.slope, self.best) = (T::ZERO, [T::ZERO; 2]);
    }

    /// Down a known `slope`, from a length of 1.
    pub fn begin_down(&mut self, slope: T) {
        self.begin_across(T::ONE, T::ONE);
        (self.stage, self.slope) = (Stage::Descent, slope);
    }

    pub fn end(&mut self) {
        self.stage = Stage::Done;
    }

    /// What the next evaluation would gain, if the line were straight.
    pub fn promise(&self) -> T {
        -self.slope * self.length
    }

    /// Takes an evaluation of a line [across](Self::begin_across).
    pub fn tell(&mut self, rise: T) {
        let (length, [near, near_rise]) = (self.note(rise), self.first);
        if self.stage == Stage::Probe {
            (self.first, self.length, self.stage) = ([length, rise], self.mirror, Stage::Mirror);
        } else if core::mem::replace(&mut self.stage, Stage::Done) == Stage::Mirror {
            let secant = near_rise / near;
            self.slope = secant - (rise / length - secant) / (length - near) * near;
            self.aim_at_vertex(rise, near.abs().times(REACH), Stage::Vertex);
        }
    }

    /// Takes an evaluation of a line [down](Self::begin_down). False if it needs no more.
    pub fn descend(&mut self, rise: T) -> bool {
        let (length, stage, [best, best_rise]) = (self.note(rise), self.stage, self.best);
        let next = if stage == Stage::Descent { Stage::Backtrack } else { Stage::Vertex };
        self.aim_at_vertex(rise, length.times(EXTRAPOLATION), next);
        let least = length.times(if rise.is_finite() { WORTHWHILE } else { 0.5 });
        self.length = self.length.at_least(least);
        let hope = (self.slope + (self.bend * self.length).half()) * self.length;
        let is_worthwhile = length == best && hope <= best_rise.times(1.0 + WORTHWHILE);
        stage != Stage::Vertex && (is_worthwhile || best_rise == T::ZERO)
    }

    fn note(&mut self, rise: T) -> T {
        self.best = if rise < self.best[1] { [self.length, rise] } else { self.best };
        self.length
    }

    fn aim_at_vertex(&mut self, rise: T, most: T, stage: Stage) {
        self.bend = ((rise / self.length - self.slope) / self.length).times(2.0);
        self.length = (-self.slope / self.bend.at_least(T::TINY)).within(-most, most);
        self.stage = stage;
    }
}

/// The ticket of a trial on a line, or of the centre while that has no value.
pub fn centre_or_line<T: Float>(has_value: bool, has_moved: bool) -> Ticket<T> {
    let centre = if has_moved { Purpose::Step } else { Purpose::Repeat };
    Ticket::new(Asker::Method, if has_value { Purpose::Line } else { centre })
}

/// Two probes of about this `length` from `at`, where the bounds and the grid let them be: to both
/// sides if there is room, the roomier first, and else both to one.
pub fn probes<T: Float>(axis: &Axis<T>, at: T, length: T) -> (T, T) {
    let size = length.abs().at_least(axis.grain(at));
    let length = if length < T::ZERO { -size } else { size };
    let (ahead, back) = (reach(axis, at, length), reach(axis, at, -length));
    let is_short = ahead.abs() < back.abs().times(0.9);
    let (ahead, back) = if is_short { (back, ahead) } else { (ahead, back) };
    if back.abs() >= ahead.abs().times(0.25) {
        return (ahead, back);
    }
    let far = reach(axis, at, ahead + ahead);
    (ahead, if far / ahead < T::of(1.25) { reach(axis, at, ahead.half()) } else { far })
}

/// The steps that a move of `wish` steps from `at` really makes.
#[inline(never)]
pub fn reach<T: Float>(axis: &Axis<T>, at: T, wish: T) -> T {
    axis.offset(at, axis.shift(at, wish, T::of(TRIP)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_probes_give_the_vertex_of_a_parabola_wherever_they_are() {
        let mut line = Line::EMPTY;
        for mirror in [-1.0, 2.0] {
            line.begin_across(1.0, mirror);
            (0..2).for_each(|_| line.tell(line.length() * (line.length() - 3.0)));
            assert_eq!((line.length(), line.bend()), (1.5, 2.0));
        }
    }

    #[test]
    fn a_descent_ends_at_its_vertex_or_after_three_failures() {
        let mut line = Line::EMPTY;
        line.begin_down(-1.0);
        assert!(line.descend(1.0) && line.length() == 0.25 && !line.descend(-0.125));
        line.begin_down(-1.0);
        let tried = [(); 3].map(|()| (line.length(), line.descend(f64::INFINITY)));
        assert_eq!(tried, [(1.0, true), (0.5, true), (0.25, false)]);
    }
}
