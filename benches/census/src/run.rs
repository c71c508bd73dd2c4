//! Runs a job through the library, on a simulated rig, and notes what a user could see.

use std::array::from_fn;

use kit::declared::Declared;
use kit::dice::Dice;
use kit::real::Real;
use kit::setup::Setup;
use kit::tuner::{Tuner, start};
use vmrp::method::{Adaptive, Lean};
use vmrp::{Finding, Status};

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

/// `best` is the least true cost that can be had.
pub fn run(job: &Job, best: f64, is_lean: bool, trace: bool) -> Outcome {
    if job.has("f32") {
        run_in::<f32>(job, best, is_lean, trace)
    } else {
        run_in::<f64>(job, best, is_lean, trace)
    }
}

fn run_in<T: Real>(job: &Job, best: f64, is_lean: bool, trace: bool) -> Outcome {
    let setup = setup::<T>(job, best);
    match setup.used {
        _ if is_lean => drive::<T>(job, &setup, start::<T, N, Lean, 0, 0>(&setup), trace),
        Some([0, 0]) => drive::<T>(job, &setup, start::<T, N, Adaptive, 0, 0>(&setup), trace),
        _ => drive::<T>(job, &setup, start::<T, N, Adaptive, R, L>(&setup), trace),
    }
}

fn rounded<T: Real>(number: f64) -> f64 {
    T::narrow(number).into()
}

fn setup<T: Real>(job: &Job, best: f64) -> Setup {
    let param = |i: usize| {
        let axis @ Axis { low, high, is_log, .. } = job.axes[i];
        let is_bounded = axis.is_bounded || i >= job.n;
        Declared {
            start: axis.value(job.start[i]),
            step: (!is_bounded && !is_log).then_some((high - low) / 5.0),
            bounds: is_bounded.then_some((low, high)),
            resolution: Some(axis.cell).filter(|&cell| cell > 0.0),
            max_move: Some(axis.cap).filter(|&cap| cap > 0.0),
            log_scale: is_log,
        }
    };
    Setup {
        params: (0..N).map(|i| param(i).map(rounded::<T>)).collect(),
        used: Some([if job.has("residuals") { job.term_count() } else { 0 }, job.limit_count()]),
        seed: job.seed,
        budget: job.budget,
        target: job.target.map(|target| (best + target + job.offset) * job.scale),
        tolerance: (job.tolerance > 0.0).then_some(job.tolerance * job.scale),
        stall: job.kind.policy(),
        ..Setup::default()
    }
}

fn drive<T: Real>(job: &Job, setup: &Setup, fresh: impl Tuner<N> + Clone, trace: bool) -> Outcome {
    let (mut optimizer, mut twin, mut twin_differs) = (fresh.clone(), None, None);
    let (mut rig, mut dice) = (Rig::new(job), Dice::new(job.seed));
    let cut = dice.decades(1.0, 60.0 * job.n as f64) as u64;
    let (mut open, mut worked, mut is_unsafe) = (Vec::new(), Vec::new(), false);
    let (mut last, mut idle_benches) = (optimizer.ask().point, Vec::from_iter(0..job.benches));
    while !optimizer.status().is_done() && optimizer.evaluations() < PATIENCE * (job.n as u64 + 1) {
        if optimizer.evaluations() == cut {
            twin_differs = Some(twin.insert(fresh.clone()).restore(&optimizer.save()).is_err());
        }
        twin.take_if(|_| optimizer.evaluations() > cut + TWIN_LIFE);
        if open.is_empty() {
            open.push((optimizer.ask(), idle_benches.remove(0)));
        }
        while !idle_benches.is_empty()
            && let Some(query) = optimizer.ask_another()
        {
            open.push((query, idle_benches.remove(0)));
            twin.as_mut().map(Tuner::ask_another);
        }
        let turn = if dice.chance(0.7) { 0 } else { dice.within(0.0, open.len() as f64) as usize };
        let (query, bench) = open.remove(turn);
        idle_benches.push(bench);
        let (point, u) = (query.point, locate(job, &query.point));
        is_unsafe |= !is_safe(job, setup, &std::mem::replace(&mut last, point), &point);
        let reply = rig.measure(job, &u, bench);
        optimizer.tell_for(query.id, &reply).unwrap();
        if let Some(twin) = &mut twin {
            let _ = twin.tell_for(query.id, &reply);
            if twin.ask() != optimizer.ask() || twin.solution() != optimizer.solution() {
                twin_differs = Some(true);
            }
        }
        worked.extend(reply.cost.is_finite().then_some(point));
        if trace {
            println!(
                "{} {} {:.5?} true {:.5} told {:.5} limits {:.4?} answer {:.5} noise {:.1e}",
                optimizer.evaluations(),
                query.purpose,
                &u[..job.n],
                job.cost(&u),
                reply.cost / job.scale - job.offset,
                &reply.limits[..job.limit_count()],
                job.cost(&locate(job, &optimizer.solution().point)),
                optimizer.noise() / job.scale,
            );
        }
    }
    let was_run = worked.contains(&optimizer.solution().point);
    Outcome { was_run, is_unsafe, twin_differs, ..claims::<T>(job, &optimizer, &mut dice) }
}

fn locate(job: &Job, point: &Point) -> Point {
    from_fn(|i| if i < job.n { job.axes[i].coordinate(point[i]) } else { 0.0 })
}

fn is_safe(job: &Job, setup: &Setup, last: &Point, point: &Point) -> bool {
    let rounding = job.epsilon();
    setup.params.iter().enumerate().all(|(i, param)| {
        param.admits(point[i], 8.0 * rounding) && param.admits_move(last[i], point[i], rounding)
    })
}

/// What the optimizer says at the end of its run.
fn claims<T: Real>(job: &Job, optimizer: &impl Tuner<N>, dice: &mut Dice) -> Outcome {
    let (solution, value) = (optimizer.solution(), |told: f64| told / job.scale - job.offset);
    let answer = locate(job, &solution.point);
    let near = from_fn(|i| rounded::<T>(job.axes[i].value(answer[i] + dice.within(-0.02, 0.02))));
    let slope = |i: usize| {
        let x = solution.point[i];
        (job.axes[i].coordinate(x * (1.0 + 1e-6) + 1e-9) - answer[i]) / (x * 1e-6 + 1e-9)
    };
    let in_coordinates =
        |bars: Point| from_fn(|i| if i < job.n { bars[i] * slope(i) } else { 0.0 });
    Outcome {
        status: optimizer.status(),
        evaluations: optimizer.evaluations(),
        answer,
        best_sample: locate(job, &optimizer.best_sample().point),
        value: solution.value.map(value),
        std_error: solution.std_error.map(|error| error / job.scale),
        was_run: false,
        is_unsafe: false,
        twin_differs: None,
        findings: optimizer.findings(),
        bars: optimizer.uncertainty().map(in_coordinates),
        prediction: optimizer
            .predict(&near)
            .map(|(mean, error)| (locate(job, &near), value(mean), error / job.scale)),
    }
}
