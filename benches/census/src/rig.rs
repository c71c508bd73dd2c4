//! Stands in for the device: reads a job through its sensor.

use std::array::from_fn;

use kit::dice::Dice;
use kit::tuner::Reply;

use crate::job::{Job, Point, R};
use crate::kind::Kind;

pub struct Rig {
    dice: Dice,
    /// What a sensor that lags still holds.
    held: Option<Vec<f64>>,
    time: f64,
}

impl Rig {
    pub fn new(job: &Job) -> Self {
        Self { dice: Dice::new(!job.seed), held: None, time: 0.0 }
    }

    pub fn measure(&mut self, job: &Job, u: &Point, bench: usize) -> Reply {
        let read = self.read(job, u, bench);
        Reply { cost: read[0], residuals: read[1..=R].into(), limits: read[1 + R..].into() }
    }

    /// The cost, then R residuals, then L limits.
    fn read(&mut self, job: &Job, u: &Point, bench: usize) -> Vec<f64> {
        let (dice, is_fit) = (&mut self.dice, job.has("residuals"));
        self.time += 1.0;
        // A tracked optimum glides to its place, and rests there for the last quarter of the run.
        let to_go = (1.0 - self.time / (0.75 * job.budget.unwrap_or(0) as f64)).max(0.0);
        let felt = &from_fn(|i| u[i] - to_go * job.displacement[i]);
        let (cost, residuals) =
            if is_fit { (0.0, job.residuals(felt)) } else { (job.cost(felt), [0.0; R]) };
        let mut read = [&[cost][..], &residuals, &job.limits(u)].concat();
        for (read, held) in read.iter_mut().zip(self.held.iter().flatten()) {
            *read += job.lag * (held - *read)
        }
        if job.fails(u) || dice.chance(job.flaky) {
            return vec![f64::NAN; read.len()];
        }
        if job.kind == Kind::Games {
            read[0] = f64::from(dice.chance(cost));
            return read;
        }
        self.held = Some(read.clone());
        let (main, sigma) = if is_fit {
            (1..1 + job.term_count(), job.residual_noise(felt))
        } else {
            (0..1, job.sigma_of_a_bench(felt))
        };
        let spike = if dice.chance(job.spikes) {
            dice.pick(&[-1.0, 1.0, 1.0]) * dice.decades(0.5, 20.0)
        } else {
            0.0
        };
        read[main.start] += spike;
        read[0] += job.bench_offsets.get(bench).unwrap_or(&0.0);
        // A warm-up, over the first few dozen experiments for each parameter.
        read[0] += job.drift * (-self.time / (30.0 * job.n as f64)).exp();
        for read in &mut read[main] {
            *read += sigma * dice.normal();
            if job.quantum > 0.0 {
                *read = (*read / job.quantum).round() * job.quantum
            }
            if is_fit {
                *read *= job.scale.sqrt()
            }
        }
        read[0] = (read[0] + job.offset) * job.scale;
        read[1 + R..][..job.limit_count()]
            .iter_mut()
            .for_each(|limit| *limit += job.noise / 3.0 * dice.normal());
        read
    }
}
