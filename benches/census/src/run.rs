//! Runs a job through the library, on a simulated rig, and notes what a user could see.

use std::array::from_fn;

use bench_kit::dice::Dice;
use vmrp::method::{Adaptive, Lean, Method};
use vmrp::{Config, Finding, Optimizer, Param, Query, Status};

use crate::job::{Axis, Job, L, N, Point, R};
use crate::rig::Rig;

/// A run without a budget must end within this many rounds of n + 1 experiments.
const PATIENCE: u64 = 1000;
/// A restored copy is followed for this many experiments.
const TWIN_LIFE: u64 = 40;

/// Points are coordinates, and values are in the true cost's unit.
#[derive(Debug)]
pub struct Outcome {
    pub status: Status,
    pub evaluations: u64,
    pub answer: Point,
    pub best_sample: Point,
    pub value: Option<f64>,
    pub std_error: Option<f64>,
    pub was_run: bool,
    pub is_unsafe: bool,
    pub twin_differs: Option<bool>,
    pub findings: Vec<Finding>,
    pub bars: Option<Point>,
    /// A point near the answer, the value predicted there, and its error.
    pub prediction: Option<(Point, f64, f64)>,
}

trait Real: vmrp::Float + Into<f64> {
    fn from_f64(x: f64) -> Self;
}

impl Real for f32 {
    fn from_f64(x: f64) -> Self {
        x as f32
    }
}

impl Real for f64 {
    fn from_f64(x: f64) -> Self {
        x
    }
}

/// What only the default method has.
trait Extras<T> {
    fn another(&mut self) -> Option<Query<T, N>> {
        None
    }

    fn insight(&self, _: &[T; N]) -> (Option<[T; N]>, Option<(T, T)>) {
        (None, None)
    }
}

impl<T: Real> Extras<T> for Optimizer<T, N, Lean> {}

impl<T: Real, const A: usize, const B: usize> Extras<T> for Optimizer<T, N, Adaptive, A, B> {
    fn another(&mut self) -> Option<Query<T, N>> {
        self.ask_another()
    }

    fn insight(&self, point: &[T; N]) -> (Option<[T; N]>, Option<(T, T)>) {
        (self.uncertainty(), self.predict(point))
    }
}

/// `best` is the least true cost that can be had.
pub fn run(job: &Job, best: f64, is_lean: bool, trace: bool) -> Outcome {
    if job.has("f32") {
        run_in::<f32>(job, best, is_lean, trace)
    } else {
        run_in::<f64>(job, best, is_lean, trace)
    }
}

fn run_in<T: Real>(job: &Job, best: f64, is_lean: bool, trace: bool) -> Outcome {
    let config = config::<T>(job, best);
    let residuals = if job.has("residuals") { job.term_count() } else { 0 };
    match (residuals, job.limit_count()) {
        _ if is_lean => drive(job, config.method::<Lean>(), trace),
        (0, 0) => drive(job, config, trace),
        (residuals, limits) => drive(
            job,
            config.residuals::<R>().limits::<L>().used_readings(residuals, limits),
            trace,
        ),
    }
}

fn config<T: Real>(job: &Job, best: f64) -> Config<T, N> {
    let t = T::from_f64;
    let mut config = Config::new(from_fn(|i| {
        let axis @ Axis { low, high, .. } = job.axes[i];
        let mut param = Param::new(t(axis.value(job.start[i])));
        if axis.is_bounded || i >= job.n {
            param = param.bounds(t(low), t(high))
        } else if !axis.is_log {
            param = param.step(t((high - low) / 5.0))
        }
        if axis.is_log {
            param = param.log_scale()
        }
        if axis.cell > 0.0 {
            param = param.resolution(t(axis.cell))
        }
        if axis.cap > 0.0 { param.max_move(t(axis.cap)) } else { param }
    }))
    .seed(job.seed);
    if let Some(budget) = job.budget {
        config = config.budget(budget)
    }
    if let Some(target) = job.target {
        config = config.target(t((best + target + job.offset) * job.scale))
    }
    if job.tolerance > 0.0 {
        config = config.tolerance(t(job.tolerance * job.scale))
    }
    config.on_stall(job.kind.policy())
}

