//! The lowest point of a quadratic within a radius and some planes.

use heapless::Vec;

use super::border::Plane;
use crate::math::dense::{mix, times};
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::tuning::choice::BISECTIONS;
use crate::tuning::projection::*;

/// The planes that an offset must keep to: two for each coordinate, then the limits and the border.
pub struct Rows<'a, T, const N: usize, const L: usize> {
    /// The metric's columns, of which an offset of 1 is `span`.
    pub columns: &'a Matrix<T, N>,
    pub span: T,
    pub dimension: usize,
    /// The steps that each coordinate may fall by, and rise by.
    pub rooms: [[T; 2]; N],
    pub limits: [Plane<T, N>; L],
    pub border: Plane<T, N>,
}

/// A row that the point rests on.
#[derive(Clone, Copy, Debug)]
pub struct Wall<T> {
    pub row: usize,
    /// Its Lagrange multiplier is `push` over `length`, the length of its whitened normal.
    push: T,
    length: T,
    /// The point's component along this wall's row of the basis.
    level: T,
}

/// Room for the walls: an orthonormal basis of their normals, and each normal in that basis.
pub struct Walls<'a, T, const N: usize> {
    pub basis: &'a mut Matrix<T, N>,
    pub normals: &'a mut Matrix<T, N>,
    pub active: Vec<Wall<T>, N>,
}

/// A quadratic's Hessian, by its eigenvalues and vectors. Without `axes`, those are the metric's.
pub struct Bowl<'a, T, const N: usize> {
    pub bends: [T; N],
    pub axes: Option<&'a Matrix<T, N>>,
}

impl<T: Float> Wall<T> {
    pub fn price(&self) -> T {
        self.push / self.length
    }
}

impl<T: Float, const N: usize, const L: usize> Rows<'_, T, N, L> {
    pub fn plane(&self, row: usize) -> Plane<T, N> {
        let (coordinate, side) = (row / 2, row % 2);
        match self.rooms.get(coordinate).filter(|_| coordinate < self.dimension) {
            Some(rooms) => {
                let scale = if side == 0 { -self.span } else { self.span };
                Plane {
                    normal: core::array::from_fn(|j| self.columns[j][coordinate] * scale),
                    room: rooms[side],
                }
            }
            None => *self.limits.get(row.wrapping_sub(2 * self.dimension)).unwrap_or(&self.border),
        }
    }

    /// The first row that `offset` is beyond, of those that are not `active`.
    fn first_crossed(&self, offset: &[T; N], active: &[Wall<T>]) -> Option<usize> {
        let (steps, slack) = (
            mix(self.columns, offset, self.dimension),
            vector::largest(offset) * T::EPSILON.times(CROSSING_ROUNDINGS),
        );
        let is_crossed = |&row: &usize| match self
            .rooms
            .get(row / 2)
            .zip(steps.get(row / 2))
            .filter(|_| row / 2 < self.dimension)
        {
            Some((rooms, &step)) => {
                (if row % 2 == 0 { -step } else { step } - slack) * self.span > rooms[row % 2]
            }
            None => {
                let plane = self.limits.get(row - 2 * self.dimension).unwrap_or(&self.border);
                dot(&plane.normal, offset) - slack * vector::largest(&plane.normal) > plane.room
            }
        };
        (0..2 * self.dimension + L + 1)
            .filter(is_crossed)
            .find(|&row| active.iter().all(|wall| wall.row != row))
    }
}

