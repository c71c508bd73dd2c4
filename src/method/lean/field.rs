//! What the gaits share: the basis, the column in hand, and what the open trial is for.

use super::basis::{Basis, Riders};
use super::projection::room_of;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::line::{LineSearch, Outcome, Second, Third};
use crate::method::rounds::Context;
use crate::method::rounds::walker::Walker;
use crate::snapshot::{stored, stored_enum};
use crate::tuning::space::Span;
use crate::tuning::sweep::{FASTEST_NARROWING, OVERWIDTH, SCALE_RANGE};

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
    /// A step that is made whatever it gains.
    Leap,
}

stored_enum!(Stage<T>, size 1 + <LineSearch<T>>::SIZE, {
    0 => First,
    1 => Second { step, rise },
    2 => Line(line),
    3 => Leap,
});

/// The state that the gaits take turns to use.
#[derive(Clone, Debug)]
pub struct Track<T, const N: usize> {
    pub stage: Stage<T>,
    /// Columns done in this round.
    pub turn: u16,
    /// The first this many columns belong to rows within reach, and these are those rows.
    framed: u16,
    near: [u16; N],
}

stored!(Track<T; N> {
    stage: Stage<T>,
    turn: u16,
    framed: u16,
    near: u16[N],
});

impl<T: Float, const N: usize> Track<T, N> {
    pub const EMPTY: Self = Self { stage: Stage::First, turn: 0, framed: 0, near: [0; N] };
}

/// All that a gait works on.
pub struct Field<'a, T, const N: usize> {
    pub basis: Basis<'a, T, N>,
    pub track: &'a mut Track<T, N>,
    pub walker: &'a mut Walker<T, N>,
    pub context: &'a Context<'a, T, N>,
}

impl<T: Float, const N: usize> Field<'_, T, N> {
    pub fn riders(&mut self) -> &mut Riders<T, N> {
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
        let (space, position) = (self.context.space, &self.walker.position);
        let (bounded, mut distances) =
            (if space.has_bounds() { space.dimension() } else { 0 }, [T::INFINITY; N]);
        for (row, distance) in distances.iter_mut().enumerate().take(bounded) {
            let (below, above) = room_of(space, position, row);
            *distance = below.at_most(above);
            if *distance > T::ZERO {
                *distance = *distance / vector::safe_length(&self.basis.factor.row(row));
            }
        }
        for _ in 0..bounded {
            let (mut nearest, mut least) = (None, reach);
            for (row, distance) in distances.iter_mut().enumerate() {
                if *distance < least {
                    (least, nearest) = (*distance, Some((row, distance)));
                }
            }
            let Some((row, distance)) = nearest else { break };
            *distance = T::INFINITY;
            let (column, normal) = (usize::from(self.track.framed), self.basis.factor.row(row));
            let rest = vector::largest_of(normal.get(column..).unwrap_or_default());
            let least = T::EPSILON * vector::largest(&normal);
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
        for own in column..usize::from(self.track.framed).min(N) {
            let row = self.track.near[own].into();
            let (normal, (below, above)) = (
                self.basis.factor.row(row),
                room_of(self.context.space, &self.walker.position, row),
            );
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
        self.walker.aim_probe(length)
    }

    pub fn begin_line(&mut self, line: LineSearch<T>) {
        self.walker.aim.step = line.step();
        self.track.stage = Stage::Line(line);
    }

    /// Takes a trial on the line, and either aims at its next point or moves to its outcome.
    #[inline(never)]
    pub fn follow_line(&mut self, seen: Option<T>, plan: (Second<T>, Third)) -> Option<Outcome<T>> {
        let mut line = match self.track.stage {
            Stage::Line(line) => line,
            _ => LineSearch::EMPTY,
        };
        let noise = self.context.noise;
        let outcome = self.walker.tell_line(&mut line, seen, plan, noise);
        self.track.stage = Stage::Line(line);
        let outcome = outcome?;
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
            let row = self.basis.factor.row(coordinate);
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

    pub fn keep_in_range(&mut self) {
        let columns = self.basis.factor.columns.iter();
        let square = columns.fold(T::ZERO, |most, column| dot(column, column).at_least(most));
        if !square.is_positive_normal() {
            self.basis.factor.set_identity(self.basis.dimension);
            *self.riders() = Riders::EMPTY;
        } else if square.at_least(T::ONE / square) > T::of(SCALE_RANGE * SCALE_RANGE) {
            self.rescale(T::ONE / square.sqrt());
        }
    }
}
