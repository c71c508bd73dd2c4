//! The published theory, checked on the library's queries and read-outs.
//!
//! Each bound is tested on the factor of one step. After many steps a sample mean lies far below
//! its expectation, and would pass whatever the code did.

#[path = "../examples/talk/bounds.rs"]
mod bounds;
#[path = "theory/lines.rs"]
mod lines;
#[path = "../examples/talk/quadratic.rs"]
mod quadratic;
#[path = "theory/sample.rs"]
mod sample;

#[path = "theory/decrease.rs"]
mod decrease;
#[path = "theory/directions.rs"]
mod directions;

use lines::{Line, Lines};
use quadratic::{Matrix, Quadratic, Spectrum, from_rows, metric_for};
use sample::Mean;
use vmrp::method::{FixedMetric, Method, MetricMethod, RandomPursuit, VariableMetric};
use vmrp::{Config, Optimizer, Param};

/// Small, so that the factors lie many standard errors from 1 and from each other.
const N: usize = 6;
const SEEDS: u64 = 10_000;
/// The factor of a line search along a uniform direction on the sphere: 1 − E[u₁²].
const SPHERE_FACTOR: f64 = 1.0 - 1.0 / N as f64;
/// Runs end here, well before rounding blurs their lines.
const TARGET: f64 = 1e-12;

type Rows = [[f64; N]; N];

/// With steps of 1, the search's coordinates are those of the theory.
fn optimizer<M: Method>(start: [f64; N], seed: u64) -> Optimizer<f64, N, M> {
    let config = Config::new(start.map(|x| Param::new(x).step(1.0))).method::<M>();
    Optimizer::new(config.seed(seed).target(TARGET)).unwrap()
}

fn with_metric<M: MetricMethod>(start: [f64; N], metric: &Rows, seed: u64) -> Optimizer<f64, N, M> {
    let mut optimizer = optimizer(start, seed);
    optimizer.set_metric(metric).unwrap();
    optimizer
}

fn sphere() -> Quadratic<N> {
    Quadratic::rotated([1.0; N], 0)
}

fn factor(cost: &Quadratic<N>, before: &Line<N>, after: &Line<N>) -> f64 {
    cost.value(after.origin.as_ref()) / cost.value(before.origin.as_ref())
}

/// The mean over seeds of f(x₁)/f(x₀), where one step takes `lines_per_step` lines.
fn first_factor<M: Method>(
    cost: &Quadratic<N>,
    lines_per_step: usize,
    start: impl Fn(u64) -> Optimizer<f64, N, M>,
) -> Mean {
    let first_step = |seed| {
        let mut steps = Lines::new(start(seed), |x| cost.value(x)).step_by(lines_per_step);
        factor(cost, &steps.next().unwrap(), &steps.next().unwrap())
    };
    (0..SEEDS).map(first_step).collect()
}

mod random_pursuit {
    use super::*;

    #[test]
    fn meets_its_bound_exactly_on_the_sphere() {
        let cost = sphere();
        let factor = first_factor(&cost, 1, |seed| optimizer::<RandomPursuit>([1.0; N], seed));
        factor.assert_near(bounds::random_pursuit(&cost.hessian()));
        factor.assert_near(SPHERE_FACTOR);
    }

    /// On the sphere the factors of one run are independent, so they may be pooled.
    #[test]
    fn keeps_that_factor_through_whole_runs() {
        let cost = sphere();
        let run = |seed| {
            let optimizer = optimizer::<RandomPursuit>([1.0; N], seed);
            let lines: Vec<_> = Lines::new(optimizer, |x| cost.value(x)).collect();
            lines.windows(2).map(|pair| factor(&cost, &pair[0], &pair[1])).collect::<Vec<_>>()
        };
        (0..200).flat_map(run).collect::<Mean>().assert_near(SPHERE_FACTOR);
    }

    /// The flattest eigenvector is the worst start.
    #[test]
    fn obeys_its_bound_from_the_worst_start() {
        for spectrum in Spectrum::BOTH {
            for condition in [3.0, 30.0] {
                let cost = spectrum.rotated(condition, 1);
                first_factor(&cost, 1, |seed| {
                    optimizer::<RandomPursuit>(cost.eigenvectors[0], seed)
                })
                .assert_factor_at_most(bounds::random_pursuit(&cost.hessian()));
            }
        }
    }
}