impl<T: Float, const N: usize> Bowl<'_, T, N> {
    fn along_axes(&self, vector: &[T; N], dimension: usize) -> [T; N] {
        self.axes.map_or(*vector, |axes| times(axes, vector, dimension))
    }

    /// The offset of a whitened point.
    pub fn offset(&self, white: &[T; N], give: &[T; N], dimension: usize) -> [T; N] {
        let weights = core::array::from_fn(|i| white[i] * give[i]);
        self.axes.map_or(weights, |axes| mix(axes, &weights, dimension))
    }

    /// The inverse roots of the bends, each raised by `damping`.
    pub fn give(&self, damping: T, dimension: usize) -> [T; N] {
        core::array::from_fn(|i| {
            if i < dimension { T::ONE / (self.bends[i] + damping).sqrt() } else { T::ZERO }
        })
    }

    /// The lowest point within `radius` and the rows, damped as Levenberg and Marquardt do by at
    /// least `least`. `None` if the rows leave no room.
    #[inline(never)]
    pub fn step<const L: usize>(
        &self,
        slope: &[T; N],
        least: T,
        radius: T,
        rows: &Rows<'_, T, N, L>,
        walls: &mut Walls<'_, T, N>,
    ) -> Option<[T; N]> {
        let shift = self.bends.iter().fold(T::ZERO, |most, &bend| most.at_least(-bend));
        let (mut low, mut high) =
            (least + shift * T::EPSILON.sqrt(), vector::length(slope) / radius + least);
        let mut solve = |damping: T| self.lowest(slope, shift + damping, rows, walls);
        let mut step = solve(low)?;
        if vector::length(&step) > radius {
            for _ in 0..BISECTIONS {
                let middle = low * (high / low).sqrt();
                if vector::length(&solve(middle)?) > radius { low = middle } else { high = middle }
            }
            step = solve(high)?;
        }
        let share = (radius / vector::length(&step)).at_most(T::ONE);
        vector::scale(&mut step, share);
        dot(&step, &step).is_finite().then_some(step)
    }

    /// The lowest point within the rows, by the dual method of Goldfarb and Idnani, in coordinates in
    /// which the bowl is round.
    #[inline(never)]
    pub fn lowest<const L: usize>(
        &self,
        slope: &[T; N],
        damping: T,
        rows: &Rows<'_, T, N, L>,
        walls: &mut Walls<'_, T, N>,
    ) -> Option<[T; N]> {
        let dimension = rows.dimension;
        let give = self.give(damping, dimension);
        let whiten = |vector: &[T; N]| {
            let along = self.along_axes(vector, dimension);
            core::array::from_fn(|i| along[i] * give[i])
        };
        let white_plane = |row: usize| {
            let plane = rows.plane(row);
            let mut normal: [T; N] = whiten(&plane.normal);
            let length = vector::normalize(&mut normal)?;
            Some((Plane { normal, room: plane.room / length }, length))
        };
        let mut point = whiten(slope).map(|entry| -entry);
        walls.active.clear();
        for _ in 0..PASSES * (dimension + 1) {
            let offset = self.offset(&point, &give, dimension);
            let Some(row) = rows.first_crossed(&offset, &walls.active) else { return Some(offset) };
            walls.activate(row, &mut point, &white_plane)?;
        }
        Some(self.offset(&point, &give, dimension))
    }
}

