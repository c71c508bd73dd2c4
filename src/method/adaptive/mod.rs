//! The default method: pursuit with a memory. Every experiment is filed, one model is fitted to them
//! all, and that chooses the next. `docs/algorithms.md` explains it.
//!
//! A reading goes one way: `filing` → `memory` → `model` → `view` and `choice` → `planning`, and
//! `steering` and the `metric` follow. `course` watches the progress, and `turns` gives lines their turn.

mod border;
mod bowl;
mod choice;
mod course;
mod filing;
mod fit;
mod insight;
mod knowledge;
mod learning;
mod legacy;
mod memory;
mod metric;
mod model;
mod planning;
mod search;
mod steering;
mod surface;
mod turns;
mod view;

use self::choice::Desk;
use self::course::Course;
use self::knowledge::Knowledge;
use self::memory::Memory;
use self::model::Model;
use self::turns::{Rota, Turn};
use super::lean::Gaits;
use super::rounds::Rounds;

#[derive(Clone, Debug)]
pub struct Pursuer<T, const N: usize, const K: usize, const R: usize, const L: usize> {
    /// It also holds the metric, c₀ and the generator.
    pub lines: Rounds<T, N, Gaits<T, N>>,
    memory: Memory<T, N, K, R, L>,
    knowledge: Knowledge<T, N, L>,
    turn: Turn,
    rota: Rota<T>,
    course: Course<T, N>,
    /// The next trial, if the course has a plan.
    planned: [T; N],
    model: Model<T, N, K, R, L>,
    desk: Desk<T, N, K>,
}

/// What the model is made from, borrowed beside it.
macro_rules! sources {
    ($pursuer:expr, $situation:expr) => {
        &$crate::method::adaptive::model::Sources {
            memory: &$pursuer.memory,
            knowledge: &$pursuer.knowledge,
            factor: &$pursuer.lines.strategy.factor,
            curvature: $pursuer.lines.walker.known_curvature(),
            heading: &$pursuer.course.heading,
            situation: $situation,
        }
    };
}
use sources;
