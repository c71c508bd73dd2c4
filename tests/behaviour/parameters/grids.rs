//! Parameters with a resolution.

use vmrp::method::Adaptive;

use super::support::*;

with_every_method!(whole_numbers_stay_whole, finds_the_best_code_of_a_dac, flips_a_switch);

fn on_grid(start: Real, resolution: Real, bounds: (Real, Real)) -> Declared {
    Declared { start, resolution: Some(resolution), bounds: Some(bounds), ..Declared::default() }
}

fn whole_numbers_stay_whole<M: Method>() {
    for step in [Some(0.5), None] {
        let whole = Declared { step, ..on_grid(60.0, 1.0, (1.0, 100.0)) };
        let params = [whole, whole, Declared { step, ..Declared::default() }];
        let config = config(&params.map(Declared::param)).method::<M>();
        for run in runs(config, |&[a, _, x]| bowl_at([17.3, 0.5])(&[a, x])) {
            run.assert_obeys(&params);
            assert!(run.asked.iter().all(|[a, b, _]| a.fract() == 0.0 && b.fract() == 0.0));
            run.assert_converged_at([17.0, run.point()[1], 0.5]);
        }
    }
}

fn finds_the_best_code_of_a_dac<M: Method>() {
    let params = [on_grid(2048.0, 1.0, (0.0, 4095.0)); 3];
    let config = config(&params.map(Declared::param)).method::<M>();
    for run in runs(config, bowl_at([17.2, 3000.7, 5000.0])) {
        run.assert_obeys(&params);
        assert_eq!(run.point()[2], 4095.0, "{run}");
        // The cost is near 1e6, so in f32 it cannot tell the last few codes apart.
        run.assert_within(by_width(2.0, 0.0), [17.0, 3001.0, 4095.0]);
        run.assert_status(Status::Converged);
    }
}

fn flips_a_switch<M: Method>() {
    let params = [on_grid(0.0, 1.0, (0.0, 1.0)), on_grid(1.0, 1.0, (0.0, 1.0))];
    for run in runs(config(&params.map(Declared::param)).method::<M>(), bowl_at([0.8, 0.3])) {
        run.assert_obeys(&params);
        run.assert_converged_at([1.0, 0.0]);
    }
}

#[test]
fn a_decimal_grid_reaches_the_last_cell_inside_its_bounds() {
    let params = [on_grid(0.3, 0.1, (-0.7, 0.7)), on_grid(0.3, 0.1, (-0.75, 0.75))];
    for (sign, last) in [(1.0, -0.7), (-1.0, 0.7)] {
        for run in runs(config(&params.map(Declared::param)), |[x, y]| sign * (x + y)) {
            run.assert_obeys(&params);
            run.assert_converged_at([last; 2]);
        }
    }
}

#[test]
fn a_grid_finer_than_the_float_is_continuous() {
    for run in runs(config(&[Param::new(1.0).resolution(1e-30); 2]), bowl_at([3.3, -0.7])) {
        run.assert_converged_at([3.3, -0.7]);
    }
}

#[test]
fn a_coarse_grid_does_not_hold_back_a_continuous_parameter() {
    let params = [Param::new(8.0).resolution(1.0), Param::new(0.0), Param::new(0.0)];
    let cost = |&[a, x, y]: &[Real; 3]| (a - 2.4).powi(2) + rosenbrock(&[x, y]);
    for seed in seeds(200) {
        Run::finished(config(&params), seed, cost)
            .assert_within((2.0 * CLOSE).max(1e-4), [2.0, 1.0, 1.0]);
    }
}

#[test]
fn the_solution_is_on_the_grid_under_noise() {
    let params = [on_grid(20.0, 0.25, (-30.0, 30.0)); 2];
    let mut chance = Chance::new(0);
    let noisy = |point: &[Real; 2]| bowl_at([3.1, -2.0])(point) + 0.1 * chance.normal();
    for run in runs(config(&params.map(Declared::param)).budget(400), noisy) {
        run.assert_obeys(&params);
        run.assert_within(0.4, [3.1, -2.0]);
    }
}

/// The queries that repeat an earlier one, and all queries, up to the best one.
fn repeats_on_the_way<const K: usize>(run: &Run<K, Adaptive, LARGE>) -> (usize, usize) {
    let way = &run.asked[..=run.told.iter().position(|&value| value == run.value()).unwrap()];
    ((0..way.len()).filter(|&i| way[..i].contains(&way[i])).count(), way.len())
}

/// The share of repeats on a rotated quadratic in a range of 10.
fn share_of_repeats<const N: usize>(resolution: Real) -> f64 {
    let config = padded::<LARGE>(&[Param::new(-4.0).bounds(-5.0, 5.0).resolution(resolution); N]);
    let (mut repeats, mut queries) = (0, 0);
    for seed in seeds(100) {
        let mut chance = Chance::new(seed);
        let ellipsoid = Ellipsoid::<N>::new(10.0, &mut chance);
        let centre = [(); N].map(|()| chance.between(-3.0, 3.0));
        let run = Run::finished(config, seed, |point| ellipsoid.cost_around(&centre, point));
        run.assert_within(4.0 * resolution, centre);
        let counts = repeats_on_the_way(&run);
        (repeats, queries) = (repeats + counts.0, queries + counts.1);
    }
    let share = repeats as f64 / queries as f64;
    report(&format!("N = {N}, resolution {resolution}: {share:.3} of {queries} queries repeat"));
    share
}

#[test]
fn at_most_one_query_in_ten_is_a_repeat() {
    let shares =
        [share_of_repeats::<4>(0.002), share_of_repeats::<8>(0.002), share_of_repeats::<8>(0.1)];
    assert!(shares.iter().all(|&share| share <= 0.1), "{shares:?}");
}

/// The checks for noise weigh more in a run of a few dozen queries, and a small grid has few
/// points to choose from.
#[test]
fn a_short_run_repeats_at_most_one_query_in_five() {
    let shares =
        [share_of_repeats::<2>(0.002), share_of_repeats::<2>(0.1), share_of_repeats::<4>(0.1)];
    assert!(shares.iter().all(|&share| share <= 1.0 / 5.0), "{shares:?}");
}

#[test]
fn a_fine_grid_costs_few_evaluations() {
    let config = padded::<LARGE>(&[Param::new(2048.0).bounds(0.0, 4095.0).resolution(1.0); 8]);
    let evaluations = median(seeds(20).map(|seed| {
        let ellipsoid = Ellipsoid::<8>::new(10.0, &mut Chance::new(seed));
        Run::finished(config, seed, |point| ellipsoid.cost_around(&[700.3; 8], point)).evaluations()
    }));
    report(&format!("eight 12-bit codes: median {evaluations} evaluations"));
    assert!(evaluations <= 500, "{evaluations} evaluations");
}

#[test]
fn leaves_a_bound_faster_than_cell_by_cell() {
    let config = config(&[Param::new(0.0).bounds(0.0, 4095.0).resolution(1.0); 2]);
    for run in runs(config, bowl_at([300.2, 150.9])) {
        run.assert_converged_at([300.0, 151.0]);
        assert!(run.evaluations() < 150, "{run}");
    }
}
