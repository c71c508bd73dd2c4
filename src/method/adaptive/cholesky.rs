//! The Cholesky factor L of the points' covariance, and substitution with four vectors at a time.
//!
//! Each row of L is packed, and ends with the inverse of its diagonal entry.

use super::*;

/// Four numbers that are worked on side by side. A host vectorizes that and a chip keeps them in
/// registers, with the same bits.
pub type Lanes<T> = [T; 4];

/// The *panel* of vectors that are worked on, and the rows. An enum is as large as its largest
/// variant, so it stands for a maximum: of arrays that suffice up to K·N = 7, up to 39, and beyond.
#[derive(Clone, Debug)]
#[repr(u32)]
pub enum Cholesky<T, const N: usize, const K: usize> {
    Unused,
    Few([Lanes<T>; 7 + BASE], [T; 276]),
    Some([Lanes<T>; 39 + BASE], [[[T; N]; K]; 40]),
    Many([[[Lanes<T>; N]; K]; 2], [[[[T; N]; K]; N]; K]),
}

impl<T: Float, const N: usize, const K: usize> Empty for Cholesky<T, N, K> {
    const EMPTY: Self = Self::Unused;
}

/// Solves for the panel's entry after those of a `row`. Much of a `tell` is spent here.
#[inline(never)]
fn substitute<T: Float>(panel: &mut [Lanes<T>], row: &[T], inverse: T) {
    let Some(&[mut a, mut b, mut c, mut d]) = panel.get(row.len()) else { return };
    for (&weight, &[p, q, r, s]) in row.iter().zip(&*panel) {
        [a, b, c, d] = [a - weight * p, b - weight * q, c - weight * r, d - weight * s];
    }
    panel[row.len()] = [a * inverse, b * inverse, c * inverse, d * inverse];
}

fn start_of(row: usize) -> usize {
    row * (row + 1) / 2
}

impl<T: Float, const N: usize, const K: usize> Cholesky<T, N, K> {
    /// Before its first use. With its alignment hidden, a chip links one `memclr` less.
    #[inline(never)]
    pub fn prepare(&mut self) {
        match (core::hint::black_box(self), K * N) {
            (own @ Self::Unused, ..=7) => *own = Self::Few(Empty::EMPTY, Empty::EMPTY),
            (own @ Self::Unused, ..=39) => *own = Self::Some(Empty::EMPTY, Empty::EMPTY),
            (own @ Self::Unused, _) => *own = Self::Many(Empty::EMPTY, Empty::EMPTY),
            _ => {}
        }
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut [Lanes<T>], &mut [T]) {
        let (lanes, rows): (&mut [_], &mut [[[T; N]; K]]) = match (self, K * N) {
            (Self::Few(lanes, rows), ..=7) => return (lanes, rows),
            (Self::Some(lanes, rows), 8..=39) => (lanes, rows),
            (Self::Many(lanes, rows), 40..) => {
                (lanes.as_flattened_mut().as_flattened_mut(), rows.as_flattened_mut())
            }
            _ => (&mut [], &mut []),
        };
        (lanes, rows.as_flattened_mut().as_flattened_mut())
    }

    #[inline(never)]
    pub fn panel(&mut self, len: usize) -> &mut [Lanes<T>] {
        self.parts().0.get_mut(..len).unwrap_or_default()
    }

    /// Keeps this `share` of an entry in the lane of its own index, and adds to that.
    #[inline(never)]
    pub fn set_diagonal(&mut self, index: usize, share: T, added: T) {
        let Some(lanes) = self.parts().0.get_mut(index) else { return };
        lanes[index % 4] = lanes[index % 4] * share + added;
    }

    /// The panel's entries `from..to` become those of L⁻¹ times it, if those before `from` are 0.
    pub fn forward(&mut self, from: usize, to: usize) -> Option<()> {
        let (panel, rows) = self.parts();
        let panel = panel.get_mut(from..)?;
        for i in from..to {
            let (&inverse, row) = rows.get(start_of(i) + from..start_of(i + 1))?.split_last()?;
            substitute(panel, row, inverse);
        }
        Some(())
    }

    /// Appends up to four rows, which take the place of their covariances in the panel. No squared
    /// pivot falls below its entry of `pivots`, which becomes its inverse root.
    pub fn extend(&mut self, from: usize, to: usize, pivots: &mut Lanes<T>) -> Option<()> {
        self.forward(0, from);
        let (panel, rows) = self.parts();
        for (lane, i) in (0..4).zip(from..to) {
            let (inverse, row) = rows.get_mut(start_of(i)..)?.get_mut(..=i)?.split_last_mut()?;
            row.iter_mut().zip(&*panel).for_each(|(entry, lanes)| *entry = lanes[lane]);
            let pivot = panel.get(i)?[lane] - row.iter().fold(T::ZERO, |sum, &x| sum + x * x);
            *inverse = pivot.at_least(pivots[lane]).sqrt().inverse();
            pivots[lane] = *inverse;
            substitute(panel, row, *inverse);
        }
        Some(())
    }

    /// The sum of squares of one vector's entries `from..to`.
    pub fn squares(&mut self, lane: usize, from: usize, to: usize) -> T {
        let panel = self.panel(to).iter().skip(from);
        panel.fold(T::ZERO, |sum, lanes| sum + lanes[lane % 4].squared())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds<const N: usize, const K: usize>() -> bool {
        let (mut own, points) = (Cholesky::<f32, N, K>::EMPTY, BASE + K * N);
        own.prepare();
        own.parts().0.len() >= points && own.parts().1.len() >= start_of(points)
    }

    #[test]
    fn each_variant_suffices_at_both_ends_of_its_range() {
        assert!(holds::<7, 1>() && holds::<4, 2>() && holds::<13, 3>() && holds::<20, 2>());
    }

    #[test]
    fn it_solves_a_system_that_spans_two_panels() {
        // The covariance of a random walk, whose factor's inverse takes differences.
        let mut cholesky = Cholesky::<f64, 1, 1>::EMPTY;
        cholesky.prepare();
        for (from, to) in [(0, 4), (4, 6)] {
            for (j, lanes) in cholesky.panel(to).iter_mut().enumerate() {
                *lanes = core::array::from_fn(|lane| 1.0 + (from + lane).min(j) as f64);
            }
            cholesky.extend(from, to, &mut [0.0; 4]).unwrap();
        }
        cholesky.panel(6).fill([0.0; 4]);
        cholesky.panel(6)[2][1] = 1.0;
        cholesky.forward(2, 6).unwrap();
        assert_eq!([cholesky.panel(6)[3][1], cholesky.squares(1, 2, 6)], [-1.0, 2.0]);
    }
}
