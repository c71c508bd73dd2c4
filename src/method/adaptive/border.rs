//! A plane between the points that are good and those that are not, by Kozinec's algorithm: it
//! seeks the nearest points of their convex hulls.

use super::*;

/// Enough to place a plane to a few percent of the gap.
const PASSES: usize = 40;
/// Steps keep this share of the way from the good points to the bad.
const MARGIN: f32 = 0.4;

/// `point` gives each of `count` offsets that is in sight, and a number above 0 if it is bad. False
/// if no `plane` parts them.
pub fn border<'a, T: Float, const N: usize>(
    Plane { room, normal }: &mut Plane<T, N>,
    count: usize,
    point: &dyn Fn(usize) -> Option<(&'a [T; N], T)>,
) -> bool {
    let mut ends = [T::ZERO; 2];
    (*room, *normal) = (T::ZERO, filled(T::ZERO));
    for pass in 0..PASSES {
        // The good point that is furthest along the normal, and the bad one that is least far.
        let mut supports = [None; 2];
        ends = [-T::HUGE; 2];
        for (offset, beyond) in (0..count).filter_map(point) {
            let (side, reach) = (usize::from(beyond > T::ZERO), dot(normal, offset));
            let reach = if side == 1 { -reach } else { reach };
            if reach > ends[side] {
                (ends[side], supports[side]) = (reach, Some(offset));
            }
        }
        let [Some(good), Some(&(mut way))] = supports else { return supports[1].is_none() };
        add_scaled(&mut way, -T::ONE, good);
        add_scaled(&mut way, -T::ONE, normal);
        let share = (-dot(normal, &way) / dot(&way, &way)).within(T::ZERO, T::ONE);
        add_scaled(normal, if pass == 0 { T::ONE } else { share }, &way);
    }
    *room = ends[0].toward(-ends[1], T::of(MARGIN)).at_least(T::ZERO);
    -ends[1] > ends[0]
}
