//! A chooser is shown two settings, and only says which is better.

use std::array::from_fn;

use kit::problems::dot;

use crate::bot::logistic;
use crate::dice::Dice;
use crate::spsa::START;

pub struct Chooser<const N: usize> {
    optimum: [f32; N],
    /// The preference's own axes, at right angles. The longer one is, the more it matters.
    axes: [[f32; N]; N],
}

impl<const N: usize> Chooser<N> {
    /// The axes point anywhere, and the longest is `ratio` times the shortest. Each has an equal share of the start's
    /// miss, so the slack ones count too. The optimum is 0.35 from the start in its furthest parameter.
    pub fn new(ratio: f32, dice: &mut Dice) -> Self {
        let mut axes: [[f32; N]; N] = from_fn(|_| from_fn(|_| dice.normal()));
        for k in 0..N {
            for earlier in 0..k {
                let share = dot(&axes[k], &axes[earlier]) / dot(&axes[earlier], &axes[earlier]);
                axes[k] = from_fn(|i| axes[k][i] - share * axes[earlier][i]);
            }
            let scale = ratio.powf(k as f32 / (N - 1) as f32) / dot(&axes[k], &axes[k]).sqrt();
            axes[k] = axes[k].map(|entry| scale * entry);
        }
        let way: [f32; N] = from_fn(|i| axes.iter().map(|axis| axis[i] / dot(axis, axis)).sum());
        let furthest = way.iter().map(|entry| entry.abs()).fold(0.0, f32::max);
        Self { optimum: way.map(|entry| START + 0.35 * entry / furthest), axes }
    }

    fn miss(&self, point: &[f32; N]) -> f32 {
        let off: [f32; N] = from_fn(|i| point[i] - self.optimum[i]);
        self.axes.iter().map(|axis| dot(axis, &off).powi(2)).sum()
    }

    /// The share of the gap closed: 0 at the start, 1 at the optimum, and -1 far from it.
    pub fn liking(&self, point: &[f32; N]) -> f32 {
        2.0 / (1.0 + self.miss(point) / self.miss(&[START; N])) - 1.0
    }

    /// It errs on 27% of the pairs that differ by a tenth of the gap, and on 5% at three tenths.
    pub fn prefers(&self, a: &[f32; N], b: &[f32; N], dice: &mut Dice) -> bool {
        dice.uniform() < logistic(10.0 * (self.liking(a) - self.liking(b)))
    }
}
