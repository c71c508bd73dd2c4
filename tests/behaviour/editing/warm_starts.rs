//! A metric from one run pays in the next.

use crate::in_f32::*;

fn learned(params: &[Param<f32>], valley: &Ellipsoid<N>) -> [[f32; N]; N] {
    run(config(params), 0, 3000, |point, _| valley.cost(point)).metric().unwrap()
}

/// Under `pupil`, the true metric pays in nearly every run, and one learned under `teacher`, which
/// is rough, in the median.
#[track_caller]
fn assert_pays(teacher: &[Param<f32>], pupil: &[Param<f32>]) {
    let evaluations = |seed, metric: &dyn Fn(&Ellipsoid<N>) -> Option<[[f32; N]; N]>| {
        let valley = Ellipsoid::<N>::new(1000.0, &mut Chance::new(seed));
        let mut optimizer = Tuner::new(config(pupil).seed(seed)).unwrap();
        if let Some(metric) = metric(&valley) {
            optimizer.set_metric(&metric).unwrap();
        }
        let goal = 1e-6 * valley.cost(&answer(&optimizer));
        evaluations_to(&mut optimizer, goal, |point| valley.cost(point), || 0.0)
    };
    let cold = |seed| evaluations(seed, &|_| None);
    assert_passes(70, |seed| {
        let warm = evaluations(seed, &|valley| Some(valley.inverse_hessian()));
        require!(warm < cold(seed), warm, cold(seed));
        Ok(())
    });
    let warm = seeds(100).map(|seed| evaluations(seed, &|valley| Some(learned(teacher, valley))));
    let (warm, cold) = (median(warm), median(seeds(100).map(cold)));
    println!("a learned metric: {warm} evaluations, and {cold} without");
    assert!(warm < cold, "{warm} against {cold}");
}

#[test]
fn it_pays_without_bounds() {
    assert_pays(&[from(2.0); N], &[FREE; N]);
}

#[test]
fn it_pays_inside_bounds() {
    assert_pays(&[from(2.0).bounds(-1.0, 2.5); N], &[FREE.bounds(-0.5, 1.5); N]);
}

#[test]
fn it_pays_from_a_corner() {
    assert_pays(&[from(2.0).bounds(0.0, 2.0); N], &[FREE.bounds(0.0, 2.0); N]);
}

#[test]
fn a_metric_taken_while_a_parameter_was_fixed_serves_once_it_is_free() {
    let valley = Ellipsoid::<N>::new(100.0, &mut Chance::new(0));
    let mut optimizer = Tuner::new(config(&[FREE; N])).unwrap();
    optimizer.set_metric(&learned(&[FREE, fixed(0.0), FREE, FREE, FREE], &valley)).unwrap();
    super::assert_ends_at(&mut optimizer, &[1.0; N], |point| valley.cost(point));
}

#[test]
fn a_metric_set_in_mid_run_can_be_read_back() {
    let valley = Ellipsoid::<N>::new(100.0, &mut Chance::new(0));
    let given = learned(&[FREE; N], &valley);
    let size = gap(given.as_flattened(), &[0.0; N * N]);
    for length in 0..60 {
        let config = config(&[FREE.bounds(-0.5, 0.5); N]);
        let mut optimizer = run(config, 0, length, |point, _| valley.cost(point));
        optimizer.set_metric(&given).unwrap();
        let read = optimizer.metric().unwrap_or_else(|| panic!("none after {length}"));
        assert!(gap(read.as_flattened(), given.as_flattened()) < 1e-3 * size, "after {length}");
    }
}
