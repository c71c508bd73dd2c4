//! The best that a job allows, anywhere and near a point.

use std::array::from_fn;

use kit::dice::Dice;
use kit::problems::dot;

use crate::job::{Job, N, Point};

/// A step, as the library's default for a bounded parameter. "Nearby" is within one along every axis.
pub const STEP: f64 = 0.2;

/// The true cost, or infinity outside the bounds, over a cliff, or within `room` of a limit.
pub fn allowed(job: &Job, u: &Point, room: f64) -> f64 {
    let is_out = |i: usize| job.axes[i].is_bounded && !(-1e-6..=1.0 + 1e-6).contains(&u[i]);
    if (0..job.n).any(is_out) || job.fails(u) || job.limits(u).iter().any(|&limit| limit > -room) {
        f64::INFINITY
    } else {
        job.cost(u)
    }
}

/// A (1+1)-CMA-ES on the true cost. If it `is_local`, it only walks downhill in short moves, stays nearby,
/// and leaves grids alone, so a local minimum holds it.
fn polish(job: &Job, from: &Point, hint: &Point, room: f64, is_local: bool) -> (Point, f64) {
    let (dice, n) = (&mut Dice::new(job.seed), job.n);
    let (mut u, mut cost, mut sigma) = (
        *from,
        allowed(job, from, room).min(if is_local { job.cost(from) } else { f64::INFINITY }),
        0.01,
    );
    let mut factor: [Point; N] = from_fn(|i| from_fn(|j| f64::from(i == j)));
    for turn in 0..600 * n {
        let z: Point = from_fn(|i| if i < n { dice.normal() } else { 0.0 });
        let (is_hint, drawn) = (turn % 8 == 0, factor.map(|row| dot(&row, &z)));
        let way: Point = from_fn(|i| {
            if is_local && job.axes[i].cell > 0.0 {
                0.0
            } else if is_hint {
                hint[i] - u[i]
            } else {
                sigma * drawn[i]
            }
        });
        let share = if is_local { (STEP / 20.0 / dot(&way, &way).sqrt()).min(1.0) } else { 1.0 };
        let next: Point = from_fn(|i| {
            let (next, reach) = (u[i] + share * way[i], if is_local { STEP } else { 10.0 });
            if job.axes[i].is_bounded { next.clamp(0.0, 1.0) } else { next }
                .clamp(from[i] - reach, from[i] + reach)
        });
        let is_better = allowed(job, &next, room) < cost;
        if is_better {
            (u, cost) = (next, job.cost(&next))
        }
        if is_hint {
            continue;
        }
        sigma = if is_better {
            (sigma * 1.4).min(0.3)
        } else if sigma < 1e-7 {
            0.01
        } else {
            sigma * 0.93
        };
        let gain = f64::from(is_better) / (n as f64 + 1.0) / dot(&z, &z);
        factor = from_fn(|i| {
            from_fn(|j| {
                (factor[i][j] + gain * drawn[i] * z[j]) / (1.0 + gain * dot(&z, &z) / n as f64)
            })
        });
    }
    (u, cost)
}

/// The best point within the bounds and limits, and its cost.
pub fn optimum(job: &Job) -> (Point, f64) {
    let centre: Point =
        from_fn(
            |i| if job.axes[i].is_bounded { job.centre[i].clamp(0.0, 1.0) } else { job.centre[i] },
        );
    polish(job, &from_fn(|i| (centre[i] + job.start[i]) / 2.0), &centre, 0.0, false)
}

/// What can be gained on the answer `u`: by a downhill path within a step, or by one cell of a grid.
pub fn gain_nearby(job: &Job, u: &Point, optimum: &Point) -> f64 {
    let by_a_cell = (0..2 * job.n).filter(|side| job.axes[side / 2].cell > 0.0).map(|side| {
        let (axis, mut next) = (job.axes[side / 2], *u);
        next[side / 2] += [1.0, -1.0][side % 2] * axis.cell / (axis.high - axis.low);
        allowed(job, &next, job.noise)
    });
    job.cost(u) - by_a_cell.fold(polish(job, u, optimum, job.noise, true).1, f64::min)
}
