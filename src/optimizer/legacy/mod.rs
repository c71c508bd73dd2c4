//! Opens snapshots of the earlier formats, which `docs/snapshot-format.md` lays out.

mod fold;
mod format1;
mod format2;

use super::Optimizer;
use crate::math::float::Float;
use crate::method::Method;
use crate::method::search::Open;
use crate::space::Space;
use crate::verdict::Record;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Completes a run of which an earlier format gave the open `query`, the `best` sample and the
    /// `answer`. None knew the start's value, and only those two show which readings were padding.
    fn complete_legacy(
        &mut self,
        query: &[T; N],
        [best, answer]: [Record<T, N, R, L>; 2],
        is_exact: bool,
        other: Option<&Space<T, N>>,
    ) {
        let ledger = &mut self.verdict.ledger;
        ledger.begin_at(&answer.point, is_exact);
        (ledger.best, ledger.answer, ledger.rival) = (best, answer, answer);
        ledger.standing.units = answer.evidence.readings.limits.map(T::abs);
        (self.verdict.tolerance, self.live) = (T::ZERO, [0; 2]);
        for readings in [best.readings(), answer.readings()].into_iter().flatten() {
            self.note_live(readings);
        }
        self.open_count = (!self.verdict.status.is_done()).into();
        let id = self.next_id;
        self.open_mut().fill(Open { id, point: *query, ..Open::EMPTY });
        self.next_id.0 = id.0.wrapping_add(self.open_count.into());
        self.clear_work(other);
    }
}
