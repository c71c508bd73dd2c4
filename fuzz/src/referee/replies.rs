//! The calls that open and close queries, and tell what an experiment gave.

use vmrp::{QueryId, ReplyError, Status};

use super::Referee;
use crate::call::Place;
use crate::cost::Cost;
use crate::invariants::{check_count, check_point, settled};
use crate::outcome::Outcome;
use crate::subject::{Asked, Point, View};

const MOST_OPEN: usize = 8;

impl Referee {
    pub(super) fn tell(&mut self, told: &Outcome) {
        let (before, told) = (self.view, told.fitted(self.shape));
        let status = self.both(|subject| subject.tell(&told.reply()));
        if let Some(&oldest) = self.open.first() {
            return self.take_reply(oldest, &told, status);
        }
        let after = self.subject.view();
        assert_eq!(after.results(), before.results(), "a value told once done was taken");
        if self.setup.has_move_cap() {
            // It has moved one stop on, and so has a query that waits for more budget.
            self.asked.clear();
            self.history.place = Some(before.query);
        }
    }

    pub(super) fn tell_for(&mut self, id: QueryId, told: &Outcome) {
        let (told, query) = (told.fitted(self.shape), self.find_open(id));
        let result = self.attempt(|subject| subject.tell_for(id, &told.reply()));
        assert_eq!(result.err(), query.err());
        if let (Ok(status), Ok(query)) = (result, query) {
            self.take_reply(query, &told, status);
        }
    }

    pub(super) fn tell_at(&mut self, place: &Place, told: &Outcome) {
        let (before, point) = (self.view, place.find(&self.view, &self.setup, self.shape));
        let result = self.attempt(|subject| subject.tell_at(&point, &told.reply()));
        let Ok(status) = result else {
            let known = [before.query, before.solution.point, before.best.point];
            return assert!(!known.contains(&point), "its own point was refused: {result:?}");
        };
        check_point(&point, &self.setup, self.shape.width);
        let after = self.subject.view();
        assert_eq!(status, after.status);
        let point = settled(&point, &after.best.point, &self.setup, self.shape.width);
        let success = (!check_count(&before, told, &after, self.shape.width)).then_some(told);
        success.into_iter().for_each(|told| self.history.record_reading(&point, told));
        self.check_best(&before, &point, success, &after);
        let is_open = self.keeps_its_queries();
        assert!(is_open || status.is_done(), "a query is lost");
    }

    pub(super) fn evaluate(&mut self, cost: &Cost, evaluations: u64, benches: usize) {
        for count in 0..evaluations as usize {
            while self.open.len() < benches && benches > 1 && self.ask_another() {}
            let Some(index) = (count * count).checked_rem(self.open.len()) else { return };
            let Asked { id, point, .. } = self.open[index];
            let told = cost.at(&point, self.view.evaluations, self.shape);
            if index == 0 { self.tell(&told) } else { self.tell_for(id, &told) }
        }
    }

    /// Returns whether there was one.
    pub(super) fn ask_another(&mut self) -> bool {
        let (before, count) = (self.view, self.open.len());
        let another = self.both(|subject| subject.ask_another());
        let is_affordable = |budget| before.evaluations + (count as u64) < budget;
        let has_room =
            (1..MOST_OPEN).contains(&count) && self.setup.budget.is_none_or(is_affordable);
        assert!(another.is_some() == has_room || self.setup.has_move_cap(), "{another:?}");
        self.check_cheaply();
        assert_eq!(self.open.get(count).copied(), another, "it is not the newest");
        // A run that is found to be flat goes back to its start, and may restart.
        let kept = |view: View| (view.status, view.best, view.evaluations, view.failures);
        assert_eq!(kept(self.view), kept(before), "a query changed the results");
        another.is_some()
    }

    pub(super) fn withdraw(&mut self, id: QueryId) {
        let result = self.attempt(|subject| subject.withdraw(id));
        assert_eq!(result.err(), self.find_open(id).err());
        assert_eq!(self.subject.view().evaluations, self.view.evaluations, "it was counted");
        self.check_cheaply();
        assert!(self.find_open(id).is_err(), "{id:?} is still open");
    }

    fn find_open(&self, id: QueryId) -> Result<Asked, ReplyError> {
        let refusal = if self.view.status.is_done() { ReplyError::Done } else { ReplyError::Stale };
        self.open.iter().copied().find(|query| query.id == id).ok_or(refusal)
    }

    fn take_reply(&mut self, query: Asked, told: &Outcome, status: Status) {
        let (before, after) = (self.view, self.subject.view());
        assert_eq!(status, after.status);
        let success = (!check_count(&before, told, &after, self.shape.width)).then_some(told);
        self.history.record(&query.point, success);
        let is_unused =
            (after.best.point, after.best.value) == (before.best.point, before.best.value);
        if !is_unused || !self.may_be_void {
            self.check_best(&before, &query.point, success, &after);
        }
        self.last_told = *told;
        self.check_cheaply();
        assert!(self.find_open(query.id).is_err(), "{query:?} is still open");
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

        let gain = old.value.map(|old| if self.setup.maximize { total - old } else { old - total });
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
