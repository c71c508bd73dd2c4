//! The point nearest to a wish within some half-spaces, by an active set that outlasts a call.

use super::*;

stored! {
    /// Allows the offsets u with normal·u ≤ room; all, if the normal is 0.
    #[derive(Copy)]
    pub struct Plane<T, const N> {
        scratch {
            pub room: T,
            pub normal: [T; N],
        }
    }
}

impl<T: Float, const N: usize> Plane<T, N> {
    pub fn is_void(&self) -> bool {
        same(&self.normal, &filled(T::ZERO))
    }
}

stored! {
    pub struct Projection<T, const N> {
        scratch {
            len: u32,
            /// The planes left no room for the last point.
            is_pinched: bool,
            active: [u32; N],
            multipliers: [T; N],
            /// Orthonormal, and each active normal in it.
            basis: [[T; N]; N],
            normals: [[T; N]; N],
        }
    }
}

/// Writes the normal of the plane in a row, and returns its room. `None` if there is none.
pub type Planes<'a, T, const N: usize> = &'a dyn Fn(usize, &mut [T; N]) -> Option<T>;

impl<T: Float, const N: usize> Projection<T, N> {
    getters! { is_pinched: bool }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    fn len(&self) -> usize {
        N.min(self.len as usize)
    }

    /// Takes out of `vector` its parts across the active planes.
    pub fn reduce(&self, vector: &mut [T; N]) {
        project_out(&self.basis[..self.len()], vector);
    }

    /// The active planes, with their Lagrange multipliers.
    pub fn multipliers(&self) -> impl Iterator<Item = (usize, T)> {
        self.active.iter().zip(&self.multipliers).take(self.len()).map(|(&i, &by)| (i as usize, by))
    }

    /// Moves `point` onto the active planes. Returns the place of one that should go.
    fn solve(&mut self, point: &mut [T; N], planes: Planes<'_, T, N>) -> Option<usize> {
        for k in 0..self.len() {
            let Some((basis, [normal, ..])) = self.basis.split_at_mut_checked(k) else { break };
            let Some(room) = planes(self.active[k] as usize, normal) else { return Some(k) };
            let (excess, whole) = (dot(normal, point) - room, length(normal));
            self.normals[k] = project_out(basis, normal);
            project_out(basis, normal);
            let size = length(normal);
            if !(size > whole * T::EPSILON.times(100.0)) {
                return Some(k);
            }
            scale(normal, size.inverse());
            (self.normals[k][k], self.multipliers[k]) = (size, excess / size);
            add_scaled(point, -excess / size, normal);
        }
        let mut worst = (T::ZERO, None);
        for k in (0..self.len()).rev() {
            let pressure = self.multipliers[k];
            let multiplier = pressure / self.normals[k][k];
            add_scaled(&mut self.multipliers, -multiplier, &self.normals[k]);
            self.multipliers[k] = multiplier;
            if pressure < worst.0 {
                worst = (pressure, Some(k));
            }
        }
        worst.1
    }

    /// The point nearest to `wish` within the planes `0..end`, or the last after this many `tries`.
    pub fn near(&mut self, wish: &[T; N], mut tries: u32, end: usize, all: Planes<T, N>) -> [T; N] {
        let (mut point, mut normal) = (*wish, *wish);
        loop {
            copy(&mut point, wish);
            if let Some(k) = self.solve(&mut point, all) {
                self.len -= 1;
                self.active[k.min(N - 1)] = self.active[self.len().min(N - 1)];
                continue;
            }
            let mut worst = ((length(&point) + length(wish)) * T::EPSILON.times(8.0), None);
            for row in 0..end {
                let Some(room) = all(row, &mut normal) else { continue };
                let excess = (dot(&normal, &point) - room) / length(&normal);
                if excess > worst.0 && self.multipliers().all(|(active, _)| active != row) {
                    worst = (excess, Some(row as u32));
                }
            }
            self.is_pinched = worst.1.is_some();
            let Some(mut row) = worst.1.filter(|_| tries > 0) else { return point };
            // The newest comes first, so that it is an older one that goes if they are dependent.
            self.active.iter_mut().for_each(|older| core::mem::swap(older, &mut row));
            (self.len, tries) = ((N as u32).min(self.len + 1), tries - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_corner_and_the_multipliers_and_lets_go_of_a_plane_again() {
        let planes = |row: usize, normal: &mut [f64; 2]| {
            *normal = [[1.0, 0.0], [1.0, 1.0], [0.0, -1.0]][row];
            Some([1.0, 1.5, 9.0][row])
        };
        let mut projection = Projection::<f64, 2>::EMPTY;
        let [x, y] = projection.near(&[4.0, 1.5], 6, 3, &planes);
        assert!(length(&[x - 1.0, y - 0.5]) < 1e-12, "{x} {y}");
        assert!(projection.multipliers().all(|(row, own)| (own - [2.0, 1.0][row]).abs() < 1e-12));
        assert_eq!(projection.near(&[2.0, -3.0], 6, 3, &planes), [1.0, -3.0]);
    }
}
