//! In a 6-D valley of condition 1,000, a run that goes on needs at most three fifths of the
//! evaluations of a new one from the same point.

use crate::in_f32::*;

type Large = Optimizer<f32, LARGE>;

/// The optimum has 1 in each parameter, and the first may go `up_to`.
fn declare(start: &[f32], up_to: f32, seed: u64) -> Config<f32, LARGE> {
    let mut params: Vec<_> = start[..6].iter().map(|&x| from(x)).collect();
    params[0] = params[0].bounds(-10.0, up_to);
    padded(&params).seed(seed)
}

/// `edit` gets a run that has converged with its first parameter `up_to`, and the configuration that
/// lifts that bound. Then the optimum moves by `shift` steps.
#[track_caller]
fn assert_saves(what: &str, up_to: f32, shift: f32, edit: fn(&mut Large, &Config<f32, LARGE>)) {
    let counts = |seed| {
        let mut chance = Chance::new(seed);
        let valley = Ellipsoid::<6>::new(1000.0, &mut chance);
        let start = [-1.0; 6];
        let mut old =
            run(declare(&start, up_to, seed), seed, 5000, |point, _| valley.cost(&head(point)));
        assert_eq!(old.status(), Status::Converged, "seed {seed}");
        let place = answer(&old);
        assert!((place[0] - up_to.min(1.0)).abs() < 0.01, "seed {seed} ends at {place:?}");

        let way = [(); 6].map(|()| chance.normal());
        let scale = shift / squares(&way).sqrt();
        let cost =
            |point: &[f32; LARGE]| valley.cost(&std::array::from_fn(|i| point[i] - scale * way[i]));
        edit(&mut old, &declare(&start, 10.0, seed));
        let new = Large::new(declare(&place, 10.0, seed)).unwrap();
        [old, new].map(|mut run| evaluations_to(&mut run, 1e-4 * cost(&place), cost, || 0.0))
    };
    let counts: Vec<_> = (0..by_effort(15, 40)).map(counts).collect();
    let [old, new] = [0, 1].map(|which| median(counts.iter().map(|pair| pair[which])));
    println!("{what}: {old} evaluations to gain four digits, and {new} for a new run");
    assert!(counts.iter().all(|[old, _]| old.is_finite()), "some never arrive: {counts:?}");
    assert!(old <= 0.6 * new, "{old} against {new}");
}

#[test]
fn after_reconfigure_widens_a_bound() {
    assert_saves("reconfigure", 0.0, 0.0, |run, wider| run.reconfigure(wider).unwrap());
}

#[test]
fn after_carry_over_widens_a_bound() {
    assert_saves("carry_over", 0.0, 0.0, |run, wider| {
        let bytes = save(run);
        *run = Large::new(*wider).unwrap();
        run.carry_over(&bytes).unwrap();
    });
}

#[test]
fn after_the_optimum_shifts_by_a_step() {
    assert_saves("plant_changed", 10.0, 1.0, |run, _| run.plant_changed());
}
