//! Costs whose minimum is 0, at 1 in each parameter.

use std::array::from_fn;

use super::Chance;

pub fn bowl<const N: usize>(point: &[f32; N]) -> f32 {
    point.iter().map(|x| (x - 1.0).powi(2)).sum()
}

pub fn rosenbrock<const N: usize>(point: &[f32; N]) -> f32 {
    100.0 * (point[1] - point[0] * point[0]).powi(2) + (1.0 - point[0]).powi(2)
}

/// A rotated quadratic, with weights spaced evenly by ratio from 1 to its condition.
pub struct Valley {
    /// Each is as long as the root of its weight.
    axes: Vec<Vec<f32>>,
}

impl Valley {
    pub fn new(dimension: usize, condition: f32, chance: &mut Chance) -> Self {
        let mut axes: Vec<Vec<f32>> = Vec::new();
        for i in 0..dimension {
            let mut axis: Vec<f32> = (0..dimension).map(|_| chance.normal()).collect();
            for earlier in &axes {
                let share = dot(&axis, earlier) / dot(earlier, earlier);
                axis.iter_mut().zip(earlier).for_each(|(entry, earlier)| *entry -= share * earlier);
            }
            let weight = condition.powf(i as f32 / (dimension - 1) as f32);
            let scale = (weight / dot(&axis, &axis)).sqrt();
            axes.push(axis.iter().map(|entry| entry * scale).collect());
        }
        Self { axes }
    }

    pub fn cost<const N: usize>(&self, point: &[f32; N]) -> f32 {
        let offset = point.map(|x| x - 1.0);
        self.axes.iter().map(|axis| dot(axis, &offset).powi(2)).sum()
    }

    pub fn inverse_hessian<const N: usize>(&self) -> [[f32; N]; N] {
        let share =
            |axis: &Vec<f32>, i: usize, j: usize| axis[i] * axis[j] / dot(axis, axis).powi(2);
        from_fn(|i| from_fn(|j| self.axes.iter().map(|axis| 0.5 * share(axis, i, j)).sum()))
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
