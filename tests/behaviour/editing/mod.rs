//! Runs that outlive their first configuration, and their first plant.

in_both_floats!(replies, extra_readings);

mod carry_over;
mod frequent;
mod kept;
mod plant_changed;
mod reconfigure;
mod reopening;
mod tell_at;
mod valley;
mod warm_starts;

use crate::in_f32::*;

/// A run that has converged in the bowl.
fn converged(config: Config<f32, N>) -> Tuner {
    let optimizer = run(config, 0, 2000, |point, _| bowl(point));
    assert_eq!(optimizer.status(), Status::Converged);
    optimizer
}

/// Runs on to the end, which must be convergence at `optimum`.
#[track_caller]
fn assert_ends_at(optimizer: &mut Tuner, optimum: &[f32], cost: impl FnMut(&Point) -> f32) {
    drive(optimizer, 2000, cost);
    assert_eq!(optimizer.status(), Status::Converged);
    assert!(gap(&answer(optimizer), optimum) < 5e-3, "{:?}", optimizer.solution());
}

/// In three parameters.
fn bowl_around(centre: f32) -> impl Fn(&Point) -> f32 + Copy {
    move |point| point[..3].iter().map(|x| (x - centre).powi(2)).sum()
}
