//! The calls that open and close queries, and the list of those that are open.

use vmrp::{QueryId, ReplyError};

use super::Referee;
use crate::cost::Cost;
use crate::invariants::check_point;
use crate::subject::Asked;

const MOST_OPEN: usize = 8;

impl Referee {
    /// Returns whether there was one.
    pub(super) fn ask_another(&mut self) -> bool {
        let before = self.subject.snapshot();
        let another = self.both(|subject| subject.ask_another());
        let Some(setup) = &self.setup else { return false };
        let spent = self.view.evaluations.saturating_add(self.open.len() as u64);
        let has_room = !self.view.status.is_done()
            && self.open.len() < MOST_OPEN
            && setup.budget.is_none_or(|budget| spent < budget);
        let Some(query) = another else {
            assert!(
                !has_room || setup.has_move_cap() || self.is_forged,
                "there is room for a query"
            );
            assert!(
                self.subject.snapshot() == before,
                "no query was opened, yet something changed"
            );
            return false;
        };
        assert!(has_room || self.is_forged, "there is no room: {query:?}");
        for (i, param) in setup.params.iter().enumerate() {
            let is_capped = param.max_move.is_some_and(f64::is_finite);
            assert!(!is_capped || query.point[i] == self.view.query[i], "two settings under a cap");
        }
        assert!(self.find_open(query.id).is_none() || self.is_forged, "an id is used twice");
        check_point(&query.point, setup, self.shape.width);
        let after = self.subject.view();
        assert_eq!(after.results(), self.view.results(), "a query changed the results");
        self.open.push(query);
        true
    }

    pub(super) fn withdraw(&mut self, offset: i8) {
        let id = self.id_at(offset);
        let result = self.attempt(|subject| subject.withdraw(id));
        self.check_refusal(id, result.err());
        if result.is_ok() {
            let after = self.subject.view();
            assert_eq!(
                after.counters()[..2],
                self.view.counters()[..2],
                "a withdrawal was counted"
            );
            self.close(id);
        }
    }

    pub(super) fn share(&mut self, cost: &Cost, evaluations: u64, benches: usize) {
        for count in 0..evaluations as usize {
            if self.view.status.is_done() {
                return;
            }
            while self.open.len() < benches && self.ask_another() {}
            let query = self.open[count * count % self.open.len()];
            self.tell_for(query.id, &cost.at(&query.point, self.view.evaluations, self.shape));
        }
    }

    pub(super) fn id_at(&self, offset: i8) -> QueryId {
        QueryId::from_bits(self.view.id.to_bits().wrapping_add_signed(offset.into()))
    }

    pub(super) fn find_open(&self, id: QueryId) -> Option<Asked> {
        self.open.iter().copied().find(|query| query.id == id)
    }

    /// Forged bytes may hold queries that were never handed out.
    pub(super) fn check_refusal(&self, id: QueryId, error: Option<ReplyError>) {
        match self.find_open(id) {
            _ if self.view.status.is_done() => assert_eq!(error, Some(ReplyError::Done)),
            Some(_) => assert!(error.is_none() || self.is_forged, "{id:?} is open"),
            None => {
                assert!(error == Some(ReplyError::Stale) || self.is_forged, "{id:?} is not open")
            }
        }
    }

    pub(super) fn close(&mut self, id: QueryId) {
        self.open.retain(|query| query.id != id);
        let after = self.subject.view();
        assert!(after.status.is_done() || after.id != id || self.is_forged, "{id:?} is still open");
    }

    /// The readings of a query that was open when the plant changed are not used.
    pub(super) fn void_open_queries(&mut self) {
        self.void = self.open.iter().map(|query| query.id).collect();
        self.is_oldest_void = true;
    }

    /// After a call that may have closed any of them.
    pub(super) fn recount_open(&mut self) {
        let (subject, told) = (&self.subject, self.last_told);
        self.open.retain(|query| subject.duplicate().tell_for(query.id, &told).is_ok());
    }

    /// `ask` gives the oldest, and opens one only when none is.
    pub(super) fn check_oldest(&mut self) {
        if self.view.status.is_done() {
            return;
        }
        if self.open.is_empty() || (self.is_forged && self.open[0] != self.view.asked()) {
            self.open = vec![self.view.asked()];
        }
        if std::mem::take(&mut self.is_oldest_void) {
            self.void.push(self.view.id);
        }
        assert_eq!(self.open[0], self.view.asked(), "`ask` does not give the oldest");
    }
}
