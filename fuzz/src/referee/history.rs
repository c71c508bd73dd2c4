//! What has really been run, whatever the optimizer says.

use std::collections::HashMap;

use crate::outcome::Outcome;
use crate::setup::Shape;
use crate::subject::{MOST_PARAMS, Point, View};

type Key = [u64; MOST_PARAMS];

#[derive(Default)]
pub struct History {
    /// The last experiment.
    pub place: Option<Point>,
    /// Whether the best sample meets the limits, which no getter says; `None` if it is not known.
    pub is_best_inside: Option<bool>,
    /// Some point has read in two ways, or noise has been declared.
    pub is_noisy: bool,
    /// What each point that worked first read since the plant last changed, asked for or not.
    readings: HashMap<Key, Outcome>,
}

impl History {
    /// `told` is `None` if it failed.
    pub fn record(&mut self, query: &Point, told: Option<&Outcome>) {
        self.place = Some(*query);
        told.into_iter().for_each(|told| self.record_reading(query, told));
    }

    pub fn record_reading(&mut self, point: &Point, told: &Outcome) {
        self.is_noisy |= self.readings.entry(key(point)).or_insert(*told) != told;
    }

    pub fn forget_values(&mut self) {
        self.readings.clear();
    }

    pub fn check_solution(&self, view: &View, shape: Shape) {
        let (place, Some(value)) = (key(&view.solution.point), view.solution.value) else { return };
        let Some(&told) = self.readings.get(&place) else { panic!("it was never run: {view:?}") };
        let is_as_told = told.has_total(value, shape)
            && (view.residuals, view.limits) == (Some(told.residuals), Some(told.limits));
        assert!(is_as_told || self.is_noisy, "the solution read {told:?}: {view:?}");
    }
}

/// Adding 0 makes the two zeros one.
fn key(point: &Point) -> Key {
    point.map(|x| (x + 0.0).to_bits())
}
