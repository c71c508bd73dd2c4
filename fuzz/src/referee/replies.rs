//! The calls that tell what an experiment gave.

use vmrp::{PointError, QueryId, Status};

use super::{History, Referee};
use crate::call::Place;
use crate::cost::Cost;
use crate::invariants::{check_count, check_point};
use crate::outcome::Outcome;
use crate::setup::Setup;
use crate::subject::{Asked, Point, View};

impl Referee {
    pub(super) fn tell(&mut self, told: &Outcome) {
        let (before, told) = (self.view, told.fitted(self.shape));
        let bytes = before.status.is_done().then(|| self.subject.snapshot());
        let status = self.both(|subject| subject.tell(&told));
        if let Some(bytes) = bytes {
            let after = self.subject.view();
            assert_eq!(after.results(), before.results(), "a value told once done was taken");
            assert_eq!(status, after.status);
            if self.setup.as_ref().is_some_and(Setup::has_move_cap) {
                // It has moved one stop on.
                self.history.place = Some(before.query);
            } else {
                assert!(self.subject.snapshot() == bytes, "a `tell` once done changed something");
            }
            self.check_cheaply();
        } else {
            self.take_reply(before.asked(), &told, status);
        }
    }

    pub(super) fn tell_for(&mut self, id: QueryId, told: &Outcome) {
        let told = told.fitted(self.shape);
        let result = self.attempt(|subject| subject.tell_for(id, &told));
        self.check_refusal(id, result.err());
        match (result, self.find_open(id)) {
            (Ok(status), Some(query)) => self.take_reply(query, &told, status),
            (Ok(_), None) => self.history = History::default(),
            (Err(_), _) => {}
        }
    }

    pub(super) fn tell_at(&mut self, place: &Place, told: &Outcome) {
        let before = self.view;
        let point = place.find(&before, self.setup.as_ref(), self.shape);
        let result = self.attempt(|subject| subject.tell_at(&point, told));
        let Some(setup) = &self.setup else {
            return assert_eq!(result, Err(PointError::NotConfigured));
        };
        let Ok(status) = result else {
            let known = [before.query, before.solution.point, before.best.point];
            return assert!(!known.contains(&point), "its own point was refused: {result:?}");
        };
        check_point(&point, setup, self.shape.width);
        let after = self.subject.view();
        assert_eq!(status, after.status);
        let has_failed = check_count(&before, told, &after, self.shape.width);
        if !has_failed {
            self.history.record_reading(&point, told);
        }
        self.check_best(&before, &point, (!has_failed).then_some(told), &after);
        if !before.status.is_done() && !status.is_done() {
            assert_eq!((after.id, after.query), (before.id, before.query), "the query is lost");
        }
    }

    pub(super) fn evaluate(&mut self, cost: &Cost, evaluations: u64) {
        for _ in 0..evaluations {
            if !self.view.status.is_done() {
                self.tell(&cost.at(&self.view.query, self.view.evaluations, self.shape));
            }
        }
    }

    /// `run` must end where a loop of `ask` and `tell` does.
    pub(super) fn run(&mut self, cost: &Cost, evaluations: u64) {
        self.set_budget(self.view.evaluations.saturating_add(evaluations));
        let (mut runner, mut count) = (self.subject.duplicate(), self.view.evaluations..=u64::MAX);
        let has_run = runner.run(&mut |at| cost.at(at, count.next().unwrap(), self.shape).cost);
        self.evaluate(cost, evaluations);
        assert!(!has_run || runner.view() == self.view, "`run` differs from a loop");
    }

    fn take_reply(&mut self, query: Asked, told: &Outcome, status: Status) {
        let (before, after) = (self.view, self.subject.view());
        assert_eq!(status, after.status);
        self.close(query.id);
        let success = (!check_count(&before, told, &after, self.shape.width)).then_some(told);
        self.history.record(&query.point, success);
        let may_be_unused = self.void.contains(&query.id) || self.is_forged;
        if !may_be_unused
            || (after.best.point, after.best.value) != (before.best.point, before.best.value)
        {
            self.check_best(&before, &query.point, success, &after);
        }
        self.last_told = *told;
        self.check_cheaply();
    }

    /// The best sample is the best of those within the limits. The library weighs those outside, and
    /// breaks ties.
    fn check_best(&mut self, before: &View, at: &Point, told: Option<&Outcome>, after: &View) {
        let (old, new) = (before.best, after.best);
        let is_kept = (new.point, new.value) == (old.point, old.value);
        let Some(told) = told else { return assert!(is_kept, "a failure is the best sample") };
        let (total, is_inside) = (told.cost + told.squares(), told.meets_limits());
        let slack = told.rounding(self.shape);
        let is_taken = new.point == *at && new.value.is_some_and(|x| told.has_total(x, self.shape));
        assert!(is_kept || is_taken, "the best sample was never told: {new:?}");

        let maximize = self.setup.as_ref().is_some_and(|setup| setup.maximize);
        let gain = old.value.map(|old| if maximize { total - old } else { old - total });
        let was_inside =
            if self.shape.limits == 0 { Some(true) } else { self.history.is_best_inside };
        let is_better = match (gain, was_inside) {
            (None, _) => Some(true),
            (_, Some(was_inside)) if is_inside != was_inside => Some(is_inside),
            (Some(gain), Some(true)) if gain.abs() > slack => Some(gain > 0.0),
            _ => None,
        };
        match is_better {
            Some(true) => assert!(is_taken, "a better sample was passed over: {told:?}"),
            Some(false) => assert!(is_kept, "a worse sample is the best: {told:?}"),
            None => {}
        }
        if is_better == Some(true) || !is_kept {
            self.history.is_best_inside = Some(is_inside);
        }
    }
}
