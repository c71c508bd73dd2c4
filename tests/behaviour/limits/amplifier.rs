//! A two-stage Miller op-amp: the least supply current for a gain, a bandwidth and a phase margin.
//! Its seven sizes are on log scales, and its limits are curved, so a search can collapse on them.

use std::array::from_fn;
use std::f64::consts::TAU;

use crate::in_f64::*;

/// The widths of the input pair, its mirror and the output transistor and their length, in µm; the
/// two stages' currents, in µA; and the Miller capacitor, in pF.
type Sizes = [f64; LARGE];

const RANGES: [(f64, f64); 7] = [
    (1.0, 500.0),
    (1.0, 500.0),
    (1.0, 500.0),
    (0.2, 5.0),
    (0.1, 500.0),
    (0.1, 2000.0),
    (0.1, 20.0),
];
const LOAD: f64 = 2.0;

/// In µS, from weak to strong inversion.
fn transconductance(current: f64, width: f64, length: f64) -> f64 {
    let inversion = current / (0.5 * width / length);
    current / 0.035 * 2.0 / (1.0 + (1.0 + 4.0 * inversion).sqrt())
}

fn supply(&[.., first, second, _, _]: &Sizes) -> f64 {
    first + second
}

/// What is missing of 70 dB, of 5 MHz and of 60°.
fn shortfalls(&[pair, mirror, output, length, first, second, miller, _]: &Sizes) -> [f64; 3] {
    let [of_pair, of_mirror] = [pair, mirror].map(|w| transconductance(first / 2.0, w, length));
    let of_output = transconductance(second, output, length);
    let (modulation, gate) = (0.1 / length, |width: f64| 0.004 * width * length);
    let gain = of_pair / (modulation * first) * of_output / (2.0 * modulation * second);
    let crossover = of_pair / miller;
    let output_pole = of_output / (LOAD + gate(output) * (1.0 + LOAD / miller));
    let mirror_pole = of_mirror / (2.0 * gate(mirror) + 0.001 * pair);
    let lags = [output_pole, mirror_pole, of_output / miller].map(|at| (crossover / at).atan());
    let margin = 90.0 - lags.iter().sum::<f64>().to_degrees();
    [70.0 - 20.0 * gain.log10(), 5.0 - crossover / TAU, 60.0 - margin]
}

/// The share of the current that the best of many points within 1% saves, and meets the limits.
fn saving_nearby(sizes: &Sizes, chance: &mut Chance) -> f64 {
    let mut nudge = |i: usize| match RANGES.get(i) {
        Some(&(low, high)) => (sizes[i] * chance.between(0.99, 1.01)).clamp(low, high),
        None => sizes[i],
    };
    let nearby = (0..20_000).map(|_| from_fn(&mut nudge));
    let allowed = nearby.filter(|near| shortfalls(near).iter().all(|&limit| limit <= 0.0));
    allowed.map(|near| 1.0 - supply(&near) / supply(sizes)).fold(0.0, f64::max)
}

#[test]
fn it_converges_and_only_where_no_point_nearby_is_clearly_better() {
    let mut converged = 0;
    for seed in 0..16 {
        let mut chance = Chance::new(seed);
        let params = RANGES.map(|(low, high)| {
            Param::new(low * (high / low).powf(chance.between(0.2, 0.8)))
                .log_scale()
                .bounds(low, high)
        });
        let run = run_readings(padded(&params).limits::<LIMITS>(), seed, 5000, |sizes, _| {
            reply(supply(sizes), &[], &shortfalls(sizes))
        });
        let (sizes, status) = (answer(&run), run.status());
        let (current, saving) = (supply(&sizes), saving_nearby(&sizes, &mut chance));
        let figure =
            format!("start {seed}: {status} after {} at {current:.2} µA", run.evaluations());
        report(&figure);
        if status == Status::Converged {
            assert!(saving <= 0.002, "{figure}, where {saving:.4} of it can be saved");
            converged += 1;
        }
    }
    assert!(converged >= 15, "{converged} of 16 converge");
}
