//! The harness for measuring a run. A call is all that a contender does between two evaluations:
//! for vmrp, one `tell` and one `ask`.

use core::ops::{Add, Mul, Sub};

use board::{counter, report, stack};

use crate::problem::{Problem, Readings};
use crate::{Contender, N, WARM_UP, rosenbrock};

const MOST_SEEDS: usize = 51;
/// After so many instructions, no further seed is begun.
const ALLOWANCE: u64 = 30_000_000;

#[derive(Default)]
pub struct Objective {
    goal: f32,
    /// When the last evaluation of this run ended.
    left_at: Option<u32>,
    evaluations: u64,
    reached_after: Option<u64>,
    calls: u64,
    instructions: u64,
    worst: u64,
}

impl Objective {
    #[inline(never)]
    pub fn at<T>(&mut self, point: &[T; N]) -> T
    where
        T: Copy + From<f32> + PartialOrd + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
    {
        self.enter();
        let value = rosenbrock(point);
        self.leave(value <= T::from(self.goal));
        value
    }

    #[inline(never)]
    pub fn read<P: Problem<R, L>, const R: usize, const L: usize>(
        &mut self,
        point: &[f32; N],
        readings: &mut Readings<R, L>,
    ) {
        self.enter();
        let total = P::measure(point, self.calls, readings);
        self.leave(total <= self.goal && readings.limits.iter().all(|&limit| limit <= 0.0));
    }

    #[inline(always)]
    fn enter(&mut self) {
        let entered_at = counter::now();
        if let Some(left_at) = self.left_at {
            let instructions = counter::instructions(left_at, entered_at);
            if self.evaluations > WARM_UP as u64 {
                self.calls += 1;
                self.instructions += instructions;
            }
            self.worst = self.worst.max(instructions);
        }
    }

    #[inline(always)]
    fn leave(&mut self, at_goal: bool) {
        self.evaluations += 1;
        // Opaque, or the experiment could be finished after the counter is read.
        if core::hint::black_box(at_goal) {
            self.reached_after.get_or_insert(self.evaluations);
        }
        self.left_at = Some(counter::now());
    }
}

pub fn compete<C: Contender>(contender: &mut C) {
    counter::start();
    let mut objective = Objective { goal: C::GOAL, ..Objective::default() };
    let mut runs = [u64::MAX; MOST_SEEDS];
    let (mut seed, mut deepest) = (0, 0);
    while seed == 0 || C::IS_RANDOM && seed < MOST_SEEDS && objective.instructions < ALLOWANCE {
        (objective.left_at, objective.evaluations) = (None, 0);
        contender.prepare(seed as u64);
        deepest = deepest.max(stack::peak(&mut || contender.minimize(&mut objective)));
        runs[seed] = objective.reached_after.take().unwrap_or(u64::MAX);
        seed += 1;
    }
    let runs = &mut runs[..seed];
    runs.sort_unstable();
    report("seeds", runs.len() as u64);
    report("evaluations", runs[runs.len() / 2]);
    report("mean", (objective.instructions + objective.calls / 2) / objective.calls);
    report("worst", objective.worst);
    report("state", contender.state() as u64);
    report("stack", deepest as u64);
}
