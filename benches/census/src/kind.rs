//! The ordinary jobs, and five variations of them that are reported apart.

use clap::ValueEnum;
use kit::dice::Dice;
use vmrp::Stall;

use crate::job::Job;

/// Games are judged as if the noise were that of a mean of about 200, so ten points are clear.
const NOISE_OF_GAMES: f64 = 0.1 / 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Kind {
    #[default]
    Ordinary,
    /// `Stall::Track`, on an optimum that glides
    Track,
    /// `Stall::Restart`
    Restart,
    /// Wins and losses
    Games,
    /// A budget of 2 to 6 rounds
    Short,
    /// Benches that read differently
    Benches,
}

impl Kind {
    pub fn policy(self) -> Stall {
        match self {
            Self::Track => Stall::Track,
            Self::Restart => Stall::Restart,
            _ => Stall::Stop,
        }
    }

    /// Games are lost 20% of the time at the optimum, and 50% at the start.
    pub fn mean_reading(self, cost: f64) -> f64 {
        if self == Self::Games { 0.2 + 0.6 * cost / (1.0 + cost) } else { cost }
    }

    /// Makes an ordinary job one of this kind.
    pub fn vary(self, job: &mut Job, dice: &mut Dice) {
        let rounds = |count: f64| Some((count * (job.n + 1) as f64) as u64);
        match self {
            Self::Ordinary => {}
            Self::Track => {
                (job.budget, job.target, job.tolerance) = (rounds(200.0), None, 0.0);
                job.displacement[..job.n].fill_with(|| dice.within(-0.1, 0.1));
            }
            Self::Restart => job.budget = rounds(dice.decades(50.0, 200.0)),
            Self::Games => {
                job.budget = rounds(dice.decades(40.0, 400.0));
                (job.scale, job.offset, job.noise) = (1.0, 0.0, NOISE_OF_GAMES);
                [job.share, job.quantum, job.lag, job.drift, job.spikes] = [0.0; 5];
            }
            Self::Short => job.budget = rounds(dice.within(2.0, 6.0)),
            Self::Benches => {
                // Caps and a lag describe one bench.
                job.axes.iter_mut().for_each(|axis| axis.cap = 0.0);
                (job.lag, job.benches) = (0.0, dice.pick(&[2, 4, 8]));
                let spread = dice.decades(1e-3, 0.05);
                let offsets = (0..job.benches / 2).map(|_| spread * dice.normal());
                job.bench_offsets = offsets.flat_map(|offset| [offset, -offset]).collect();
            }
        }
    }
}
