//! A trace of noise is nearly free.

use crate::in_f32::*;

/// With noise of a millionth of the first cost, reaching a thousandth of it takes at most 1.3 times
/// as long as without. Single runs scatter, so this compares the medians over many starts.
#[track_caller]
fn assert_nearly_free(what: &str, dimension: usize, cost: impl Fn(&Point) -> f32) {
    let evaluations = |share: f32| {
        median((0..100).map(|seed| {
            let mut chance = Chance::new(seed);
            let params: Vec<_> = (0..dimension).map(|_| from(chance.between(-2.0, 3.0))).collect();
            let mut optimizer = Tuner::new(config(&params).seed(seed)).unwrap();
            let first = cost(optimizer.ask().point());
            evaluations_to(&mut optimizer, 1e-3 * first, &cost, || share * first * chance.normal())
        }))
    };
    let (exact, noisy) = (evaluations(0.0), evaluations(1e-6));
    println!("{what}: {exact} evaluations when exact, {noisy} with faint noise");
    assert!(exact.is_finite() && noisy <= 1.3 * exact, "{noisy} against {exact}");
}

#[test]
fn in_a_bowl() {
    assert_nearly_free("a bowl", 4, bowl);
}

#[test]
fn in_a_straight_valley() {
    let valley = Ellipsoid::<5>::new(1000.0, &mut Chance::new(0));
    assert_nearly_free("a straight valley", 5, |point| valley.cost(point));
}

#[test]
fn in_a_bent_valley() {
    assert_nearly_free("a bent valley", 2, bent_valley);
}

#[test]
fn in_a_fit() {
    assert_nearly_free("a fit", 3, |&[height, rate, offset, ..]| {
        let error = |t: f32| height * (-rate * t).exp() + offset - (2.0 * (-1.5 * t).exp() + 0.5);
        (0..10).map(|i| error(0.2 * i as f32).powi(2)).sum()
    });
}
