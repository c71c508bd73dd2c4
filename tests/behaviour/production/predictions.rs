//! `predict` gives the total to expect at a point, and a standard error that covers the truth.

use super::job::{EXACT, Job, KINDS, Kind, NOISY};
use crate::in_f32::*;

/// At the answer, and at a point as far from it as the latest experiments typically were.
fn claims(kind: Kind, length: usize, seed: u64) -> [Claim; 2] {
    let mut job = Job::new(kind, seed);
    let mut run = job.start();
    let asked = drive_readings(&mut run, length, |point| job.measure(point));
    let centre = answer(&run);
    let radius = median(asked.iter().rev().take(20).map(|point| distance(point, &centre)));
    let mut beside = centre;
    let way: [f32; 4] = Chance::new(!seed).unit_vector();
    beside.iter_mut().zip(way).for_each(|(x, way)| *x += radius * way);
    // The noise adds its variance to the mean of each square.
    let floor = if kind.has_residuals { 4.0 * kind.noise.powi(2) } else { 0.0 };
    [centre, beside].map(|point| match run.predict(&point) {
        Some((total, bar)) => (total - floor - job.total(&point), Some(bar)),
        None => (0.0, None),
    })
}

#[test]
fn the_bar_covers_in_a_noisy_bowl() {
    // Beside the answer the priors add much doubt, which a true quadratic does not need.
    assert_covers_up_to(1.0, |seed| claims(NOISY, 150, seed));
}

#[test]
fn the_bar_covers_in_a_noisy_fit() {
    assert_covers(|seed| claims(KINDS[3], 60, seed));
}

#[test]
fn an_exact_quadratic_is_predicted_in_the_users_units_and_sign() {
    let config = config(&[from(0.0).step(0.3), from(2.0).step(3.0), FREE]).maximize();
    let height = |point: &Point| 50.0 - 7.0 * bowl(point);
    let run = run(config, 0, 20, |point, _| height(point));
    let point = [1.2, 0.9, 1.1, 1.0, 1.0];
    let (total, bar) = run.predict(&point).unwrap();
    assert!((total - height(&point)).abs() < 0.05 && bar < 0.5, "{total} ± {bar}");
}

#[test]
fn the_bar_grows_away_from_the_experiments() {
    let run = Job::new(NOISY, 0).after(150);
    let (near, mut far) = (answer(&run), answer(&run));
    far[0] -= 1.5;
    let [sure, unsure] = [near, far].map(|point| run.predict(&point).unwrap().1);
    assert!(unsure > 10.0 * sure, "{sure} at the answer, and {unsure} away from it");
}

#[test]
fn nothing_is_predicted_from_nothing_or_for_no_point() {
    let mut job = Job::new(EXACT, 0);
    assert_eq!(job.start().predict(&[1.0; N]), None);
    assert_eq!(Tuner::empty().predict(&[1.0; N]), None);
    for wrong in [f32::NAN, f32::INFINITY] {
        assert_eq!(job.after(30).predict(&[wrong, 1.0, 1.0, 1.0, 1.0]), None);
    }
}
