//! A stop on two curved limits, with a cost that is very steep near a bound.

use crate::in_f64::*;

/// The cost is Σ weightᵢ/xᵢ, which has a pole just beyond each lower bound. Two balls touch at the best
/// point, where their normals add up to the way downhill.
#[test]
fn it_converges_on_both_limits_at_the_best_point() {
    assert_passes(95, |seed| {
        let mut chance = Chance::new(!seed);
        let mut decades = |low: f64, high: f64| chance.between(low.ln(), high.ln()).exp();
        let (size, floor) = (decades(1e-2, 1e3), decades(1e-7, 1e-2));
        let (weights, best) =
            ([(); 4].map(|()| decades(0.1, 10.0)), [(); 4].map(|()| decades(0.3, 1.0)));
        let shares = [(); 4].map(|()| chance.between(0.1, 0.9));
        let cost = |x: &[f64]| (0..4).map(|i| weights[i] / x[i]).sum::<f64>();
        let middles = [shares, shares.map(|share| 1.0 - share)].map(|shares| {
            let normal: [f64; 4] =
                head(&[0, 1, 2, 3].map(|i| shares[i] * weights[i] / best[i].powi(2)));
            minus(&best, &normal.map(|entry| 2.0 * entry / squares(&normal).sqrt()))
        });
        let starts = [(); 4].map(|()| size * chance.between(0.02, 2.0));
        let params = starts.map(|start| Param::new(start).bounds(size * floor, size * 5.0));
        let run = run_readings(config(&params).limits::<LIMITS>(), seed, 2000, |point, _| {
            let x = point.map(|x| x / size);
            reply(cost(&x), &[], &middles.map(|middle| squares(&minus(&x, &middle)) - 4.0))
        });
        let left = cost(&answer(&run).map(|x| x / size)) / cost(&best) - 1.0;
        require!(run.status() == Status::Converged && left < 1e-4, run.status(), left);
        Ok(())
    });
}
