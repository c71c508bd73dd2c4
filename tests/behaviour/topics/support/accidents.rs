//! The measure of surviving bad values that strike at random.

use super::{Chance, Ellipsoid, Real, Run, assert_mostly, from};

/// On a rotated 4-D quadratic of condition 100, where `accident` replaces a `share` of the values,
/// 1,000 evaluations must lower the true cost by four digits.
#[track_caller]
pub fn assert_survives(what: &str, share: f64, accident: impl Fn(Real, &mut Chance) -> Real) {
    assert_mostly(&format!("share of the cost left, {what}"), 1e-4, |seed| {
        let mut chance = Chance::new(seed);
        let ellipsoid = Ellipsoid::<4>::new(100.0, &mut chance);
        let run = Run::finished(from([0.0; 4]).budget(1000), seed, |point| {
            let value = ellipsoid.cost(point);
            if chance.strikes(share) { accident(value, &mut chance) } else { value }
        });
        ellipsoid.cost(&run.point()) / ellipsoid.cost(&[0.0; 4])
    });
}
