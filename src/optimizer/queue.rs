//! The open queries, oldest first.

use super::Optimizer;
use crate::api::error::ReplyError;
use crate::api::query::{Purpose, Query, QueryId};
use crate::math::float::Float;
use crate::method::search::{Asker, Open, Ticket};
use crate::method::{Adaptive, Method};

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    pub(super) fn open(&self) -> &[Open<T, N>] {
        self.queue.as_ref().get(..self.open_count.into()).unwrap_or_default()
    }

    pub(super) fn open_mut(&mut self) -> &mut [Open<T, N>] {
        self.queue.as_mut().get_mut(..self.open_count.into()).unwrap_or_default()
    }

    /// A run that goes on has a query open, and one that has ended by itself has none.
    #[inline(never)]
    pub(super) fn keep_open(&mut self) {
        if self.verdict.status.is_done() {
            self.open_count = 0;
        } else if self.open_count == 0 {
            self.open_query();
        }
    }

    #[inline(never)]
    fn open_query(&mut self) -> Option<Query<T, N>> {
        let mut point = self.last;
        let (verdict, scene) = &mut self.scene();
        let ticket = verdict.aim(scene, &mut point);
        let open = Open { id: self.next_id, point, ticket };
        *self.queue.as_mut().get_mut(usize::from(self.open_count))? = open;
        (self.next_id, self.open_count) = (self.next_id.next(), self.open_count + 1);
        self.hold_back_query(&{ self.last });
        self.open().last().map(Open::query)
    }

    /// Moves the query back to where the move caps let it be reached `from`. Under caps there is one.
    #[inline(never)]
    pub(super) fn hold_back_query(&mut self, from: &[T; N]) {
        let Some(open) = self.queue.as_mut().first_mut() else { return };
        let goal = open.point;
        self.space.approach(from, &mut open.point);
        if open.point != goal {
            open.ticket = Ticket::new(Asker::Nobody, Purpose::OnTheWay);
        }
    }

    /// Takes the `index`-th open query off the queue.
    pub(super) fn close(&mut self, index: usize) -> Option<Open<T, N>> {
        let later = self.open_mut().get_mut(index..)?;
        let closed = *later.first()?;
        later.iter_mut().rev().fold(closed, |next, open| core::mem::replace(open, next));
        self.open_count -= 1;
        Some(closed)
    }

    pub(super) fn find(&self, id: QueryId) -> Result<usize, ReplyError> {
        if self.status().is_done() {
            return Err(ReplyError::Done);
        }
        self.open().iter().position(|open| open.id == id).ok_or(ReplyError::Stale)
    }

    /// The open queries stay, but their replies are no longer what was waited for.
    pub(super) fn disown_queries(&mut self, asker: Asker) {
        let waiting =
            self.open_mut().iter_mut().filter(|open| open.ticket.asker != Asker::OldPlant);
        waiting.for_each(|open| open.ticket.asker = asker);
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Optimizer<T, N, Adaptive<K>, R, L>
{
    /// Opens one more query, for another bench. Reply to each with [`tell_for`](Self::tell_for), in
    /// any order. When the last is answered, a new one opens by itself, and [`ask`](Self::ask) gives
    /// it.
    ///
    /// `None` if the run is done, 8 are open, the open ones use up the budget, or a move cap is
    /// declared, which describes one actuator. It takes about as long as a `tell`.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let mut optimizer = Optimizer::new(Config::new([Param::new(0.0_f32); 2]).budget(80))?;
    /// while !optimizer.status().is_done() {
    ///     let mut batch = vec![optimizer.ask()];
    ///     batch.extend((1..4).map_while(|_| optimizer.ask_another()));
    ///     for query in batch {
    ///         let [x, y] = *query.point();
    ///         // A run that ends refuses the rest of the batch.
    ///         let _ = optimizer.tell_for(query.id(), (x - 1.0).powi(2) + (y + x).powi(2));
    ///     }
    /// }
    /// assert!(optimizer.solution().value() < Some(1e-4));
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    pub fn ask_another(&mut self) -> Option<Query<T, N>> {
        let is_in_budget = self.evaluations.saturating_add(self.open_count.into()) < self.budget;
        let has_room = usize::from(self.open_count) < self.queue.len();
        (!self.status().is_done() && is_in_budget && has_room && !self.space.has_move_caps())
            .then_some(())?;
        self.open_query()
    }

    /// Closes a query whose reply will never come. It does not count as an evaluation, and its point
    /// may be asked for again under another id. For a point that cannot be run, tell NaN instead.
    ///
    /// # Errors
    /// If `id` is not that of an open query, or the run is done.
    pub fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError> {
        self.close(self.find(id)?);
        self.keep_open();
        Ok(())
    }
}
