//! The bounds need directions that really are uniform or Gaussian: their moments up to the fourth.

use nalgebra::{SMatrix, SVector};
use vmrp::Optimizer;
use vmrp::method::{FixedMetric, Method, OnePlusOneEs, RandomPursuit, VariableMetric};

use crate::lines::Lines;
use crate::quadratic::{Quadratic, Spectrum, metric_for};
use crate::sample::Mean;
use crate::{N, Rows, SEEDS, optimizer, sphere, with_metric};

type Vector = SVector<f64, N>;

/// Checks a sample against a spherical law with E[uᵢ²] = `second` and E[uᵢ²uⱼ²] = `mixed_fourth`.
/// Normalized draws from a cube have the right second moments, but not the fourth.
fn assert_spherical(sample: &[Vector], second: f64, mixed_fourth: f64) {
    let mean = |moment: &dyn Fn(&Vector) -> f64| sample.iter().map(moment).collect::<Mean>();
    for i in 0..N {
        mean(&|u| u[i]).assert_near(0.0);
        mean(&|u| u[i].powi(2)).assert_near(second);
        mean(&|u| u[i].powi(3)).assert_near(0.0);
        for j in 0..i {
            mean(&|u| u[i] * u[j]).assert_near(0.0);
        }
    }
    // Summed over the axes, which is sharper.
    mean(&|u| u.map(|x| x.powi(4)).mean()).assert_near(3.0 * mixed_fourth);
    mean(&|u| (0..N).map(|i| (u[i] * u[(i + 1) % N]).powi(2)).sum::<f64>() / N as f64)
        .assert_near(mixed_fourth);
}

fn assert_uniform(sample: &[Vector]) {
    assert_spherical(sample, 1.0 / N as f64, 1.0 / (N * (N + 2)) as f64);
}

/// For uniform directions in pairs.
fn assert_independent(sample: &[Vector]) {
    let cosines = || sample.as_chunks().0.iter().map(|[u, v]| u.dot(v));
    cosines().collect::<Mean>().assert_near(0.0);
    cosines().map(|cosine| cosine * cosine).collect::<Mean>().assert_near(1.0 / N as f64);
}

/// The directions of the first lines of many runs on `cost`, in order.
fn directions<M: Method>(
    cost: &Quadratic<N>,
    start: impl Fn(u64) -> Optimizer<f64, N, M>,
) -> Vec<Vector> {
    let run = |seed| Lines::new(start(seed), |x| cost.value(x)).take(40);
    (0..SEEDS / 20).flat_map(run).map(|line| line.direction).collect()
}

/// A normalized draw from N(0, LLᵀ) is uniform once it is multiplied by L⁻¹ and normalized again.
fn whiten(direction: &Vector, metric: &Rows) -> Vector {
    let root = SMatrix::<f64, N, N>::from(*metric).cholesky().unwrap().unpack();
    root.solve_lower_triangular(direction).unwrap().normalize()
}

#[test]
fn the_es_tries_standard_gaussian_steps() {
    let cost = sphere();
    let first_step = |seed| {
        let mut trials = Lines::new(optimizer::<OnePlusOneEs>([1.0; N], seed), |x| cost.value(x));
        trials.answer().unwrap().add_scalar(-1.0)
    };
    assert_spherical(&(0..2 * SEEDS).map(first_step).collect::<Vec<_>>(), 1.0, 1.0);
}

#[test]
fn the_es_tries_independent_directions_around_its_best_point() {
    let cost = Spectrum::OneSmall.rotated(100.0, 0);
    let mut sample = Vec::new();
    for seed in 0..SEEDS / 50 {
        let optimizer = optimizer::<OnePlusOneEs>(cost.corner(), seed);
        let mut trials = Lines::new(optimizer, |x| cost.value(x));
        for _ in 0..100 {
            let best = Vector::from(*trials.optimizer.solution().point());
            sample.push((trials.answer().unwrap() - best).normalize());
        }
    }
    assert_uniform(&sample);
    assert_independent(&sample);
}

#[test]
fn random_pursuit_searches_uniform_independent_directions() {
    let cost = Spectrum::OneSmall.rotated(100.0, 0);
    let sample = directions(&cost, |seed| optimizer::<RandomPursuit>(cost.corner(), seed));
    assert_uniform(&sample);
    assert_independent(&sample);
}

#[test]
fn fixed_metric_draws_from_the_given_metric_whatever_the_cost() {
    let metric = metric_for(&Spectrum::HalfSmall.rotated::<N>(1e3, 1).hessian());
    let sample = directions(&sphere(), |seed| with_metric::<FixedMetric>([1.0; N], &metric, seed));
    let sample: Vec<_> = sample.iter().map(|direction| whiten(direction, &metric)).collect();
    assert_uniform(&sample);
    assert_independent(&sample);
}

/// Started from X = H, the updates leave X as it is.
#[test]
fn variable_metric_updates_uniformly_and_searches_independently_from_the_inverse_estimate() {
    let cost = Spectrum::HalfSmall.rotated(1e3, 2);
    let metric = metric_for(&cost.hessian());
    let sample =
        directions(&cost, |seed| with_metric::<VariableMetric>(cost.corner(), &metric, seed));
    let steps =
        sample.as_chunks().0.iter().map(|[update, search]| [*update, whiten(search, &metric)]);
    let steps: Vec<_> = steps.collect();
    assert_uniform(&steps.iter().map(|[update, _]| *update).collect::<Vec<_>>());
    assert_uniform(&steps.iter().map(|[_, search]| *search).collect::<Vec<_>>());
    assert_independent(steps.as_flattened());
}

/// With X = LDLᵀ, searches come from N(0, (L|D|Lᵀ)⁻¹), so |D|^½·Lᵀ whitens them.
#[test]
fn variable_metric_takes_absolute_pivots_while_the_estimate_is_indefinite() {
    let cost = Spectrum::HalfSmall.rotated(1e4, 3);
    let mut sample = Vec::new();
    for seed in 0..SEEDS / 50 {
        let mut lines = Lines::new(optimizer(cost.corner(), seed), |x| cost.value(x));
        for _ in 0..100 {
            let search = lines.nth(1).unwrap().direction;
            // nalgebra has UDUᵀ, which is LDLᵀ with the axes in reverse order.
            let estimate: Rows = lines.optimizer.hessian().unwrap();
            let reversed = SMatrix::<f64, N, N>::from_fn(|i, j| estimate[N - 1 - i][N - 1 - j]);
            let nalgebra::UDU { u, d } = reversed.udu().unwrap();
            if d.min() < 0.0 {
                let white = u.transpose() * Vector::from_fn(|i, _| search[N - 1 - i]);
                sample.push(white.component_mul(&d.abs().map(f64::sqrt)).normalize());
            }
        }
    }
    assert_uniform(&sample);
}
