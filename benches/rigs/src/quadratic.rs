//! A randomly rotated bowl, from which most landscapes are made.

use kit::dice::Dice;
use kit::problems::dot;

/// The ratio of its steepest bend to its flattest is `condition`. It ignores parameters past the
/// length of `centre`.
pub fn quadratic(
    centre: Vec<f64>,
    condition: f64,
    dice: &mut Dice,
) -> impl Fn(&[f64]) -> f64 + use<> {
    let axes = orthonormal_axes(centre.len(), dice);
    let last = (centre.len().max(2) - 1) as f64;
    move |x| {
        let offset: Vec<f64> = centre.iter().zip(x).map(|(c, x)| x - c).collect();
        let weight = |k: usize| condition.powf(k as f64 / last);
        axes.iter().enumerate().map(|(k, axis)| weight(k) * dot(axis, &offset).powi(2)).sum()
    }
}

/// By Gram and Schmidt's process.
fn orthonormal_axes(n: usize, dice: &mut Dice) -> Vec<Vec<f64>> {
    let mut axes: Vec<Vec<f64>> = Vec::new();
    for _ in 0..n {
        let mut axis: Vec<f64> = (0..n).map(|_| dice.normal()).collect();
        for other in &axes {
            let along = dot(&axis, other);
            axis.iter_mut().zip(other).for_each(|(a, o)| *a -= along * o);
        }
        let length = dot(&axis, &axis).sqrt();
        axes.push(axis.iter().map(|a| a / length).collect());
    }
    axes
}
