//! The settings of a parameter combine freely, with every method.

use super::support::*;

with_every_method!(every_combination_is_obeyed_and_converges);

const OPTIMUM: Real = 3.25;

/// Each of five settings is present or absent.
fn combination(number: u64) -> Declared {
    let has = |setting: u32| number >> setting & 1 == 1;
    Declared {
        start: 8.0,
        step: has(0).then_some(1.0),
        bounds: has(1).then_some((0.5, 10.0)),
        resolution: has(2).then_some(0.25),
        max_move: has(3).then_some(0.75),
        log_scale: has(4),
    }
}

fn every_combination_is_obeyed_and_converges<M: Method>() {
    for seed in (0..32 * 32).step_by(by_effort(7, 1)) {
        let (first, second) = (seed / 32, seed % 32);
        let fixed = Declared { bounds: Some((8.0, 8.0)), ..combination(first ^ second) };
        let params = [combination(first), fixed, combination(second)];
        let config = config(&params.map(Declared::param)).method::<M>();
        let (config, sign) = if seed % 3 == 0 { (config.maximize(), -1.0) } else { (config, 1.0) };
        let run = Run::finished(config, seed, |&[x, _, y]| sign * bowl_at([OPTIMUM; 2])(&[x, y]));
        run.assert_obeys(&params);
        let error = distance(&run.point(), &[OPTIMUM, 8.0, OPTIMUM]);
        assert!(error <= CLOSE && run.status() == Status::Converged, "{run}, {params:?}");
    }
}
