//! A bot with four parameters, each between 0 and 1. One experiment is one game, won or lost.

use std::array::from_fn;

use kit::parallel;
use kit::summary::mean;

use crate::dice::Dice;
use crate::spsa::START;

const BOTS: u64 = 100;

pub fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

pub struct Bot {
    optimum: [f32; 4],
    dice: Dice,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self { optimum: from_fn(|_| START + dice.within(0.15, 0.35) * dice.sign()), dice }
    }

    /// 81.8% at the optimum, and 12% far from it.
    pub fn win_rate(&self, point: &[f32; 4]) -> f32 {
        let [a, b, c, d] = from_fn(|i| point[i] - self.optimum[i]);
        let miss = 6.0 * (a + 0.6 * b).powi(2)
            + 3.0 * b * b
            + 4.0 * (c - a * d).powi(2)
            + 2.0 * d.abs().powf(1.5);
        logistic(3.5 / (1.0 + miss) - 2.0)
    }

    pub fn play(&mut self, point: &[f32; 4]) -> f32 {
        f32::from(self.dice.uniform() < self.win_rate(point))
    }
}

/// The mean true win rate in percent, of the settings that `tune` finds for the bot of each seed.
pub fn mean_win_rate(tune: impl Fn(&mut Bot, u64) -> [f32; 4] + Sync) -> f64 {
    let rates = parallel::map(&Vec::from_iter(0..BOTS), |&seed| {
        let mut bot = Bot::new(seed);
        let answer = tune(&mut bot, seed);
        100.0 * f64::from(bot.win_rate(&answer))
    });
    mean(rates.into_iter())
}
