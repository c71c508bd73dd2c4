//! The columns of the factor A, and all that is measured along them. Whatever changes the columns
//! restates the rest.

use crate::math::factor::{Factor, mirror_onto};
use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::vector::{self, shear};
use crate::snapshot::stored;

/// Lengths and slopes along the columns.
#[derive(Clone, Debug)]
pub struct Riders<T, const N: usize> {
    /// The cost's slopes. They are kept divided by c₀, as lengths, so that no product of two costs
    /// can overflow.
    pub slopes: [T; N],
    /// Those before the last move.
    pub old_slopes: [T; N],
    /// The last round's move.
    pub moved: [T; N],
    /// The moves of several rounds.
    pub path: [T; N],
    /// The step to project, and then the step taken. While both sides are probed, the bends.
    pub wish: [T; N],
}

stored!(Riders<T; N> { slopes: T[N], old_slopes: T[N], moved: T[N], path: T[N], wish: T[N] });

impl<T: Float, const N: usize> Riders<T, N> {
    pub const EMPTY: Self = Self {
        slopes: [T::ZERO; N],
        old_slopes: [T::ZERO; N],
        moved: [T::ZERO; N],
        path: [T::ZERO; N],
        wish: [T::ZERO; N],
    };

    fn each_slope(&mut self, mut change: impl FnMut(&mut [T; N])) {
        change(&mut self.slopes);
        change(&mut self.old_slopes);
    }

    pub fn forget_moves(&mut self) {
        (self.moved, self.path) = ([T::ZERO; N], [T::ZERO; N]);
    }
}

pub struct Basis<'a, T, const N: usize> {
    pub factor: &'a mut Factor<T, N>,
    pub riders: &'a mut Riders<T, N>,
    pub dimension: usize,
}

impl<T: Float, const N: usize> Basis<'_, T, N> {
    /// A ← A(I + `along`·`change`ᵀ). Moves are left as they are.
    #[inline(never)]
    pub fn transform(&mut self, along: &[T; N], change: &[T; N]) {
        self.factor.add_outer(&self.factor.apply(along), change, self.dimension);
        self.riders.each_slope(|slopes| shear(slopes, along, change));
    }

    /// Lengthens the columns by `scale` along a `unit` vector. A scale of −1 is a reflection, which
    /// leaves AAᵀ as it is.
    #[inline(never)]
    pub fn stretch(&mut self, unit: &[T; N], scale: T) {
        let mut change = *unit;
        vector::scale(&mut change, scale - T::ONE);
        self.transform(unit, &change);
        vector::scale(&mut change, -T::ONE / scale);
        shear(&mut self.riders.moved, unit, &change);
        shear(&mut self.riders.path, unit, &change);
        shear(&mut self.riders.wish, unit, &change);
    }

    /// Reflects the columns from `first` on, so that the first of them lies along `weights`.
    fn turn_onto(&mut self, mut weights: [T; N], first: usize) {
        weights.iter_mut().take(first).for_each(|weight| *weight = T::ZERO);
        if let Some(unit) = mirror_onto(weights, first) {
            self.stretch(&unit, -T::ONE);
        }
    }

    /// Makes column `first` a random direction among those from it on. Over a round this makes A
    /// into AQ for a random orthogonal Q, with no second matrix and no O(N³) call.
    pub fn turn_randomly(&mut self, first: usize, random: &mut Random) {
        let mut weights = [T::ZERO; N];
        for weight in weights.get_mut(first..self.dimension).unwrap_or_default() {
            *weight = random.bell();
        }
        if first + 1 == self.dimension {
            // One column can only change its sign.
            self.scale_column(first, -T::ONE);
        }
        self.turn_onto(weights, first);
    }

    /// Gives a coordinate a column of its own: the columns after that one then leave it as it is.
    #[inline(never)]
    pub fn isolate(&mut self, row: usize, column: usize) {
        self.turn_onto(self.factor.row(row), column);
        for j in column + 1..N {
            self.factor.columns[j][row.min(N - 1)] = T::ZERO;
        }
    }

    #[inline(never)]
    pub fn scale_column(&mut self, column: usize, scale: T) {
        let column = column.min(N - 1);
        self.factor.scale_column(column, scale);
        self.riders.each_slope(|slopes| slopes[column] *= scale);
        self.riders.moved[column] = self.riders.moved[column] / scale;
        self.riders.path[column] = self.riders.path[column] / scale;
    }

    pub fn scale(&mut self, scale: T) {
        self.factor.scale(scale);
        self.riders.each_slope(|slopes| vector::scale(slopes, scale));
        vector::scale(&mut self.riders.moved, T::ONE / scale);
        vector::scale(&mut self.riders.path, T::ONE / scale);
    }

    /// The cost's slopes are divided by c₀, which has been multiplied by `factor`.
    #[inline(never)]
    pub fn restate_slopes(&mut self, factor: T) {
        vector::scale(&mut self.riders.slopes, T::ONE / factor);
        vector::scale(&mut self.riders.old_slopes, T::ONE / factor);
    }
}
