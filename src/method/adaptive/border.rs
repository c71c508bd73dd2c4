//! A plane between the points that are good and those that are not, by Kozinec's algorithm: it seeks the
//! nearest points of their convex hulls.

use super::qp::Plane;
use crate::math::*;

/// Enough to place a plane to a few percent of the gap.
const PASSES: usize = 40;
/// Steps keep this share of the way from the good points to the bad.
const MARGIN: f32 = 0.4;

/// `point` gives each of `count` offsets that is in sight, and whether it is bad. `None` if no plane
/// parts them.
#[inline(never)]
pub fn border<'a, T: Float, const N: usize>(
    count: usize,
    point: &dyn Fn(usize) -> Option<(&'a [T; N], bool)>,
) -> Option<Plane<T, N>> {
    let (first, _) = (0..count).filter_map(point).find(|&(_, is_bad)| is_bad)?;
    let (mut normal, mut ends) = (*first, [T::ZERO; 2]);
    for _ in 0..PASSES {
        // The good point that reaches furthest along the normal, and the bad one that reaches least.
        let mut supports = [first; 2];
        ends = [-T::HUGE; 2];
        for (offset, is_bad) in (0..count).filter_map(point) {
            let (side, reach) = (usize::from(is_bad), dot(&normal, offset));
            let reach = if is_bad { -reach } else { reach };
            if reach > ends[side] {
                (ends[side], supports[side]) = (reach, offset);
            }
        }
        let mut way = *supports[1];
        add_scaled(&mut way, -T::ONE, supports[0]);
        add_scaled(&mut way, -T::ONE, &normal);
        let share = (-dot(&normal, &way) / dot(&way, &way)).within(T::ZERO, T::ONE);
        add_scaled(&mut normal, share, &way);
    }
    let room = ends[0].toward(-ends[1], T::of(MARGIN)).at_least(T::ZERO);
    (-ends[1] > ends[0]).then_some(Plane { room, normal })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_parts_what_can_be_parted() {
        let points = [[0.0, 0.0], [0.0, 2.0], [0.0, -1.0], [1.0, 1.5], [1.0, -1.0]];
        let Plane { room, normal: [x, y] } = border(5, &|i| Some((&points[i], i > 2))).unwrap();
        assert!((room / x - 0.4_f64).abs() < 0.1 && (y / x).abs() < 0.05, "{room} {x} {y}");
        assert!(border(5, &|i| Some((&points[i], i == 0))).is_none());
    }
}
