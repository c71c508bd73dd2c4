//! What the gaits share: the basis, the column in hand, and what the open trial is for.

use super::basis::{Basis, Riders};
use super::guard::{Attempt, Guard};
use super::projection::Room;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::Context;
use crate::method::line::{LineSearch, Outcome, Second, Third};
use crate::method::walker::Walker;
use crate::sampler::Tally;
use crate::snapshot::{stored, stored_enum};
use crate::tuning::projection::{APART, LEAST_ROOM};
use crate::tuning::space::Span;
use crate::tuning::stencil::{FASTEST_NARROWING, OVERWIDTH};
use crate::tuning::sweep::SCALE_RANGE;

/// What the open trial is for.
#[derive(Clone, Copy, Debug)]
#[repr(u32)] // So that the first variant is all zeros, and is copied by words.
pub enum Stage<T> {
    /// The first probe along a column.
    First,
    /// The second, after one at `step`; its `rise` is infinite if it failed.
    Second {
        step: T,
        rise: T,
    },
    Line(LineSearch<T>),
    /// A step within the limits.
    Guarded(Attempt<T>),
    /// The centre again, after the probes.
    Closing,
    /// A step that is made whatever it gains.
    Leap,
    /// A fit's step, and what it should gain.
    Step {
        hoped: T,
    },
    /// A fit's probe, where the planes are least known.
    Probe {
        ends_round: bool,
    },
}

stored_enum!(Stage<T>, size 1 + <LineSearch<T>>::SIZE, {
    0 => First,
    1 => Second { step, rise },
    2 => Line(line),
    3 => Guarded(attempt),
    4 => Leap,
    5 => Step { hoped },
    6 => Probe { ends_round },
    7 => Closing,
});

/// The state that the gaits take turns to use.
#[derive(Clone, Debug)]
pub struct Track<T, const N: usize, const L: usize> {
    pub stage: Stage<T>,
    /// Columns done in this round.
    pub turn: u16,
    /// The first this many columns belong to rows within reach, and these are those rows.
    framed: u16,
    near: [u16; N],
    pub guards: [Guard<T>; L],
}

stored!(Track<T; N, L> {
    stage: Stage<T>,
    turn: u16,
    framed: u16,
    near: [u16; N],
    guards: [Guard<T>; L],
});

impl<T: Float, const N: usize, const L: usize> Track<T, N, L> {
    pub const EMPTY: Self =
        Self { stage: Stage::First, turn: 0, framed: 0, near: [0; N], guards: [Guard::EMPTY; L] };
}

/// All that a gait works on.
pub struct Field<'a, T, const N: usize, const L: usize> {
    pub basis: Basis<'a, T, N, L>,
    pub track: &'a mut Track<T, N, L>,
    pub walker: &'a mut Walker<T, N, L>,
    pub context: &'a Context<'a, T, N, L>,
}

