//! What goes wrong with real rigs.

use std::array::from_fn;

use super::{Chance, Ellipsoid, N, Point, Real, Run, assert_mostly, starting};

/// On a rotated 4-D quadratic of condition 100, where `accident` replaces a `share` of the values,
/// 1,000 evaluations must lower the true cost by four digits.
#[track_caller]
pub fn assert_survives(what: &str, share: f64, accident: impl Fn(Real, &mut Chance) -> Real) {
    assert_mostly(&format!("share of the cost left, {what}"), 1e-4, |seed| {
        let mut chance = Chance::new(seed);
        let ellipsoid = Ellipsoid::<4>::new(100.0, &mut chance);
        let run = Run::finished(starting([0.0; 4]).budget(1000), seed, |point| {
            let value = ellipsoid.cost(point);
            if chance.strikes(share) { accident(value, &mut chance) } else { value }
        });
        ellipsoid.cost(&run.point()) / ellipsoid.cost(&[0.0; 4])
    });
}

/// A rig in which this `share` of the last experiment's state is left over in the next.
pub fn lagging(share: Real) -> impl FnMut(&Point) -> Point {
    let mut state = [0.0; N];
    move |x| {
        state = from_fn(|i| x[i] + share * (state[i] - x[i]));
        state
    }
}

/// A rig whose actuators move only once the setting is more than `play` away.
pub fn backlash(play: Real) -> impl FnMut(&Point) -> Point {
    let mut state: Point = [0.0; N];
    move |x| {
        state = from_fn(|i| state[i].clamp(x[i] - play, x[i] + play));
        state
    }
}

/// Noise of which each value is correlated with the last: AR(1).
pub fn slow_noise(deviation: Real, correlation: Real) -> impl FnMut(&mut Chance) -> Real {
    let mut state = None;
    move |chance| {
        let fresh = deviation * chance.normal();
        let next = |last| correlation * last + (1.0 - correlation * correlation).sqrt() * fresh;
        *state.insert(state.map_or(fresh, next))
    }
}
