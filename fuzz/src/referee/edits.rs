//! The calls that change a run from outside.

use vmrp::Status;

use super::{History, Referee};
use crate::change::Change;
use crate::invariants::check_move;
use crate::setup::Setup;
use crate::subject::{self, Matrix, Opening};

impl Referee {
    pub(super) fn set_budget(&mut self, budget: u64) {
        self.both(|subject| subject.set_budget(budget));
        self.setup.iter_mut().for_each(|setup| setup.budget = Some(budget));
        self.check_cheaply();
    }

    pub(super) fn set_metric(&mut self, metric: &Matrix) {
        let _ = self.attempt(|subject| subject.set_metric(metric));
        let after = self.subject.view();
        assert_eq!(after.results(), self.view.results(), "a new metric changed the results");
        assert_eq!((after.id, after.query), (self.view.id, self.view.query), "the query is lost");
    }

    pub(super) fn reset(&mut self, setup: &Setup) {
        if self.attempt(|subject| subject.reset(setup)).is_ok() {
            let query = self.subject.view().query;
            for (first, param) in query.iter().zip(&setup.params) {
                assert_eq!(first.to_bits(), param.start.to_bits(), "the first query is the start");
            }
            (self.setup, self.history) = (Some(setup.clone()), History::default());
            self.history.is_noisy = setup.noise.is_some();
            self.check_all_closed();
            (self.is_forged, self.has_forged_aims) = (false, false);
        }
    }

    pub(super) fn plant_changed(&mut self) {
        self.both(|subject| subject.plant_changed());
        let (before, after) = (self.view, self.subject.view());
        assert_eq!((after.solution.point, after.solution.value), (before.solution.point, None));
        assert_eq!((after.best.value, after.counters()), (None, before.counters()));
        let may_be_done = [Status::NotConfigured, Status::BudgetSpent, Status::NothingMeasured];
        assert!(!after.status.is_done() || may_be_done.contains(&after.status), "it stays done");
        if !before.status.is_done() {
            assert_eq!((after.id, after.query), (before.id, before.query), "the query is lost");
        }
        self.history.forget_values();
        self.void_open_queries();
    }

    pub(super) fn next_unit(&mut self) {
        self.both(|subject| subject.next_unit());
        let after = self.subject.view();
        assert_eq!((after.evaluations, after.solution.value, after.best.value), (0, None, None));
        let may_be_done = [Status::NotConfigured, Status::BudgetSpent];
        assert!(!after.status.is_done() || may_be_done.contains(&after.status), "it stays done");
        self.history.forget_values();
        self.check_all_closed();
    }

    fn check_all_closed(&mut self) {
        self.recount_open();
        assert!(self.open.is_empty() || self.is_forged, "{:?} is still open", self.open);
        self.open.clear();
    }

    pub(super) fn reconfigure(&mut self, change: &Change) {
        let Some(old) = self.setup.clone() else { return };
        let (new, bytes) = (change.apply(&old, self.shape), self.subject.snapshot());
        let result = self.attempt(|subject| subject.reconfigure(&new));
        assert_eq!(result, subject::empty(self.shape).reset(&new), "`reset` judges it otherwise");
        if result.is_ok() {
            self.take_setup(&old, new, &bytes);
        }
    }

    /// New firmware takes the run over.
    pub(super) fn update(&mut self, change: &Change) {
        let Some(old) = self.setup.clone() else { return };
        let (new, bytes) = (change.apply(&old, self.shape), self.subject.snapshot());
        let mut updated = subject::empty(self.shape);
        // An empty optimizer takes `reconfigure` as `reset`.
        if updated.reconfigure(&new).is_ok() {
            updated
                .open(Opening::CarryOver, &bytes)
                .expect("a sound snapshot was not carried over");
            self.subject.reconfigure(&new).unwrap();
            let (carried, edited) = (updated.view(), self.subject.view());
            assert_eq!(carried.results(), edited.results(), "`reconfigure` ends otherwise");
            (self.subject, self.twin) = (updated, None);
            self.take_setup(&old, new, &bytes);
        }
    }

    /// The run that had `old` and these `bytes` now has `new`.
    fn take_setup(&mut self, old: &Setup, new: Setup, bytes: &[u8]) {
        let (before, after) = (self.view, self.subject.view());
        assert_eq!(after.counters()[..2], before.counters()[..2], "the counters are lost");
        if new.is_like(old) && !self.has_forged_aims {
            assert!(self.subject.snapshot() == bytes, "the same configuration changed something");
        }
        let is_open = !before.status.is_done() && !after.status.is_done();
        assert!(
            !is_open || after.id != before.id || after.query == before.query,
            "an id is reused"
        );
        for (i, (was, param)) in old.params.iter().zip(&new.params).enumerate() {
            // The query that is withdrawn may have been applied.
            if is_open && was == param && !self.is_forged {
                check_move(before.query[i], after.query[i], param, self.shape.width);
            }
        }
        // The oldest query may stay open under a new id.
        self.is_oldest_void |= self.open.first().is_some_and(|query| self.void.contains(&query.id));
        if new.maximize != old.maximize {
            self.history.forget_values();
            self.void_open_queries();
        }
        self.history.is_noisy |= new.noise.is_some();
        self.recount_open();
        (self.setup, self.history.is_best_inside, self.has_forged_aims) = (Some(new), None, false);
    }
}
