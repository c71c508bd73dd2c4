//! What the gaits share: the factor, the lengths measured in its columns, and the line in progress.

use crate::math::factor::Factor;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::line::{LineSearch, Outcome, Second, Third};
use crate::method::walker::Cursor;
use crate::snapshot::{is_free_index, stored};
use crate::space::Space;
use crate::tuning::sweep::SCALE_RANGE;

/// The state that the gaits take turns to use.
#[derive(Clone, Debug)]
pub struct Track<T, const N: usize> {
    pub line: LineSearch<T>,
    /// The column being searched; one past the last for the line that ends the round.
    pub column: u16,
    /// Lengths along the columns, in this round and the last: moves in a sweep, slopes in a sprint.
    /// A survey keeps the rises ahead and behind here.
    pub current: [T; N],
    pub previous: [T; N],
}

/// All that a gait works on.
pub struct Field<'a, T, const N: usize> {
    pub factor: &'a mut Factor<T, N>,
    pub track: &'a mut Track<T, N>,
    pub cursor: &'a mut Cursor<T, N>,
    pub space: &'a Space<T, N>,
}

stored!(Track<T, N> {
    line: LineSearch<T>,
    column: u16 => is_free_index,
    current: [T; N],
    previous: [T; N],
});

impl<T: Float, const N: usize> Track<T, N> {
    pub const EMPTY: Self =
        Self { line: LineSearch::EMPTY, column: 0, current: [T::ZERO; N], previous: [T::ZERO; N] };
}

impl<T: Float, const N: usize> Field<'_, T, N> {
    pub fn column(&self) -> usize {
        self.track.column.into()
    }

    pub fn is_on_column(&self) -> bool {
        self.column() < self.space.dimension()
    }

    #[inline(never)]
    pub fn aim_along_column(&mut self) {
        let column = self.factor.column(self.column());
        // An assignment could overlap, and would link in 1.5 KB of `memmove`.
        self.cursor.aim.direction.copy_from_slice(column);
    }

    /// Turns the columns not yet searched, so that the next is a random direction among them. Over a
    /// round this makes A into AQ for a random orthogonal Q, with no second matrix and no O(N³) call.
    pub fn turn_columns(&mut self) {
        let (first, dimension) = (self.column().min(N - 1), self.space.dimension());
        let mut normal = [T::ZERO; N];
        for entry in &mut normal[first..dimension.max(first)] {
            *entry = self.cursor.random.bell();
        }
        // I − 2vvᵀ/vᵀv is orthogonal for any v, so a rough root only bends the distribution.
        let length = dot(&normal, &normal).rough_sqrt();
        normal[first] += length.with_sign_of(normal[first]);
        let weight = T::of(-2.0) / dot(&normal, &normal);
        let along = dot(&self.track.previous, &normal);
        add_scaled(&mut self.track.previous, weight * along, &normal);
        let mut image = self.factor.apply(&normal);
        vector::scale(&mut image, weight);
        self.factor.add_outer(&image, &normal, dimension);
    }

    pub fn begin_line(&mut self, line: LineSearch<T>) {
        self.cursor.aim.step = line.step();
        self.track.line = line;
    }

    /// Takes a value on the line, and either aims at its next point or moves to its outcome.
    pub fn follow_line(
        &mut self,
        value: Option<T>,
        second: Second<T>,
        third: Third,
    ) -> Option<Outcome<T>> {
        let outcome = self.cursor.tell_line(&mut self.track.line, value, second, third);
        if let Some(outcome) = &outcome {
            self.cursor.move_to(outcome);
        }
        outcome
    }

    pub fn forget_lengths(&mut self) {
        self.track.current = [T::ZERO; N];
        self.track.previous = [T::ZERO; N];
    }

    /// Lengthens every column by `scale`, and restates all that is measured in columns.
    pub fn rescale(&mut self, scale: T) {
        self.factor.scale(scale);
        vector::scale(&mut self.track.current, T::ONE / scale);
        vector::scale(&mut self.track.previous, T::ONE / scale);
        self.cursor.set_reach(self.cursor.reach() / scale);
        if let Some(curvature) = self.cursor.curvature() {
            self.cursor.set_curvature(curvature * scale * scale);
        }
    }

    pub fn keep_in_range(&mut self) {
        let size = self.factor.largest_entry();
        if size < T::TINY {
            self.factor.set_identity(self.space.dimension());
        } else if size > T::of(SCALE_RANGE) || size < T::of(1.0 / SCALE_RANGE) {
            self.rescale(T::ONE / size);
        }
    }
}
