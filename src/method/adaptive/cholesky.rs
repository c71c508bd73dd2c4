//! The Cholesky factor L of the points' covariance, and substitution with four vectors at a time.
//!
//! Each row of L is packed, and ends with the inverse of its diagonal entry.

use super::storage::{Lanes, Panel, Triangle};
use crate::math::*;
use crate::snapshot::Empty;

#[derive(Clone, Debug)]
#[repr(C)]
pub struct Cholesky<T, const N: usize, const K: usize> {
    /// The vectors that are worked on: one entry of each, for each point.
    panel: Panel<T, N, K>,
    rows: Triangle<T, N, K>,
}

impl<T: Float, const N: usize, const K: usize> Empty for Cholesky<T, N, K> {
    const EMPTY: Self = Self { panel: Panel::EMPTY, rows: Triangle::EMPTY };
}

/// `sums` − Σ weightᵢ·lanesᵢ. Most of a `tell` is spent here.
#[inline(always)]
pub fn subtract_products<T: Float>(
    mut sums: Lanes<T>,
    weights: &[T],
    lanes: &[Lanes<T>],
) -> Lanes<T> {
    for (&weight, lanes) in weights.iter().zip(lanes) {
        sums = subtract(sums, weight, lanes);
    }
    sums
}

#[inline(always)]
fn subtract<T: Float>([a, b, c, d]: Lanes<T>, weight: T, lanes: &Lanes<T>) -> Lanes<T> {
    [a - weight * lanes[0], b - weight * lanes[1], c - weight * lanes[2], d - weight * lanes[3]]
}

#[inline(always)]
fn scaled<T: Float>([a, b, c, d]: Lanes<T>, factor: T) -> Lanes<T> {
    [a * factor, b * factor, c * factor, d * factor]
}

fn start_of(row: usize) -> usize {
    row * (row + 1) / 2
}

impl<T: Float, const N: usize, const K: usize> Cholesky<T, N, K> {
    pub fn prepare(&mut self) {
        self.panel.prepare();
        self.rows.prepare();
    }

    #[inline(never)]
    pub fn panel(&mut self, len: usize) -> &mut [Lanes<T>] {
        self.panel.items().get_mut(..len).unwrap_or_default()
    }

    /// The panel's entries `from..to` become those of L⁻¹ times it, if those before `from` are 0.
    #[inline(never)]
    pub fn forward(&mut self, from: usize, to: usize) -> Option<()> {
        let (mut rows, panel) = (
            self.rows.items().get(start_of(from) + from..)?,
            self.panel.items().get_mut(from..to)?,
        );
        for i in 0..panel.len() {
            let (&inverse, row) = rows.get(..=i)?.split_last()?;
            panel[i] = scaled(subtract_products(panel[i], row, panel), inverse);
            rows = rows.get(i + 1 + from..).unwrap_or_default();
        }
        Some(())
    }

    /// The panel's first `len` entries become L⁻ᵀ times themselves.
    #[inline(never)]
    pub fn backward(&mut self, len: usize) -> Option<()> {
        let (rows, panel) = (self.rows.items(), self.panel.items().get_mut(..len)?);
        for i in (0..len).rev() {
            let (own, later) = panel.get_mut(i..)?.split_first_mut()?;
            let (mut sums, mut at, mut stride) = (*own, start_of(i) + i, i);
            let inverse = *rows.get(at)?;
            for lanes in &*later {
                stride += 1;
                at += stride;
                sums = subtract(sums, *rows.get(at)?, lanes);
            }
            *own = scaled(sums, inverse);
        }
        Some(())
    }

    /// Appends the rows `from..to`, at most four, whose covariances the panel holds. No squared pivot
    /// falls below its `least`.
    #[inline(never)]
    pub fn extend(&mut self, from: usize, to: usize, least: &Lanes<T>) -> Option<()> {
        self.forward(0, from);
        let (rows, panel) = (self.rows.items(), self.panel.items());
        for (lane, i) in (0..4).zip(from..to) {
            let (inverse, row) = rows.get_mut(start_of(i)..)?.get_mut(..=i)?.split_last_mut()?;
            row.iter_mut().zip(&*panel).for_each(|(entry, lanes)| *entry = lanes[lane]);
            let rest = subtract_products(*panel.get(i)?, row, panel);
            *inverse = rest[lane].at_least(least[lane]).sqrt().inverse();
            panel[i] = scaled(rest, *inverse);
        }
        Some(())
    }

    /// The sum of squares of each vector's entries `from..to`.
    #[inline(never)]
    pub fn squares(&mut self, from: usize, to: usize) -> Lanes<T> {
        let panel = self.panel.items().get(from..to).unwrap_or_default();
        panel.iter().fold([T::ZERO; 4], |[a, b, c, d], [p, q, r, s]| {
            [a + p.squared(), b + q.squared(), c + r.squared(), d + s.squared()]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_solves_a_system_that_spans_two_panels() {
        // The covariance of a random walk, whose inverse takes second differences.
        let mut cholesky = Cholesky::<f64, 1, 1>::EMPTY;
        cholesky.prepare();
        for (from, to) in [(0, 4), (4, 6)] {
            for (j, lanes) in cholesky.panel(to).iter_mut().enumerate() {
                *lanes = core::array::from_fn(|lane| 1.0 + (from + lane).min(j) as f64);
            }
            cholesky.extend(from, to, &[0.0; 4]).unwrap();
        }
        cholesky.panel(6).fill([0.0; 4]);
        cholesky.panel(6)[2][1] = 1.0;
        cholesky.forward(2, 6).unwrap();
        assert_eq!(cholesky.squares(2, 6), [0.0, 2.0, 0.0, 0.0]);
        cholesky.backward(6).unwrap();
        let solution: Vec<f64> = cholesky.panel(6).iter().map(|lanes| lanes[1]).collect();
        assert_eq!(solution, [0.0, -1.0, 2.0, -1.0, 0.0, 0.0]);
    }
}