mod fixed_metric {
    use super::*;

    fn factor_and_bound(cost: &Quadratic<N>, metric: &Rows, start: [f64; N]) -> (Mean, f64) {
        let factor = first_factor(cost, 1, |seed| with_metric::<FixedMetric>(start, metric, seed));
        (factor, bounds::fixed_metric(&cost.hessian(), &from_rows(metric)))
    }

    #[test]
    fn turns_any_quadratic_into_the_sphere_with_the_inverse_hessian() {
        for spectrum in Spectrum::BOTH {
            let cost = spectrum.rotated(1e4, 2);
            let metric = metric_for(&cost.hessian());
            let (factor, bound) = factor_and_bound(&cost, &metric, cost.eigenvectors[0]);
            assert!((bound - (1.0 - 1.0 / (N + 2) as f64)).abs() < 1e-9);
            factor.assert_factor_at_most(bound);
            factor.assert_near(SPHERE_FACTOR);
        }
    }

    #[test]
    fn obeys_its_bound_with_a_metric_that_is_off() {
        let cost = Spectrum::HalfSmall.rotated(1e4, 3);
        // Σ = L·M·Lᵀ with LLᵀ = H⁻¹, so that HΣ has M's eigenvalues and Σ has other axes than H.
        let root = from_rows::<N>(&metric_for(&cost.hessian())).cholesky().unwrap().unpack();
        for spectrum in Spectrum::BOTH {
            let mismatch = spectrum.rotated::<N>(5.0, 4);
            let metric = quadratic::to_rows(&(&root * mismatch.hessian() * root.transpose()));
            let worst = &root * nalgebra::DVector::from_row_slice(&mismatch.eigenvectors[0]);
            let (factor, bound) =
                factor_and_bound(&cost, &metric, std::array::from_fn(|i| worst[i]));
            factor.assert_factor_at_most(bound);
        }
    }
}

mod hessian_update {
    use super::*;

    /// One update: the unit vector v, and E = X − H before and after.
    struct Update {
        direction: Matrix,
        before: Matrix,
        after: Matrix,
    }

    impl Update {
        fn factor(&self) -> f64 {
            self.after.norm_squared() / self.before.norm_squared()
        }

        /// 1 − (2 + (Tr E)²/‖E‖²_F)/(n(n + 2))
        fn expected_factor(&self) -> f64 {
            let trace_share = self.before.trace().powi(2) / self.before.norm_squared();
            1.0 - (2.0 + trace_share) / (N * (N + 2)) as f64
        }
    }

    /// The updates of a run, from the first for which X is known.
    fn updates(
        cost: &Quadratic<N>,
        optimizer: Optimizer<f64, N, VariableMetric>,
    ) -> impl Iterator<Item = Update> {
        let hessian = cost.hessian();
        let mut lines = Lines::new(optimizer, |x| cost.value(x));
        let step = move || {
            let before = lines.optimizer.hessian();
            let direction = Matrix::from_row_slice(N, 1, lines.next()?.direction.as_slice());
            let after = from_rows(&lines.optimizer.hessian()?) - &hessian;
            lines.next()?;
            Some(before.map(|x| Update { direction, before: from_rows(&x) - &hessian, after }))
        };
        std::iter::from_fn(step).flatten()
    }

    fn first_factor_with_error(eigenvalues: [f64; N]) -> Mean {
        let cost = Quadratic::rotated([2.0, 3.0, 5.0, 8.0, 13.0, 21.0], 5);
        let metric = metric_for(&(cost.hessian() + Quadratic::rotated(eigenvalues, 6).hessian()));
        let first = |seed| updates(&cost, with_metric([1.0; N], &metric, seed)).next().unwrap();
        (0..SEEDS).map(|seed| first(seed).factor()).collect()
    }

    /// The first hundred updates of cold runs, in which X is often indefinite.
    fn cold_updates(cost: &Quadratic<N>) -> impl Iterator<Item = Update> {
        (0..100).flat_map(|seed| updates(cost, optimizer(cost.corner(), seed)).take(100))
    }

    #[test]
    fn meets_its_bound_exactly_when_the_error_has_no_trace() {
        first_factor_with_error([1.0, 1.0, 1.0, -1.0, -1.0, -1.0])
            .assert_near(bounds::hessian_update(N));
    }

