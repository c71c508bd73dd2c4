//! A run with limits ends by itself, and in the right place.

use super::support::*;

fn guarded<const K: usize>(
    params: &[Param<Real>],
    seed: u64,
    evaluations: usize,
    measure: impl Fn(&Point, &mut Chance) -> (Real, [Real; K]),
) -> Reader<0, LIMITS> {
    run_readings(config(params).limits(), seed, evaluations, |point, chance| {
        let (cost, limits) = measure(point, chance);
        reply(cost, &[], &limits)
    })
}

#[test]
fn limits_that_contradict_each_other_are_not_met() {
    let params = [9.0, 1.0].map(|start| Param::new(start).bounds(0.0, 10.0));
    assert_passes(95, |seed| {
        let run = guarded(&params, seed, 5000, |&[x, y, ..], _| {
            (x + y, [6.0 - x - 2.0 * y, x + 2.0 * y - 5.0])
        });
        require!(run.status() == Status::LimitsNotMet, run.status(), run.solution());
        Ok(())
    });
}

#[test]
fn two_limits_that_leave_one_way_free_converge() {
    assert_passes(95, |seed| {
        let run =
            guarded(&[Param::new(0.0).bounds(-5.0, 5.0); 3], seed, 5000, |&[a, b, c, ..], _| {
                (-a - b - c, [squares(&[a, b, c]) - 3.0, a - 0.5])
            });
        require!(run.status() == Status::Converged, run.status(), run.solution());
        require!(
            gap(&answer(&run), &[0.5, 1.1726, 1.1726]) <= by_width(CLOSE, 1e-4),
            run.solution()
        );
        Ok(())
    });
}

#[test]
fn a_curved_limit_does_not_keep_a_run_going() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let run = guarded(&[Param::new(0.0).bounds(-5.0, 5.0); 4], seed, 20_000, |x, _| {
            (plant.cost(x), [squares(&x[..4]) - 1.0])
        });
        require!(run.status().is_done(), run.solution());
        Ok(())
    });
}

#[test]
fn a_noisy_limit_that_levels_off_converges_just_inside() {
    assert_passes(95, |seed| {
        let run = guarded(&[Param::new(8.0).bounds(0.0, 10.0)], seed, 20_000, |&[x, ..], e| {
            (x, [(2.0 - x).max(-1.0) + 0.2 * e.normal()])
        });
        require!(run.status() == Status::Converged, run.status(), run.solution());
        require!((2.0..=3.5).contains(&answer(&run)[0]), run.solution());
        Ok(())
    });
}

#[test]
fn two_switches_find_their_best_setting_within_a_limit() {
    let switches = [Param::new(2.0).bounds(1.0, 2.0).resolution(1.0); 2];
    assert_passes(95, |seed| {
        let run =
            guarded(&switches, seed, 40, |&[a, b, ..], _| (-a - 2.0 * b, [3.0 * a + b - 6.0]));
        require!(answer(&run)[..2] == [1.0, 2.0], run.solution(), run.status());
        Ok(())
    });
}