impl<T: Float, const N: usize> Walls<'_, T, N> {
    /// The parts of `normal` along the basis, and the rest.
    #[inline(never)]
    fn split(&self, normal: &[T; N]) -> ([T; N], [T; N]) {
        let (mut parts, mut rest) = ([T::ZERO; N], *normal);
        // Twice, since once leaves the rest far from orthogonal if it is short.
        for _ in 0..2 {
            for (part, row) in parts.iter_mut().zip(&*self.basis).take(self.active.len()) {
                let along = dot(row, &rest);
                *part += along;
                add_scaled(&mut rest, -along, row);
            }
        }
        (parts, rest)
    }

    fn push(&mut self, mut wall: Wall<T>, plane: &Plane<T, N>) -> Option<()> {
        let (index, (mut parts, mut rest)) = (self.active.len(), self.split(&plane.normal));
        let size = vector::normalize(&mut rest).filter(|_| index < N)?;
        wall.level = self
            .active
            .iter()
            .zip(parts)
            .fold(plane.room, |room, (other, part)| room - part * other.level)
            / size;
        parts[index.min(N - 1)] = size;
        (self.basis[index.min(N - 1)], self.normals[index.min(N - 1)]) = (rest, parts);
        self.active.push(wall).ok()
    }

    /// Moves `point` onto `row`, and releases the walls that this makes idle.
    fn activate(
        &mut self,
        row: usize,
        point: &mut [T; N],
        white_plane: &dyn Fn(usize) -> Option<(Plane<T, N>, T)>,
    ) -> Option<()> {
        let (plane, length) = white_plane(row)?;
        let mut wall = Wall { row, push: T::ZERO, length, level: T::ZERO };
        loop {
            let (mut rates, rest) = self.split(&plane.normal);
            let (mut until, mut released) = (T::INFINITY, 0);
            for (index, other) in (0..N).zip(&self.active).rev() {
                let rate = rates[index] / self.normals[index][index];
                rates
                    .iter_mut()
                    .zip(self.normals[index])
                    .take(index)
                    .for_each(|(own, part)| *own -= rate * part);
                rates[index] = rate;
                if rate > T::ZERO && other.push < until * rate {
                    (until, released) = (other.push / rate, index);
                }
            }
            let (freedom, excess) =
                (dot(&rest, &rest), (dot(&plane.normal, point) - plane.room).at_least(T::ZERO));
            let is_independent = freedom > T::EPSILON.times(DEPENDENT_ROUNDINGS).squared();
            let full = if is_independent { excess / freedom } else { T::INFINITY };
            let push = Some(full.at_most(until)).filter(|push| push.is_finite())?;
            add_scaled(point, -push, &rest);
            self.active.iter_mut().zip(rates).for_each(|(other, rate)| other.push -= push * rate);
            wall.push += push;
            if push == full {
                self.push(wall, &plane)?;
                // A far point has lost digits on its way to the walls.
                for (wall, row) in self.active.iter().zip(&*self.basis) {
                    add_scaled(point, wall.level - dot(row, point), row);
                }
                return Some(());
            }
            let later = self.active.clone();
            self.active.truncate(released);
            for other in later.iter().skip(released + 1) {
                self.push(*other, &white_plane(other.row)?.0)?;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Prices = std::vec::Vec<(usize, f64)>;

    /// The step and the prices, for the bowl x² + y² − 4x − 4y.
    fn step(radius: f64, most_x: f64, limit: Plane<f64, 2>) -> Option<([f64; 2], Prices)> {
        let (columns, rooms) = (&[[1.0, 0.0], [0.0, 1.0]], [[9.0, most_x], [9.0; 2]]);
        let rows =
            Rows { columns, span: 1.0, dimension: 2, rooms, limits: [limit], border: Plane::NONE };
        let mut walls =
            Walls { basis: &mut [[0.0; 2]; 2], normals: &mut [[0.0; 2]; 2], active: Vec::new() };
        let step = Bowl { bends: [2.0; 2], axes: None }
            .step(&[-4.0; 2], 1e-12, radius, &rows, &mut walls)?;
        let rounded = |value: f64| (value * 1e6).round() / 1e6;
        Some((
            step.map(rounded),
            walls.active.iter().map(|wall| (wall.row, rounded(wall.price()))).collect(),
        ))
    }

    #[test]
    fn a_corner_has_a_price_for_each_row() {
        let limit = Plane { normal: [1.0, 1.0], room: 2.0 };
        assert_eq!(step(9.0, 0.5, limit), Some(([0.5, 1.5], vec![(1, 2.0), (4, 1.0)])));
    }

    #[test]
    fn a_row_that_another_makes_idle_is_released() {
        let limit = Plane { normal: [1.0, 1.0], room: 2.0 };
        assert_eq!(step(9.0, 1.5, limit), Some(([1.0, 1.0], vec![(4, 2.0)])));
    }

    #[test]
    fn the_radius_holds_and_rows_may_leave_no_room() {
        let length = vector::length(&step(1.0, 9.0, Plane::NONE).unwrap().0);
        assert!((0.8..=1.0 + 1e-6).contains(&length), "{length}");
        assert_eq!(step(99.0, 9.0, Plane { normal: [1.0, 0.0], room: -10.0 }), None);
    }
}
