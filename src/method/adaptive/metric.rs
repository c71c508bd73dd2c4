//! The metric A, whose columns reach the edge of the trust region.

use super::*;

/// The metric keeps the Hessian nearly diagonal, so this many of Jacobi's sweeps do. They leave a
/// correlation below the second figure alone.
const SWEEPS: usize = 2;
const CORRELATION: f32 = 0.003;
/// A trust region that is opened again is at most this many times as long as it is wide.
const LONGEST_ASPECT: f32 = 1000.0;
/// A curvature counts only beside this share of the slope.
const BLUR: f32 = 0.1;
/// The logarithm of a column changes by at most this, but for the part of its curvature's that is
/// further from the mean than the second figure.
const MOST_STRETCH: f32 = 0.47;
const SPREAD: f32 = 4.0;
/// A tight border narrows the metric by this factor, as in Arnold and Hansen's CMA-ES.
const SQUEEZE: f32 = 0.8;

stored! {
    pub struct Metric<T, const N> {
        fields {
            /// The cost's curvature along each column; 0 until it is measured.
            bends: [T; N],
            columns: [[T; N]; N],
            /// The rows of A⁻¹.
            inverse: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> Metric<T, N> {
    getters! { columns: &Matrix<T, N>, bends: &[T; N] }

    pub fn reset(&mut self, radii: &[T; N], dimension: usize) {
        set_identity(&mut self.columns, dimension);
        set_identity(&mut self.inverse, dimension);
        clear(&mut self.bends);
        (0..dimension.min(N)).for_each(|column| self.stretch(column, radii[column]));
    }

    pub fn set_bend(&mut self, column: usize, bend: T) {
        self.bends[column.min(N - 1)] = bend;
    }

    /// The median of the known curvatures, which no cliff or idle parameter sets.
    pub fn usual_bend(&self) -> T {
        let mut usual = T::ZERO;
        for &own in &self.bends {
            let (mut known, mut below) = (0, 0);
            for &bend in self.bends.iter().filter(|bend| **bend > T::ZERO && bend.is_finite()) {
                (known, below) = (known + 1, below + u32::from(bend < own));
            }
            usual = if 2 * below < known { own.at_least(usual) } else { usual };
        }
        usual
    }

    /// From the metric's coordinates to steps.
    pub fn apply(&self, offset: &[T; N]) -> [T; N] {
        mix(&self.columns, offset)
    }

    /// How far one parameter moves along each column.
    pub fn row(&self, slot: usize) -> [T; N] {
        let mut row = filled(T::ZERO);
        row.iter_mut().zip(&self.columns).for_each(|(to, column)| *to = column[slot.min(N - 1)]);
        row
    }

    /// From steps to the metric's coordinates.
    pub fn whiten(&self, steps: &[T; N]) -> [T; N] {
        times(&self.inverse, steps)
    }

    /// The length of the longest column, in steps.
    pub fn extent(&self) -> T {
        self.columns.iter().fold(T::TINY, |most, column| most.at_least(dot(column, column))).sqrt()
    }

    pub fn stretch(&mut self, column: usize, factor: T) {
        let column = column.min(N - 1);
        scale(&mut self.columns[column], factor);
        scale(&mut self.inverse[column], factor.inverse());
        self.bends[column] *= factor * factor;
    }

    /// Stretches it toward the inverse of a `plan`'s Hessian, which is in this `unit`. A column of
    /// `far` steps is `charged` a share of the mean curvature, so that a parameter without effect
    /// stays near. Returns that mean as it then is.
    pub fn follow<const L: usize>(
        &mut self,
        plan: &Plan<T, N, L>,
        unit: T,
        (far, charged): (T, f32),
        rate: f32,
        Context { space, is_frozen, .. }: &Context<T, N, L>,
    ) -> T {
        let (Plan { bends, slope, border, .. }, count) = (plan, space.count());
        let size = bends.iter().fold(T::ZERO, |sum, bend| sum + bend.abs()) / count;
        let (mut logs, mut mean, mut bend) = (filled::<T, N>(T::ZERO), T::ZERO, T::ZERO);
        let price = size.times(charged) + *slope;
        for (i, column) in self.columns.iter().enumerate().take(space.dimension()) {
            let charge = price * ((length(column) / far).squared() + T::EPSILON);
            logs[i] = (bends[i].abs() + slope.times(BLUR) + charge).at_least(T::TINY).ln();
            mean += logs[i] / count;
        }
        for (matrix, by) in [(&mut self.columns, SQUEEZE), (&mut self.inverse, 1.0 / SQUEEZE)] {
            if !is_frozen && length(border) > T::ZERO {
                let image = mix(matrix, border);
                add_outer(matrix, T::of(by - 1.0) / dot(border, border), &image, border);
            }
        }
        for i in (0..N).take(space.dimension()) {
            let gap = if *is_frozen { T::ZERO } else { mean - logs[i] };
            let (usual, most) = (gap.within(T::of(-SPREAD), T::of(SPREAD)), T::of(MOST_STRETCH));
            let change = usual.times(0.5 * rate).within(-most, most);
            let stretch = (change + (gap - usual).times(0.5 * super::METRIC_RATE)).exp();
            self.bends[i] = bends[i].abs().at_least(size * T::EPSILON) * unit;
            self.stretch(i, stretch);
            bend += bends[i] * stretch * stretch / count;
        }
        bend
    }

    /// Doubles the columns, which changes no bit of the metric, until the longest is about this
    /// many `steps`. False if it was that long.
    pub fn widen(&mut self, steps: T, dimension: usize) -> bool {
        let longest = self.extent();
        for column in 0..if longest + longest < steps { dimension.min(N) } else { 0 } {
            let (own, mut factor) = (length(&self.columns[column % N]).at_least(T::TINY), T::ONE);
            let least = (own / longest).at_least(T::of(1.0 / LONGEST_ASPECT)) * steps;
            while (own * factor).times(2.0) < least {
                factor += factor;
            }
            self.stretch(column, factor);
        }
        longest + longest < steps
    }

    /// Turns the columns and the `axes` to the eigenvectors of `hessian`, which becomes diagonal.
    pub fn diagonalize(&mut self, hessian: &mut Matrix<T, N>, axes: &mut Matrix<T, N>) {
        for (p, q) in (0..SWEEPS * N * N).map(|pair| (pair % N, pair / N % N)) {
            let (off, own, other) = (hessian[p][q], hessian[p][p], hessian[q][q]);
            if p >= q || !(off * off > (own * other).abs().times(CORRELATION * CORRELATION)) {
                continue;
            }
            let ratio = (other - own) / (off + off);
            let root = (T::ONE + ratio * ratio).sqrt();
            let tangent = (if ratio < T::ZERO { ratio - root } else { ratio + root }).inverse();
            let cosine = (T::ONE + tangent * tangent).sqrt().inverse();
            for matrix in [&mut *hessian, &mut self.columns, &mut self.inverse, &mut *axes] {
                let Ok([first, second]) = matrix.get_disjoint_mut([p, q]) else { continue };
                rotate(first, second, cosine, tangent * cosine);
            }
            (hessian[p][p], hessian[q][q]) = (own - tangent * off, other + tangent * off);
            (hessian[p][q], hessian[q][p]) = (T::ZERO, T::ZERO);
            (0..N).for_each(|k| (hessian[k][p], hessian[k][q]) = (hessian[p][k], hessian[q][k]));
        }
    }

    /// F, where FFᵀ estimates the inverse Hessian. A metric that `is_frozen` keeps its own shape.
    pub fn factor(&self, is_frozen: bool) -> Option<Matrix<T, N>> {
        let (usual, mut factor) = (self.usual_bend(), self.columns);
        for (column, &bend) in factor.iter_mut().zip(&self.bends) {
            let is_known = bend > T::ZERO && bend.is_finite() && !is_frozen;
            scale(column, (if is_known { bend } else { usual }).sqrt().inverse());
        }
        (usual > T::ZERO).then_some(factor)
    }

    /// Returns about how many times as long it is as wide.
    pub fn set_factor(&mut self, factor: &Matrix<T, N>, dimension: usize) -> T {
        let (mut columns, size) = with_unit_peak(factor);
        triangularize(&mut columns, dimension);
        (self.columns, self.inverse) = (columns, invert(&columns, dimension));
        self.bends = from_fn(|i| if i < dimension { size.inverse().squared() } else { T::ZERO });
        length(&self.inverse.map(|row| length(&row))).at_most(T::of(LONGEST_ASPECT))
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn rotate<T: Float, const N: usize>(a: &mut [T; N], b: &mut [T; N], cosine: T, sine: T) {
    for (a, b) in a.iter_mut().zip(b) {
        (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_finds_the_eigenvalues_and_keeps_the_inverse() {
        let (mut metric, mut turn) = (Metric::<f64, 2>::EMPTY, [[0.0; 2]; 2]);
        let mut hessian = [[2.0, 1.0], [1.0, 2.0]];
        metric.reset(&[3.0, 0.5], 2);
        metric.diagonalize(&mut hessian, &mut turn);
        assert_eq!(hessian, [[1.0, 0.0], [0.0, 3.0]]);
        let [x, y] = metric.whiten(&metric.apply(&[1.0, 2.0]));
        assert!((x - 1.0).abs() + (y - 2.0).abs() < 1e-12);
    }
}