    /// With E = vvᵀ, (Tr E)²/‖E‖²_F is 1.
    #[test]
    fn beats_its_bound_by_the_predicted_amount_when_the_error_has_a_trace() {
        let factor = first_factor_with_error([7.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        factor.assert_factor_at_most(bounds::hessian_update(N));
        factor.assert_near(1.0 - 3.0 / (N * (N + 2)) as f64);
    }

    /// Each surprise has mean zero given the past, so those of one run are uncorrelated.
    #[test]
    fn keeps_its_expected_factor_while_the_estimate_is_indefinite() {
        let cost = Spectrum::HalfSmall.rotated(1e4, 7);
        cold_updates(&cost)
            .filter(|update| (&update.before + cost.hessian()).cholesky().is_none())
            .map(|update| update.factor() - update.expected_factor())
            .collect::<Mean>()
            .assert_near(0.0);
    }

    /// X ← X + (c − vᵀXv)·vvᵀ is E ← E − (vᵀEv)·vvᵀ. So X is never altered, nor an update rejected.
    #[test]
    fn follows_the_formula_at_every_step() {
        let cost = Spectrum::OneSmall.rotated(1e4, 8);
        let mut count = 0;
        for Update { direction, before, after } in cold_updates(&cost) {
            let projector = &direction * direction.transpose();
            let expected = &before - &projector * before.dot(&projector);
            assert!((after - expected).norm() < 1e-6 * before.norm(), "update {count}");
            count += 1;
        }
        assert!(count > 5000, "only {count} updates");
    }
}

mod variable_metric {
    use super::*;

    /// The update's line, and the search's.
    const LINES_PER_STEP: usize = 2;

    /// X overrates the curvature of the flattest direction, and the start lies along it. That puts
    /// all of the allowed error where it hurts most.
    #[test]
    fn obeys_one_bound_for_every_hessian_once_the_estimate_is_close() {
        for (spectrum, condition, c) in [
            (Spectrum::OneSmall, 1.0, 0.1),
            (Spectrum::OneSmall, 1e6, 0.1),
            (Spectrum::HalfSmall, 1e3, 0.1),
            (Spectrum::HalfSmall, 1e6, 0.5),
        ] {
            let cost = spectrum.rotated(condition, 9);
            let mut estimate = cost.clone();
            estimate.eigenvalues[0] += c;
            let metric = metric_for(&estimate.hessian());
            let start = |seed| with_metric::<VariableMetric>(cost.eigenvectors[0], &metric, seed);
            first_factor(&cost, LINES_PER_STEP, start)
                .assert_factor_at_most(bounds::variable_metric(N, c));
        }
    }

    #[test]
    fn learns_its_way_to_that_bound_from_a_cold_start() {
        const C: f64 = 0.1;
        let cost = Spectrum::OneSmall.rotated(100.0, 10);
        // Far out, so that many steps are left once X is close.
        let start = cost.corner().map(|x| 1e6 * x);
        let hessian = cost.hessian();
        let is_close = |estimate: Rows| (from_rows(&estimate) - &hessian).norm() <= C;
        let run = |seed| {
            let mut lines = Lines::new(optimizer(start, seed), |x| cost.value(x));
            while !lines.optimizer.hessian().is_some_and(is_close) && lines.nth(1).is_some() {}
            let steps: Vec<_> = lines.step_by(LINES_PER_STEP).collect();
            steps.windows(2).map(|pair| factor(&cost, &pair[0], &pair[1])).collect::<Vec<_>>()
        };
        (0..100)
            .flat_map(run)
            .collect::<Mean>()
            .assert_factor_at_most(bounds::variable_metric(N, C));
    }

    #[test]
    fn takes_two_evaluations_for_the_update_and_three_for_the_search() {
        let cost = Spectrum::HalfSmall.rotated(100.0, 11);
        let optimizer = optimizer::<VariableMetric>(cost.corner(), 0);
        let lines: Vec<_> = Lines::new(optimizer, |x| cost.value(x)).take(200).collect();
        assert_eq!(lines.len(), 200);
        for [update, search] in lines.as_chunks().0 {
            assert_eq!((update.evaluations, search.evaluations), (2, 3));
            assert!((search.origin - update.origin).norm() < 1e-12, "the update moved the iterate");
        }
    }
}
