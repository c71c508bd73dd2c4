//! The calls that change a run from outside.

use kit::declared::Declared;
use kit::setup::Setup;
use vmrp::Status;

use super::{History, Referee};
use crate::change::Change;
use crate::invariants::check_move;
use crate::setup::are_alike;
use crate::subject::{Matrix, Opening};

impl Referee {
    pub(super) fn set_metric(&mut self, metric: &Matrix) {
        let _ = self.attempt(|subject| subject.set_metric(metric));
        let after = self.subject.view();
        assert_eq!(after.results(), self.view.results(), "a new metric changed the results");
        assert_eq!((after.id, after.query), (self.view.id, self.view.query), "the query is lost");
    }

    pub(super) fn reset(&mut self, setup: &Setup) {
        if self.attempt(|subject| subject.reset(setup)).is_ok() {
            for (first, param) in self.subject.view().query.iter().zip(&setup.params) {
                assert_eq!(*first, param.start, "the first query is the start");
            }
            (self.setup, self.history, self.may_be_void) =
                (setup.clone(), History::default(), false);
            self.history.is_noisy = setup.noise.is_some();
            self.check_all_closed();
        }
    }

    pub(super) fn plant_changed(&mut self) {
        self.both(|subject| subject.plant_changed());
        let (before, after) = (self.view, self.subject.view());
        assert_eq!((after.solution.value, after.best.value), (None, None));
        assert_eq!(
            (after.solution.point, after.counters()),
            (before.solution.point, before.counters())
        );
        let may_be_done = [Status::BudgetSpent, Status::NothingMeasured];
        assert!(!after.status.is_done() || may_be_done.contains(&after.status), "it stays done");
        assert!(self.keeps_its_queries(), "a query is lost");
        self.history.forget_values();
        self.may_be_void = true;
    }

    pub(super) fn next_unit(&mut self) {
        self.both(|subject| subject.next_unit());
        let after = self.subject.view();
        assert_eq!((after.evaluations, after.solution.value, after.best.value), (0, None, None));
        assert!(matches!(after.status, Status::Running | Status::BudgetSpent), "it stays done");
        self.history.forget_values();
        self.check_all_closed();
    }

    fn check_all_closed(&self) {
        let open = self.subject.open_queries();
        assert!(!open.iter().any(|query| self.asked.contains_key(&query.id)), "{open:?} is old");
    }

    /// If it `is_flashed`, new firmware takes the run over.
    pub(super) fn reconfigure(&mut self, change: &Change, is_flashed: bool) {
        let (new, bytes) = (change.apply(&self.setup, self.shape), self.subject.save());
        let mut flashed = (self.shape.empty)();
        let result = self.attempt(|subject| subject.reconfigure(&new));
        // An empty optimizer takes `reconfigure` as `reset`.
        assert_eq!(result, flashed.reconfigure(&new), "`reset` judges it otherwise");
        let (Ok(()), before, after) = (result, self.view, self.subject.view()) else { return };
        assert_eq!(after.counters()[..2], before.counters()[..2], "the counters are lost");
        let is_kept = self.subject.save() == bytes;
        assert!(
            is_kept || !are_alike(&new, &self.setup),
            "the same configuration changed something"
        );
        if is_flashed {
            flashed.open(Opening::CarryOver, &bytes).expect("a sound snapshot was refused");
            assert_eq!(flashed.view().results(), after.results(), "`reconfigure` ends otherwise");
            (self.subject, self.twin) = (flashed, None);
        }
        for (i, (was, param)) in self.setup.params.iter().zip(&new.params).enumerate() {
            // The query that is withdrawn may have been applied.
            if !before.status.is_done() && !after.status.is_done() && was == param {
                check_move(before.query[i], after.query[i], param, self.shape.width);
            }
        }
        // A parameter that is fixed elsewhere has been sent there, whatever cap it gets later.
        let is_sent = |(at, param): (&f64, &Declared)| {
            let rounding = 64.0 * self.shape.width.epsilon() * param.start.abs();
            param.bounds.is_some_and(|(low, high)| high - low <= rounding) && *at != param.start
        };
        self.history.place.take_if(|place| place.iter().zip(&new.params).any(is_sent));
        if new.maximize != self.setup.maximize {
            self.history.forget_values();
        }
        self.history.is_noisy |= new.noise.is_some();
        (self.setup, self.history.is_best_inside) = (new, None);
    }
}
