//! Sufficient decrease: f(x⁺) ≤ (1 − γ)·f(x) + γ·minₜ f(x + tu).

use vmrp::method::{FixedMetric, Method, OnePlusOneEs, RandomPursuit, VariableMetric};

use crate::lines::{Line, Lines};
use crate::quadratic::Spectrum;
use crate::sample::Mean;
use crate::{N, SEEDS, optimizer, sphere};

/// The line search trusts its parabola out to this many probe lengths.
const REACH_IN_PROBES: f64 = 10.0;

/// Each searched line of a run, with the line after it.
fn searches<M: Method>(
    cost: impl Fn(&[f64; N]) -> f64,
    start: [f64; N],
    seed: u64,
) -> Vec<[Line<N>; 2]> {
    let lines: Vec<_> = Lines::new(optimizer::<M>(start, seed), cost).take(300).collect();
    let pairs = lines.windows(2).map(|pair| [pair[0], pair[1]]);
    pairs.filter(|[line, _]| line.evaluations == 3).collect()
}

fn is_exact_on_quadratics<M: Method>() {
    let (mut exact, mut cut_short) = (0, 0);
    for seed in 0..20 {
        let cost = Spectrum::HalfSmall.rotated::<N>(100.0, seed);
        let hessian = cost.hessian();
        for [line, next] in searches::<M>(|x| cost.value(x), cost.corner(), seed) {
            let bend = &hessian * line.direction;
            let vertex = -bend.dot(&line.origin) / bend.dot(&line.direction);
            let reach = REACH_IN_PROBES * line.probe;
            let best = line.origin + line.direction * vertex.clamp(-reach, reach);
            let [before, after, least] =
                [line.origin, next.origin, best].map(|x| cost.value(x.as_ref()));
            assert!((after - least).abs() <= 1e-9 * before, "{after} is not {least}: {line:?}");
            *if vertex.abs() <= reach { &mut exact } else { &mut cut_short } += 1;
        }
    }
    assert!(exact > 2000 && exact > 20 * cut_short, "{exact} exact lines, {cut_short} cut short");
}

#[test]
fn gamma_is_one_on_quadratics_when_the_vertex_is_in_reach() {
    is_exact_on_quadratics::<RandomPursuit>();
    is_exact_on_quadratics::<FixedMetric>();
    is_exact_on_quadratics::<VariableMetric>();
}

/// Kinks and ripples, on which a parabola's vertex is often worse than the origin.
fn rugged(point: &[f64; N]) -> f64 {
    point.iter().map(|x| x.abs() + (5.0 * x).sin().powi(2)).sum()
}

fn never_rises<M: Method>() {
    let (mut moves, mut stays) = (0, 0);
    for seed in 0..20 {
        for [line, next] in searches::<M>(rugged, [3.0; N], seed).into_iter().take(40) {
            let rise = rugged(next.origin.as_ref()) - rugged(line.origin.as_ref());
            // The origins are midpoints, and carry their rounding.
            assert!(rise < 1e-12, "f rose by {rise}: {line:?}");
            *if rise < -1e-12 { &mut moves } else { &mut stays } += 1;
        }
    }
    assert!(moves > 50 && stays > 50, "{moves} moves, {stays} stays");
}

#[test]
fn no_line_increases_a_rugged_cost() {
    never_rises::<RandomPursuit>();
    never_rises::<FixedMetric>();
    never_rises::<VariableMetric>();
}

/// On the sphere at distance r, σ = 1.224·r/n is best, and γ tends to 0.4 as n grows.
#[test]
fn the_es_at_its_best_sigma_has_a_sufficient_gamma_in_expectation() {
    let cost = sphere();
    let start = cost.eigenvectors[0].map(|x| x * N as f64 / 1.224);
    let exact_gain = cost.value(&start) / N as f64;
    let gamma = |seed| {
        let mut trials = Lines::new(optimizer::<OnePlusOneEs>(start, seed), |x| cost.value(x));
        trials.answer();
        (cost.value(&start) - trials.optimizer.solution().value().unwrap()) / exact_gain
    };
    (0..SEEDS).map(gamma).collect::<Mean>().assert_clearly_above(1.0 / 3.0);
}

/// Each tenfold approach takes some successes from the balance, which is why n is large here.
#[test]
fn the_es_succeeds_about_one_try_in_five() {
    const WIDE: usize = 100;
    let config = vmrp::Config::new([vmrp::Param::new(1.0); WIDE]).method::<OnePlusOneEs>();
    let mut optimizer = vmrp::Optimizer::new(config.budget(10_000)).unwrap();
    let (mut best, mut successes) = (f64::INFINITY, 0);
    optimizer.run(|point| {
        let value = point.iter().map(|x| x * x).sum();
        successes += u32::from(value < best);
        best = best.min(value);
        value
    });
    let rate = f64::from(successes) / optimizer.evaluations() as f64;
    assert!((0.19..0.21).contains(&rate), "success rate {rate}");
    assert!(best < 1e-10, "{best}");
}
