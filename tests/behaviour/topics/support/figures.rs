//! Statistics over seeds. They are printed, for `--nocapture`.

use std::any::type_name;

use super::Real;

pub fn report(figure: &str) {
    println!("{} {figure}", type_name::<Real>());
}

pub fn median<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    values[values.len() / 2]
}

/// Requires `measure` to be at most `limit` for 95 of 100 seeds.
#[track_caller]
pub fn assert_mostly(what: &str, limit: Real, measure: impl FnMut(u64) -> Real) {
    let values: Vec<Real> = (0..100).map(measure).collect();
    let passed = values.iter().filter(|&&value| value <= limit).count();
    let median = median(values);
    let figure =
        format!("{what}: median {median:.2e}, at most {limit:e} for {passed} of 100 seeds");
    report(&figure);
    assert!(passed >= 95, "{figure}");
}
