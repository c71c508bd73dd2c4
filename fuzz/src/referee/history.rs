//! What has really been run, whatever the optimizer says.

use std::collections::HashSet;

use crate::subject::{MOST_PARAMS, Point, View};

#[derive(Default)]
pub struct History {
    /// The last experiment, unless a forgery has come since.
    pub place: Option<Point>,
    /// That of the best sample, which no getter gives; `None` if it is not known.
    pub least_excess: Option<f64>,
    /// The queries that did not fail, since the plant last changed.
    successes: HashSet<[u64; MOST_PARAMS]>,
}

impl History {
    pub fn record(&mut self, query: &Point, has_failed: bool) {
        self.place = Some(*query);
        if !has_failed {
            self.successes.insert(key(query));
        }
    }

    pub fn forget_values(&mut self) {
        self.successes.clear();
    }

    pub fn check_solution(&self, view: &View) {
        let was_run = self.successes.contains(&key(&view.solution.point));
        assert!(was_run || view.solution.value.is_none(), "the solution was never run: {view:?}");
    }
}

/// Adding 0 makes the two zeros one.
fn key(point: &Point) -> [u64; MOST_PARAMS] {
    point.map(|x| (x + 0.0).to_bits())
}
