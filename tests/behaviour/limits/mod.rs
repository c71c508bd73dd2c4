//! Experiments that measure limits.

in_both_floats!(stopping);

mod amplifier;
mod awkward;
mod coarse;
mod feasible_start;
mod noisy;
mod optimality;
mod options;
mod prices;
mod reaching;
mod steep;
mod unmet;

use crate::in_f32::*;

type Guarded = Reader<0, LIMITS>;

/// The point of the unit disc that is nearest to the bowl's optimum.
const ON_DISC: [f32; 2] = [std::f32::consts::FRAC_1_SQRT_2; 2];

fn disc(&[x, y, ..]: &Point) -> f32 {
    x * x + y * y - 1.0
}

/// Two parameters, each of which starts anywhere from `low` to `high`.
fn between(low: f32, high: f32, seed: u64) -> Config<f32, N> {
    let mut chance = Chance::new(!seed);
    config(&[(); 2].map(|()| Param::new(chance.between(low, high)).step(0.5)))
}

fn inside(seed: u64) -> Config<f32, N> {
    between(-0.7, 0.7, seed)
}

/// The bowl under exact `limits`.
fn guarded<const K: usize>(
    config: Config<f32, N>,
    seed: u64,
    evaluations: usize,
    limits: impl Fn(&Point) -> [f32; K],
) -> Guarded {
    run_readings(config.limits(), seed, evaluations, |x, _| reply(bowl(x), &[], &limits(x)))
}

/// Nearly every run converges at `optimum`, meets the limits there, and reports their readings.
#[track_caller]
fn assert_converges<const K: usize>(
    problem: impl Fn(u64) -> Config<f32, N>,
    optimum: &[f32],
    limits: impl Fn(&Point) -> [f32; K],
) {
    assert_passes(95, |seed| {
        let run = guarded(problem(seed), seed, 1000, &limits);
        let (point, readings) = (answer(&run), limits(&answer(&run)));
        require!(run.status() == Status::Converged, run.status(), point);
        require!(gap(&point, optimum) < 0.01, point, run.evaluations());
        assert!(readings.iter().all(|&limit| limit <= 0.0), "seed {seed}: {readings:?}");
        assert_eq!(run.limits().unwrap()[..K], readings, "seed {seed}");
        Ok(())
    });
}