fn drive<T: Real, M: Method, const A: usize, const B: usize>(
    job: &Job,
    config: Config<T, N, M, A, B>,
    trace: bool,
) -> Outcome
where
    Optimizer<T, N, M, A, B>: Extras<T>,
{
    let (mut optimizer, mut twin, mut twin_differs) = (Optimizer::new(config).unwrap(), None, None);
    let (mut rig, mut dice, t) = (Rig::new(job), Dice::new(job.seed), T::from_f64);
    let cut = dice.decades(1.0, 60.0 * job.n as f64) as u64;
    let (mut open, mut worked, mut is_unsafe) = (Vec::new(), Vec::new(), false);
    let (mut last, mut idle_benches) = (*optimizer.ask().point(), Vec::from_iter(0..job.benches));
    while !optimizer.status().is_done() && optimizer.evaluations() < PATIENCE * (job.n as u64 + 1) {
        if optimizer.evaluations() == cut {
            let mut bytes = vec![0; Optimizer::<T, N, M, A, B>::SNAPSHOT_SIZE];
            let fresh = twin.insert(Optimizer::new(config).unwrap());
            twin_differs =
                Some(optimizer.save(&mut bytes).is_err() || fresh.restore(&bytes).is_err());
        }
        twin.take_if(|_| optimizer.evaluations() > cut + TWIN_LIFE);
        if open.is_empty() {
            open.push((optimizer.ask(), idle_benches.remove(0)));
        }
        while !idle_benches.is_empty()
            && let Some(query) = optimizer.another()
        {
            open.push((query, idle_benches.remove(0)));
            twin.as_mut().map(Extras::another);
        }
        let turn = if dice.chance(0.7) { 0 } else { dice.within(0.0, open.len() as f64) as usize };
        let (query, bench) = open.remove(turn);
        idle_benches.push(bench);
        let (point, u) = (*query.point(), locate(job, query.point()));
        is_unsafe |= breaks_declarations(job, &point, &std::mem::replace(&mut last, point));
        let read = rig.measure(job, &u, bench);
        let (cost, residuals, limits) =
            (t(read[0]), from_fn(|j| t(read[1 + j])), from_fn(|k| t(read[1 + R + k])));
        optimizer.tell_readings_for(query.id(), cost, &residuals, &limits).unwrap();
        if let Some(twin) = &mut twin {
            let _ = twin.tell_readings_for(query.id(), cost, &residuals, &limits);
            if twin.ask() != optimizer.ask() || twin.solution() != optimizer.solution() {
                twin_differs = Some(true);
            }
        }
        worked.extend(read[0].is_finite().then_some(point));
        if trace {
            println!(
                "{} {} {:.5?} true {:.5} told {:.5} limits {limits:.4?} answer {:.5} noise {:.1e}",
                optimizer.evaluations(),
                query.purpose(),
                &u[..job.n],
                job.cost(&u),
                read[0] / job.scale - job.offset,
                job.cost(&locate(job, optimizer.solution().point())),
                optimizer.noise().into() / job.scale,
            );
        }
    }
    let was_run = worked.contains(optimizer.solution().point());
    Outcome { was_run, is_unsafe, twin_differs, ..claims(job, &optimizer, &mut dice) }
}

fn locate<T: Real>(job: &Job, point: &[T; N]) -> Point {
    from_fn(|i| if i < job.n { job.axes[i].coordinate(point[i].into()) } else { 0.0 })
}

/// Whether `point` is not finite, out of bounds, off a grid, or over a cap away from the `last`.
fn breaks_declarations<T: Real>(job: &Job, point: &[T; N], last: &[T; N]) -> bool {
    job.axes.iter().enumerate().any(|(i, axis)| {
        let (x, before): (f64, f64) = (point[i].into(), last[i].into());
        let is_outside = point[i] < T::from_f64(axis.low) || point[i] > T::from_f64(axis.high);
        !x.is_finite()
            || ((axis.is_bounded || i >= job.n) && is_outside)
            || (axis.cap > 0.0 && (x - before).abs() > axis.cap * (1.0 + 1e-6))
            || (axis.cell > 0.0 && (x - (x / axis.cell).round() * axis.cell).abs() > 1e-6 * x.abs())
    })
}

/// What the optimizer says at the end of its run.
fn claims<T: Real, M: Method, const A: usize, const B: usize>(
    job: &Job,
    optimizer: &Optimizer<T, N, M, A, B>,
    dice: &mut Dice,
) -> Outcome
where
    Optimizer<T, N, M, A, B>: Extras<T>,
{
    let (solution, value) = (optimizer.solution(), |told: T| told.into() / job.scale - job.offset);
    let answer = locate(job, solution.point());
    let near = from_fn(|i| T::from_f64(job.axes[i].value(answer[i] + dice.within(-0.02, 0.02))));
    let (bars, prediction) = optimizer.insight(&near);
    let slope = |i: usize| {
        let x: f64 = solution.point()[i].into();
        (job.axes[i].coordinate(x * (1.0 + 1e-6) + 1e-9) - answer[i]) / (x * 1e-6 + 1e-9)
    };
    Outcome {
        status: optimizer.status(),
        evaluations: optimizer.evaluations(),
        answer,
        best_sample: locate(job, optimizer.best_sample().point()),
        value: solution.value().map(value),
        std_error: solution.std_error().map(|error| error.into() / job.scale),
        was_run: false,
        is_unsafe: false,
        twin_differs: None,
        findings: optimizer.report().findings().collect(),
        bars: bars.map(|bars| from_fn(|i| if i < job.n { bars[i].into() * slope(i) } else { 0.0 })),
        prediction: prediction
            .map(|(mean, error)| (locate(job, &near), value(mean), error.into() / job.scale)),
    }
}
