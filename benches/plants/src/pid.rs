//! Tunes the heater's three gains, from a plain guess and from a relay experiment.

use std::array::from_fn;
use std::f32::consts::LN_2;

use kit::parallel;
use kit::summary::middle;
use kit::table::Table;
use vmrp::method::{Adaptive, Lean, Method};
use vmrp::{Config, Optimizer, Param};

use crate::dice::Dice;
use crate::heater::{BOUNDS, Gains, Plant};
use crate::nelder_mead::nelder_mead;
use crate::table;

const PLANTS: u64 = 40;
const BUDGETS: [u64; 5] = [6, 10, 20, 40, 80];
/// A run without a budget is cut off here.
const PATIENCE: u64 = 5000;
const PLAIN_START: Gains = [0.02, 0.0001, 0.05];

#[derive(Clone, Copy)]
struct Job {
    seed: u64,
    plant: Plant,
    start: Gains,
    least_cost: f32,
}

impl Job {
    fn after_the_relay(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let plant = Plant::new(&mut dice);
        let start = plant.relay_gains(&mut dice);
        let polish = |gains| nelder_mead(gains, 0.5, 100, |gains| plant.true_cost(gains));
        Self { seed, plant, start, least_cost: plant.true_cost(&polish(polish(start))) }
    }

    fn config(&self) -> Config<f32, 3> {
        Config::new(from_fn(|i| {
            Param::new(self.start[i]).log_scale().bounds(BOUNDS[i].0, BOUNDS[i].1)
        }))
        .seed(self.seed)
    }

    fn experiment(&self) -> impl FnMut(&Gains) -> f32 {
        let mut dice = Dice::new(100 + self.seed);
        move |gains| self.plant.measure(gains, &mut dice)
    }

    fn score(&self, gains: &Gains) -> f32 {
        self.plant.true_cost(gains) / self.least_cost
    }

    fn by_library<M: Method>(&self, budget: u64) -> Gains {
        *Optimizer::new(self.config().method::<M>().budget(budget))
            .unwrap()
            .run(self.experiment())
            .point()
    }

    /// Its first step is a factor of 2, as the library's is.
    fn by_nelder_mead(&self, budget: u64) -> Gains {
        nelder_mead(self.start, LN_2, budget, self.experiment())
    }

    /// The experiments until the default method stops by itself, and its score then.
    fn without_a_budget(&self) -> [f32; 2] {
        let (mut optimizer, mut experiment) =
            (Optimizer::new(self.config()).unwrap(), self.experiment());
        while !optimizer.status().is_done() && optimizer.evaluations() < PATIENCE {
            optimizer.tell(experiment(optimizer.ask().point()));
        }
        [optimizer.evaluations() as f32, self.score(optimizer.solution().point())]
    }
}

/// At each budget, and without one.
pub fn tables() -> [Table; 2] {
    let relay = parallel::map(&Vec::from_iter(0..PLANTS), |&seed| Job::after_the_relay(seed));
    let plain = relay.iter().map(|&job| Job { start: PLAIN_START, ..job }).collect();
    let (mut scores, mut stops) = (Vec::new(), Vec::new());
    for (start, jobs) in [("plain", plain), ("relay", relay)] {
        let mut row = |method: &str, tune: fn(&Job, u64) -> Gains| {
            let score = |budget| middle(parallel::map(&jobs, |job| job.score(&tune(job, budget))));
            scores.push((format!("{start}: {method}"), BUDGETS.map(score).map(f64::from).into()));
        };
        row("start", |job, _| job.start);
        row("Adaptive", Job::by_library::<Adaptive>);
        row("Lean", Job::by_library::<Lean>);
        row("Nelder-Mead", Job::by_nelder_mead);
        let ends = parallel::map(&jobs, Job::without_a_budget);
        let medians = [0, 1].map(|i| middle(ends.iter().map(|end| end[i])).into());
        stops.push((format!("{start}: no budget"), medians.into()));
    }
    [
        table("heater: cost over the best", &BUDGETS, scores),
        table("heater: stops", &["experiments", "cost"], stops),
    ]
}