impl<T: Float, const N: usize, const L: usize> Field<'_, T, N, L> {
    pub fn riders(&mut self) -> &mut Riders<T, N, L> {
        self.basis.riders
    }

    pub fn count(&self) -> T {
        T::count(self.basis.dimension)
    }

    pub fn is_on_column(&self) -> bool {
        usize::from(self.track.turn) < self.basis.dimension
    }

    /// The rows' own columns go last to first, since each is pushed inside by those after it.
    pub fn column(&self) -> usize {
        let Track { turn, framed, .. } = *self.track;
        usize::from(if turn < framed { framed - 1 - turn } else { turn }).min(N - 1)
    }

    pub fn is_sliding(&self) -> bool {
        self.track.turn >= self.track.framed
    }

    /// Goes on to the next column; false if there is none.
    pub fn next_column(&mut self) -> bool {
        self.track.turn = self.track.turn.saturating_add(1);
        self.is_on_column()
    }

    /// Begins a round: gives each row that is within `reach` a column of its own, nearest first.
    #[inline(never)]
    pub fn frame(&mut self, reach: T) {
        (self.track.turn, self.track.framed) = (0, 0);
        let room = Room {
            space: self.context.space,
            position: &self.walker.position,
            of_limits: self.slack(),
        };
        let (mut of_bounds, mut of_limits) = ([T::INFINITY; N], [T::INFINITY; L]);
        for row in room.rows() {
            let (below, above) = room.of(row);
            if let Some(distance) =
                of_bounds.get_mut(row).or(of_limits.get_mut(row.wrapping_sub(N)))
            {
                *distance = below.at_most(above);
                if *distance > T::ZERO {
                    *distance = *distance / vector::safe_length(&self.basis.row(row));
                }
            }
        }
        for _ in room.rows() {
            let (mut nearest, mut least) = (None, reach);
            for (row, distance) in of_bounds.iter_mut().chain(&mut of_limits).enumerate() {
                if *distance < least {
                    (least, nearest) = (*distance, Some((row, distance)));
                }
            }
            let Some((row, distance)) = nearest else { break };
            *distance = T::INFINITY;
            let (column, normal) = (usize::from(self.track.framed), self.basis.row(row));
            let rest = vector::largest_of(normal.get(column..).unwrap_or_default());
            // A limit that nearly repeats the rows before it would need a long push.
            let least = if row < N { T::EPSILON } else { T::of(APART) } * vector::largest(&normal);
            if let Some(slot) = self.track.near.get_mut(column).filter(|_| rest > least) {
                *slot = row as u16;
                self.track.framed += 1;
                self.basis.isolate(row, column);
            }
        }
    }

    /// The unit direction, along the columns, in which the present one is probed. A row's own
    /// column is probed inward, and pushed inside the later rows by theirs.
    #[inline(never)]
    pub fn weights(&self) -> [T; N] {
        let (column, mut weights) = (self.column(), [T::ZERO; N]);
        weights[column] = T::ONE;
        if self.is_sliding() {
            return weights;
        }
        let room = Room {
            space: self.context.space,
            position: &self.walker.position,
            of_limits: [T::ZERO; L],
        };
        for own in column..usize::from(self.track.framed).min(N) {
            let row = self.track.near[own].into();
            let (normal, (below, above)) = (self.basis.row(row), room.of(row));
            let rise = dot(&normal, &weights);
            if (rise > T::ZERO) == (above < below) {
                weights[own] = if own == column { -T::ONE } else { -rise / normal[own] };
                // Rounding must not leave the probe pointing out.
                weights[own] *= T::ONE + T::EPSILON.sqrt();
            }
        }
        vector::normalize(&mut weights);
        weights
    }

    /// Aims along the present column, after a random turn if it is `free_to_turn` and has no row.
    #[inline(never)]
    pub fn aim_along_column(&mut self, free_to_turn: bool, wanted: T, span: Span) -> T {
        if self.is_sliding() {
            let column = self.column();
            if free_to_turn {
                self.basis.turn_randomly(column, &mut self.walker.random);
            }
            // An assignment could overlap, and would link in 1.5 KB of `memmove`.
            self.walker.aim.direction.copy_from_slice(self.basis.factor.column(column));
        } else {
            self.walker.aim.direction = self.basis.factor.apply(&self.weights());
        }
        let length = self.walker.fit_probe(self.context, wanted, span);
        if L > 0 {
            self.cut_by_limits(&self.weights(), length);
        }
        self.walker.aim_probe(length)
    }

    /// Narrows the room to where the planes say that the limits are met. A limit may be crossed
    /// rather than learn nothing, so some of a probe's `length` is always left.
    pub fn cut_by_limits(&mut self, weights: &[T; N], length: T) {
        for (plane, slack) in self.basis.riders.planes.iter().zip(self.slack()) {
            let rate = dot(plane, weights);
            let most = (slack / rate.abs()).at_least(length.times(LEAST_ROOM));
            let [back, ahead] = &mut self.walker.aim.room;
            if rate > T::ZERO {
                *ahead = most.at_most(*ahead);
            } else if rate < T::ZERO {
                *back = (-most).at_least(*back);
            }
        }
    }

    pub fn begin_line(&mut self, line: LineSearch<T>) {
        self.walker.aim.step = line.step();
        self.track.stage = Stage::Line(line);
    }

    /// Takes a trial on the line, and either aims at its next point or moves to its outcome. A
    /// point beyond a limit counts as a failure.
    #[inline(never)]
    pub fn follow_line(
        &mut self,
        seen: Option<&Tally<T, L>>,
        plan: (Second<T>, Third),
    ) -> Option<Outcome<T>> {
        let mut line = match self.track.stage {
            Stage::Line(line) => line,
            _ => LineSearch::EMPTY,
        };
        let seen = seen.filter(|seen| seen.excess() == T::ZERO);
        if let Some(seen) = seen.filter(|seen| L > 0 && seen.value < line.lowest()) {
            self.hold_limits(seen);
        }
        let noise = self.context.noise;
        let outcome = self.walker.tell_line(&mut line, seen.map(|seen| seen.value), plan, noise);
        self.track.stage = Stage::Line(line);
        let outcome = outcome?;
        if outcome.step != T::ZERO {
            self.walker.aim.origin.limits = self.track.guards.map(|guard| guard.held);
        }
        self.walker.move_by(outcome.step, outcome.value, self.context);
        Some(outcome)
    }

    /// Shortens the columns where probes of this `width` move a parameter by more than `widest` steps,
    /// and returns the width to use. Under noise, those of a parameter that does nothing would grow
    /// for ever.
    #[inline(never)]
    pub fn narrow(&mut self, width: T, widest: T) -> T {
        let (mut worst, mut most) = ([T::ZERO; N], T::ZERO);
        for coordinate in 0..self.basis.dimension {
            let row = self.basis.row(coordinate);
            if dot(&row, &row) > most {
                (worst, most) = (row, dot(&row, &row));
            }
        }
        let Some(size) = vector::normalize(&mut worst) else { return width };
        let ratio = widest / (size * width);
        if ratio < T::ONE && self.walker.learning && self.walker.curvature().is_some() {
            self.basis.stretch(&worst, ratio.at_least(T::of(FASTEST_NARROWING)));
        }
        width.at_most(widest.times(OVERWIDTH) / size)
    }

    /// Lengthens every column by `scale`, and restates all that is measured in columns.
    #[inline(never)]
    pub fn rescale(&mut self, scale: T) {
        self.basis.scale(scale);
        self.walker.set_reach(self.walker.reach() / scale);
        if let Some(curvature) = self.walker.curvature() {
            self.walker.set_curvature(curvature * scale * scale);
            self.basis.restate_slopes(scale * scale);
        }
    }

    /// Returns the factor by which the columns were lengthened.
    pub fn keep_in_range(&mut self) -> T {
        let columns = self.basis.factor.columns.iter();
        let square = columns.fold(T::ZERO, |most, column| dot(column, column).at_least(most));
        if !square.is_positive_normal() {
            self.basis.factor.set_identity(self.basis.dimension);
            *self.riders() = Riders::EMPTY;
        } else if square.at_least(T::ONE / square) > T::of(SCALE_RANGE * SCALE_RANGE) {
            let scale = T::ONE / square.sqrt();
            self.rescale(scale);
            return scale;
        }
        T::ONE
    }
}
