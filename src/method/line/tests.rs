use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::tuning::line::*;

const PLAIN: Rules<f64> = Rules {
    origin: 0.0,
    second: Second::Mirror,
    third: Third::IfWorthwhile,
    noise: 0.0,
    grain: 0.0,
    room: [f64::MIN, f64::MAX],
};

/// The outcome, and the steps that were tried.
fn search(
    mut line: LineSearch<f64>,
    rules: Rules<f64>,
    mut cost: impl FnMut(f64) -> Option<f64>,
) -> (Outcome<f64>, Vec<f64>) {
    let mut steps = Vec::new();
    for _ in 0..3 {
        steps.push(line.step());
        if let Some(outcome) = line.tell(cost(line.step()), &rules) {
            return (outcome, steps);
        }
    }
    panic!("a fourth evaluation, after {steps:?}");
}

fn probe(rules: Rules<f64>, cost: impl FnMut(f64) -> Option<f64>) -> (Outcome<f64>, Vec<f64>) {
    search(LineSearch::probing(1.0), rules, cost)
}

/// Curvature 2, and 0 at step 0.
fn parabola(vertex: f64) -> impl Fn(f64) -> Option<f64> {
    move |step| Some(step * (step - 2.0 * vertex))
}

#[test]
fn the_third_point_is_the_vertex_of_a_parabola() {
    for vertex in [-7.0, -0.25, 0.5, 4.0] {
        let (outcome, steps) = probe(PLAIN, parabola(vertex));
        assert_eq!(steps, [1.0, -1.0, vertex]);
        let (value, shape, slope) = (-vertex * vertex, Shape::Curved(2.0), -2.0 * vertex);
        assert_eq!(outcome, Outcome { step: vertex, value, shape, slope, probe: 1.0 });
    }
}

#[test]
fn a_known_curvature_finds_the_vertex_in_two() {
    let (outcome, steps) = probe(Rules { second: Second::Vertex(2.0), ..PLAIN }, parabola(4.0));
    assert_eq!((outcome.step, steps), (4.0, vec![1.0, 4.0]));
}

#[test]
fn a_probe_that_clearly_gains_can_be_followed_instead_of_mirrored() {
    let second = |vertex, noise| {
        probe(Rules { second: Second::Downhill, noise, ..PLAIN }, parabola(vertex)).1[1]
    };
    assert_eq!([second(4.0, 0.0), second(-4.0, 0.0), second(4.0, 10.0)], [2.0, -1.0, -1.0]);
}

#[test]
fn a_wrong_curvature_is_corrected() {
    let (outcome, steps) = probe(Rules { second: Second::Vertex(8.0), ..PLAIN }, parabola(6.5));
    assert_eq!((outcome.shape, steps), (Shape::Curved(2.0), vec![1.0, 2.0, 6.5]));
}

#[test]
fn a_prediction_keeps_clear_of_known_points() {
    for vertex in [-0.01, 0.0, 0.99, 1.01] {
        let (_, steps) = probe(Rules { second: Second::Vertex(2.0), ..PLAIN }, parabola(vertex));
        let gap = steps[1].abs().min((steps[1] - 1.0).abs());
        assert!((gap - f64::from(SEPARATION)).abs() < 1e-12, "{steps:?}");
    }
}

#[test]
fn a_small_gain_is_skipped_unless_the_vertex_is_demanded() {
    assert_eq!(probe(PLAIN, parabola(1.125)).1, [1.0, -1.0]);
    assert_eq!(probe(Rules { third: Third::Always, ..PLAIN }, parabola(1.125)).0.step, 1.125);
    assert_eq!(probe(Rules { third: Third::Never, ..PLAIN }, parabola(5.0)).1, [1.0, -1.0]);
}

#[test]
fn a_far_vertex_is_approached_only_as_far_as_the_parabola_is_trusted() {
    assert_eq!(probe(PLAIN, parabola(1e6)).0.step, f64::from(EXTRAPOLATION));
}

#[test]
fn concave_and_straight_lines_are_followed_downhill() {
    for curvature in [-2.0, 0.0] {
        let (outcome, _) = probe(PLAIN, |step| Some(step + curvature / 2.0 * step * step));
        assert_eq!(
            (outcome.step, outcome.shape),
            (-f64::from(EXPANSION), Shape::Curved(curvature))
        );
    }
}

#[test]
fn ties_do_not_move() {
    let (outcome, steps) = probe(PLAIN, |_| Some(0.0));
    assert_eq!((outcome.step, outcome.shape, steps.len()), (0.0, Shape::Level, 2));
    let (outcome, _) = probe(PLAIN, |step| Some(step.max(0.0)));
    assert_eq!(outcome.step, 0.0);
}

#[test]
fn after_one_failure_the_third_point_is_on_the_working_side() {
    let only_below_zero = |vertex| move |step| parabola(vertex)(step).filter(|_| step < 0.0);
    let (outcome, _) = probe(PLAIN, only_below_zero(-3.0));
    assert_eq!((outcome.step, outcome.shape), (-f64::from(EXPANSION), Shape::Curved(2.0)));
    // The working side is uphill, so the gain must lie just short of the failure.
    let (outcome, _) = probe(PLAIN, |step| (step < 0.5).then_some(-step));
    assert_eq!(outcome.step, f64::from(RETREAT));
}

#[test]
fn when_everything_fails_it_retreats_and_stays() {
    let (outcome, steps) = probe(PLAIN, |_| None);
    assert_eq!(steps, [1.0, -1.0, f64::from(RETREAT)]);
    assert_eq!(
        outcome,
        Outcome { step: 0.0, value: 0.0, shape: Shape::Unknown, slope: 0.0, probe: 1.0 }
    );
}

#[test]
fn under_noise_the_vertex_wins_unless_it_is_clearly_worse() {
    let with_vertex_at = |value| {
        let cost = |step| if step == 0.25 { Some(value) } else { parabola(0.25)(step) };
        probe(Rules { noise: 0.1, ..PLAIN }, cost).0.step
    };
    assert_eq!((with_vertex_at(0.1), with_vertex_at(1.0)), (0.25, 0.0));
}

#[test]
fn a_known_slope_needs_one_value_if_the_step_is_good_and_two_if_not() {
    let descend = |step| search(LineSearch::descending(step, -4.0), PLAIN, parabola(2.0)).1;
    assert_eq!(descend(2.125), [2.125]);
    assert_eq!(descend(8.0), [8.0, 2.0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_values_end_within_three_on_the_lowest_one(
        values in prop::array::uniform3(prop::option::of(prop_oneof![
            -2.0..2.0,
            prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::ZERO,
        ])),
        second in prop_oneof![
            Just(Second::Mirror),
            Just(Second::Downhill),
            (1e-3..1e3).prop_map(Second::Vertex),
        ],
        descending: bool,
    ) {
        let line = if descending { LineSearch::descending(1.0, -1.0) } else { LineSearch::probing(1.0) };
        let mut told = values.into_iter();
        let (outcome, steps) = search(line, Rules { second, ..PLAIN }, |_| told.next()?);
        let lowest = values[..steps.len()].iter().flatten().fold(0.0, |a: f64, &b| a.min(b));
        prop_assert_eq!(outcome.value, lowest);
        prop_assert!(steps.iter().all(|step| step.is_finite()), "{:?}", steps);
    }
}
