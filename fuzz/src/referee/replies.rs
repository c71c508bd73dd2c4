//! The calls that tell what an experiment gave.

use vmrp::{PointError, QueryId, ReplyError, Status};

use super::Referee;
use crate::call::Place;
use crate::cost::Cost;
use crate::invariants::{check_count, check_point};
use crate::outcome::Outcome;
use crate::subject::{Point, Subject, View};

/// The library adds the squares in an order of its own.
const SUM_ROUNDINGS: f64 = 8.0;

impl Referee {
    pub(super) fn tell(&mut self, told: &Outcome) {
        self.reply(told, |subject, told| subject.tell(told));
    }

    pub(super) fn tell_for(&mut self, offset: i8, told: &Outcome) {
        let id = QueryId::from_bits(self.view.id.to_bits().wrapping_add_signed(offset.into()));
        let is_done = self.view.status.is_done();
        if is_done || offset != 0 {
            let error = self.attempt(|subject| subject.tell_for(id, told));
            assert_eq!(error, Err(if is_done { ReplyError::Done } else { ReplyError::Stale }));
        } else {
            self.reply(told, |subject, told| subject.tell_for(id, told).unwrap());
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

    fn reply(&mut self, told: &Outcome, tell: impl Fn(&mut dyn Subject, &Outcome) -> Status) {
        let (before, told) = (self.view, told.fitted(self.shape));
        let status = self.both(|subject| tell(subject, &told));
        let after = self.subject.view();
        assert_eq!(status, after.status);
        if before.status.is_done() {
            assert_eq!(after, before, "a value told once done changed something");
        } else {
            assert!(status.is_done() || after.id != before.id, "an id is used twice");
            let has_failed = check_count(&before, &told, &after, self.shape.width);
            self.history.record(&before.query, has_failed);
            self.check_best(&before, &before.query, (!has_failed).then_some(&told), &after);
        }
        self.last_told = told;
        self.check_cheaply();
    }

    /// The best sample is the one of least excess, and then of best value.
    fn check_best(&mut self, before: &View, at: &Point, told: Option<&Outcome>, after: &View) {
        let (old, new) = (before.best, after.best);
        let is_kept = (new.point, new.value) == (old.point, old.value);
        let Some(told) = told else { return assert!(is_kept, "a failure is the best sample") };
        let (total, excess, width) = (told.cost + told.squares(), told.excess(), self.shape.width);
        let rounding = |size: f64| (size * width.epsilon() + width.tiny()) * SUM_ROUNDINGS;
        let slack = match self.shape.residuals {
            0 => 0.0,
            _ => rounding(told.cost.abs()) + rounding(told.squares()),
        };
        let is_taken = new.point == *at && new.value.is_some_and(|x| (x - total).abs() <= slack);
        assert!(is_kept || is_taken, "the best sample was never told: {new:?}");

        let maximize = self.setup.as_ref().is_some_and(|setup| setup.maximize);
        let gain = old.value.map(|old| if maximize { total - old } else { old - total });
        let least = if self.shape.limits == 0 { Some(0.0) } else { self.history.least_excess };
        let is_better = match (gain, least) {
            (None, _) => Some(true),
            (_, Some(least)) if excess != least => Some(excess < least),
            (Some(gain), Some(_)) if gain.abs() >= slack => Some(gain > 0.0),
            _ => None,
        };
        match is_better {
            Some(true) => assert!(is_taken, "a better sample was passed over: {told:?}"),
            Some(false) => assert!(is_kept, "a worse sample is the best: {told:?}"),
            None => {}
        }
        if is_better == Some(true) || !is_kept {
            self.history.least_excess = Some(excess);
        }
    }
}
