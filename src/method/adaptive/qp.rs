//! The point nearest to a wish within some half-spaces, by an active set that is kept from call to call.

use heapless::Vec;

use crate::math::*;

stored! {
    /// Allows the offsets u with normal·u ≤ room.
    #[derive(Copy)]
    pub struct Plane<T, const N> {
        scratch {
            pub room: T,
            pub normal: [T; N],
        }
    }
}

stored! {
    pub struct Projection<T, const N> {
        scratch {
            active: Vec<usize, N>,
            multipliers: [T; N],
            /// Orthonormal, and each active normal in it.
            basis: [[T; N]; N],
            normals: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> Projection<T, N> {
    /// Forgets the active set, and lends its room.
    pub fn clear(&mut self) -> &mut [[T; N]; N] {
        self.active.clear();
        &mut self.basis
    }

    /// It spans the active normals.
    pub fn basis(&self) -> &[[T; N]] {
        &self.basis[..self.active.len().min(N)]
    }

    /// The active planes, with their Lagrange multipliers.
    pub fn multipliers(&self) -> impl Iterator<Item = (usize, T)> {
        self.active.iter().copied().zip(self.multipliers)
    }

    /// Moves `point` onto the active planes. An error is one of them that should go.
    fn solve(
        &mut self,
        point: &mut [T; N],
        plane: &dyn Fn(usize) -> Plane<T, N>,
    ) -> Result<(), usize> {
        for (k, &row) in (0..N).zip(&self.active) {
            let Plane { room, mut normal } = plane(row);
            let (excess, whole) = (dot(&normal, point) - room, length(&normal));
            self.normals[k] = project_out(&self.basis[..k], &mut normal);
            project_out(&self.basis[..k], &mut normal);
            let size = length(&normal);
            if !(size > whole * T::EPSILON.times(100.0)) {
                return Err(k);
            }
            scale(&mut normal, size.inverse());
            (self.basis[k], self.normals[k][k], self.multipliers[k]) =
                (normal, size, excess / size);
            add_scaled(point, -excess / size, &normal);
        }
        let mut worst = (T::ZERO, Ok(()));
        for k in (0..self.active.len().min(N)).rev() {
            let pressure = self.multipliers[k];
            let multiplier = pressure / self.normals[k][k];
            add_scaled(&mut self.multipliers, -multiplier, &self.normals[k]);
            self.multipliers[k] = multiplier;
            if pressure < worst.0 {
                worst = (pressure, Err(k));
            }
        }
        worst.1
    }

    /// The point nearest to `wish` within the planes `0..count`.
    #[inline(never)]
    pub fn nearest(
        &mut self,
        wish: &[T; N],
        count: usize,
        plane: &dyn Fn(usize) -> Option<Plane<T, N>>,
    ) -> [T; N] {
        // Padding must not change the number of passes.
        let (mut point, passes) =
            (*wish, 2 * (0..count).filter(|&row| plane(row).is_some()).count() + 1);
        for pass in (0..=passes).rev() {
            point = *wish;
            if let Err(index) =
                self.solve(&mut point, &|row| plane(row).unwrap_or(crate::snapshot::Empty::EMPTY))
            {
                if index < self.active.len() {
                    self.active.swap_remove(index);
                }
                continue;
            }
            let mut worst = (length(&point) * T::EPSILON.times(30.0), None);
            for row in (0..count).filter(|row| !self.active.iter().any(|active| active == row)) {
                let Some(Plane { room, normal }) = plane(row) else { continue };
                let excess = (dot(&normal, &point) - room) / length(&normal);
                if excess > worst.0 {
                    worst = (excess, Some(row));
                }
            }
            let Some(row) = worst.1.filter(|_| pass > 0) else { break };
            // The newest comes first, so that it is an older one that goes if they are dependent.
            let oldest =
                self.active.first_mut().map_or(row, |first| core::mem::replace(first, row));
            if let Err(oldest) = self.active.push(oldest)
                && let Some(last) = self.active.iter_mut().skip(1).last()
            {
                *last = oldest;
            }
        }
        point
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snapshot::Empty;

    #[test]
    fn it_finds_the_corner_and_the_multipliers_and_lets_go_of_a_plane_again() {
        let planes = [([1.0, 0.0], 1.0), ([1.0, 1.0], 1.5), ([0.0, -1.0], 9.0)];
        let plane = |row: usize| Some(Plane { normal: planes[row].0, room: planes[row].1 });
        let mut projection = Projection::<f64, 2>::EMPTY;
        let [x, y] = projection.nearest(&[4.0, 1.5], 3, &plane);
        assert!((x - 1.0).abs() + (y - 0.5).abs() < 1e-12, "{x} {y}");
        assert!(
            projection.multipliers().all(|(row, found)| (found - [2.0, 1.0][row]).abs() < 1e-12)
        );
        assert_eq!(projection.nearest(&[2.0, -3.0], 3, &plane), [1.0, -3.0]);
    }
}
