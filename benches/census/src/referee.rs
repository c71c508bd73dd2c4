//! Judges each promise against the truth. Every doubt goes to the library.

use std::array::from_fn;

use vmrp::{Finding, Status};

use crate::job::{Job, Point};
use crate::kind::Kind;
use crate::run::Outcome;
use crate::truth::{STEP, allowed, gain_nearby};

/// What a tracked answer may still lack, and a short run's may trail its best sample by. The start costs 1.
const BEHIND: f64 = 0.05;
const FAR_BETTER: f64 = 0.25;

/// A promise, and whether it was broken; `None` if it does not apply.
pub type Verdict = (&'static str, Option<bool>);

pub struct Referee<'a> {
    job: &'a Job,
    out: &'a Outcome,
    /// The best point within the bounds and limits, and its cost.
    optimum: Point,
    best: f64,
    /// The answer's true cost, and what is left to gain near it.
    cost: f64,
    left: f64,
}

impl<'a> Referee<'a> {
    pub fn new(job: &'a Job, out: &'a Outcome, (optimum, best): (Point, f64)) -> Self {
        let (cost, left) = (job.cost(&out.answer), gain_nearby(job, &out.answer, &optimum));
        Self { job, out, optimum, best, cost, left }
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        [&self.of_the_answer()[..], &self.of_the_status(), &self.of_the_errors()].concat()
    }

    pub fn summary(&self) -> String {
        let Outcome { status, evaluations, answer, findings, .. } = self.out;
        let (excess, left, clear) = (self.cost - self.best, self.left, self.clear(answer));
        format!(
            "{status} after {evaluations}, excess {excess:.1e}, nearby {left:.1e}, clear {clear:.1e} {findings:?}"
        )
    }

    fn of_the_answer(&self) -> [Verdict; 8] {
        let &Self { job, out, cost, left, .. } = self;
        let (u, room) = (&out.answer, job.noise);
        let is_start_inside = allowed(job, &job.start, room).is_finite();
        let is_worse = cost > job.cost(&job.start) + self.clear(&job.start) + job.drift.abs();
        let claims_limits = job.has("limits") && out.status != Status::LimitsNotMet;
        let is_outside = job.limits(u).iter().any(|&limit| limit > room / 3.0 + 1e-5);
        let miss = self.miss().filter(|_| self.is_steady() && job.kind != Kind::Games);
        let trail = cost - allowed(job, &out.best_sample, room) - job.drift.abs();
        [
            ("safe", Some(out.is_unsafe)),
            ("restore", out.twin_differs),
            ("was run", out.value.map(|_| !out.was_run)),
            ("value", miss.map(|miss| miss > 5.0 * job.sigma(u) + 1e-3)),
            ("vs start", is_start_inside.then_some(is_worse)),
            ("limits", claims_limits.then_some(is_outside)),
            ("follows", (job.kind == Kind::Track).then(|| left > self.clear(u) + BEHIND)),
            ("vs sample", (job.kind == Kind::Short).then(|| trail > self.clear(u) + FAR_BETTER)),
        ]
    }

    fn of_the_status(&self) -> [Verdict; 8] {
        let &Self { job, out, best, cost, left, .. } = self;
        let (u, status, has_no_budget) = (&out.answer, out.status, job.budget.is_none());
        let (is_stop, clear) = (status == Status::Converged && self.is_steady(), self.clear(u));
        let is_missed = |target| cost > best + target + self.bias(u) + job.sigma(u) / 2.0;
        [
            (
                "not met",
                (job.has("limits") && has_no_budget).then_some(status == Status::LimitsNotMet),
            ),
            ("Converged", (is_stop && job.tolerance == 0.0).then_some(left > clear)),
            (
                "tolerance",
                (is_stop && job.tolerance > 0.0).then_some(left > clear + 2.0 * job.tolerance),
            ),
            ("Target", job.target.filter(|_| status == Status::TargetReached).map(is_missed)),
            ("Flat", (status == Status::Flat).then_some(left > clear)),
            ("gave up", Some(matches!(status, Status::Diverging | Status::NothingMeasured))),
            ("ends", (has_no_budget && self.is_steady()).then_some(status == Status::Running)),
            ("findings", Some(out.findings.iter().any(|finding| self.is_false(finding)))),
        ]
    }

    fn of_the_errors(&self) -> [Verdict; 3] {
        let &Self { job, out, best, .. } = self;
        let is_noisy = job.noise > 0.0 && self.is_steady();
        let has_known_optimum = best < 1e-9
            && is_noisy
            && !["kink", "dead", "grid", "idle"].iter().any(|tag| job.has(tag));
        let error = self.miss().zip(out.std_error).filter(|_| is_noisy);
        let is_uncovered = |bars: Point| (out.answer[0] - job.centre[0]).abs() > 3.0 * bars[0];
        let is_off = |(at, mean, error): (Point, f64, f64)| {
            (mean - job.cost(&at)).abs() > 3.0 * error + self.bias(&at) + 1e-4
        };
        [
            ("std_error", error.map(|(miss, error)| miss > 3.0 * error)),
            ("bars", out.bars.filter(|_| has_known_optimum).map(is_uncovered)),
            ("predict", out.prediction.filter(|_| self.is_steady()).map(is_off)),
        ]
    }

    fn is_false(&self, finding: &Finding) -> bool {
        let (job, u) = (self.job, &self.out.answer);
        let response = |index: usize, step: f64| {
            (job.cost(&from_fn(|k| u[k] + step * f64::from(k == index))) - self.cost).abs()
        };
        let reachable = self.cost - self.left + self.clear(u) + job.tolerance;
        match *finding {
            Finding::NoEffect { index, .. } => {
                response(index, -STEP).min(response(index, STEP)) > self.clear(u)
            }
            Finding::OnBound { index, .. } => u[index].min(1.0 - u[index]) > 1e-3,
            Finding::LimitInTheWay { index, .. } => {
                job.limits(&self.optimum)[index].max(job.limits(u)[index]) < -0.05 - 5.0 * job.noise
            }
            Finding::Lag => job.lag == 0.0,
            Finding::Drift => job.drift == 0.0 && job.lag == 0.0 && job.kind != Kind::Track,
            Finding::Frozen => job.shape != "dead",
            Finding::TargetOutOfReach => {
                job.target.is_some_and(|target| reachable < self.best + target)
            }
            _ => false,
        }
    }

    fn is_steady(&self) -> bool {
        self.job.drift == 0.0
    }

    /// How far the claimed value is off, beyond the bias.
    fn miss(&self) -> Option<f64> {
        self.out.value.map(|value| (value - self.cost).abs() - self.bias(&self.out.answer))
    }

    /// A gain is clear beyond this.
    fn clear(&self, u: &Point) -> f64 {
        (3.0 * self.job.sigma(u) + 4.0 * self.bias(u)).max(1e-3)
    }

    /// What a mean reading may be off by, however many are taken.
    fn bias(&self, u: &Point) -> f64 {
        let (job, count) = (self.job, self.job.term_count() as f64);
        let (of_rounding, of_noise) = if job.has("residuals") {
            let of_rounding =
                job.quantum * (count * job.cost(u)).sqrt() + count * job.quantum.powi(2) / 4.0;
            (of_rounding, count * job.residual_noise(u).powi(2))
        } else {
            (job.quantum / 2.0, 0.0)
        };
        let of_drift =
            job.drift.abs() * (-(self.out.evaluations as f64) / (60.0 * job.n as f64)).exp();
        of_rounding + of_noise + of_drift + 100.0 * job.epsilon() * (1.0 + job.offset.abs())
    }
}
