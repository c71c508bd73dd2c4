//! The open queries, their ids, and the stops on the way to them under a move cap.

use core::fmt::Debug;

use heapless::{Vec, VecView};

use crate::math::*;
use crate::method::search::*;
use crate::snapshot::Stored;
use crate::space::Space;
use crate::{Purpose, Query, QueryId};

/// Room for the queries that a method can have open.
pub(crate) trait Queue<T: Float, const N: usize>:
    Stored + Clone + Debug + Send + Sync
{
    fn view(&self) -> &VecView<Open<T, N>>;
    fn view_mut(&mut self) -> &mut VecView<Open<T, N>>;
}

impl<T: Float, const N: usize, const MOST: usize> Queue<T, N> for Vec<Open<T, N>, MOST> {
    fn view(&self) -> &VecView<Open<T, N>> {
        self
    }

    fn view_mut(&mut self) -> &mut VecView<Open<T, N>> {
        self
    }
}

stored! {
    pub struct Queries<T, const N; Q> {
        lasting {
            next_id: QueryId,
            /// The last experiment, from which the move caps count. New bounds may not admit it.
            last: [T; N],
            /// The oldest is first.
            open: Q,
        }
    }
}

impl<T: Float, const N: usize, Q: Queue<T, N>> Queries<T, N, Q> {
    getters! { &last: [T; N] }

    pub fn open(&self) -> &[Open<T, N>] {
        self.open.view()
    }

    pub fn open_mut(&mut self) -> &mut [Open<T, N>] {
        self.open.view_mut()
    }

    /// Those that are with the user, and where each stands.
    pub fn live(&self) -> impl Iterator<Item = (usize, &Open<T, N>)> {
        self.open().iter().enumerate().filter(|(_, open)| !open.is_withdrawn)
    }

    pub fn last_mut(&mut self) -> &mut [T; N] {
        &mut self.last
    }

    pub fn is_full(&self) -> bool {
        self.open.view().is_full()
    }

    pub fn clear(&mut self) {
        self.open.view_mut().clear();
    }

    #[inline(never)]
    pub fn new_id(&mut self) -> QueryId {
        let id = self.next_id;
        self.next_id = id.next();
        id
    }

    pub fn set_next_id(&mut self, id: QueryId) {
        self.next_id = id;
    }

    /// An id for a run that is done, which no open query will ever have.
    pub fn closed_id(&self) -> QueryId {
        QueryId(!self.next_id.0)
    }

    pub fn push(&mut self, id: QueryId, goal: &[T; N], ticket: Ticket<T>) {
        self.open.view_mut().push(Open { id, is_withdrawn: false, goal: *goal, ticket }).ok();
    }

    #[inline(never)]
    fn remove(&mut self, index: usize) {
        let open = self.open.view_mut();
        for later in index + 1..open.len() {
            open[later - 1] = open[later];
        }
        open.pop();
    }

    /// Hands a withdrawn query out again, as the newest. False if there is none.
    pub fn reissue(&mut self) -> bool {
        let Some((index, &open)) =
            self.open().iter().enumerate().find(|(_, open)| open.is_withdrawn)
        else {
            return false;
        };
        self.remove(index);
        let id = self.new_id();
        self.push(id, &open.goal, open.ticket);
        true
    }

    /// The experiment on the way to `goal`, as the user sees it.
    #[inline(never)]
    pub fn query(
        &self,
        id: QueryId,
        goal: &[T; N],
        purpose: Purpose,
        space: &Space<T, N>,
    ) -> Query<T, N> {
        if !space.has_caps() {
            return Query { id, point: space.unpack(goal), purpose };
        }
        let stop = space.approach(&self.last, goal);
        let purpose = if same(&stop, goal) { purpose } else { Purpose::OnTheWay };
        Query { id, point: space.unpack(&stop), purpose }
    }

    /// Takes note that a query's experiment has been run, and makes that the `last`. Returns its ticket,
    /// and whether it moved. A query whose goal is still ahead stays open under a new id.
    pub fn close(&mut self, index: usize, space: &Space<T, N>) -> Option<(Ticket<T>, bool)> {
        let open = self.open.view_mut().get_mut(index)?;
        let (stop, mut ticket) = (space.approach(&self.last, &open.goal), open.ticket);
        let has_moved = !same(&stop, &self.last);
        // A cap that is lost in rounding would never arrive.
        if has_moved && !same(&stop, &open.goal) && ticket.asker != Asker::OldPlant {
            (open.is_withdrawn, ticket) = (true, Ticket::new(Asker::Nobody, Purpose::OnTheWay));
        } else {
            self.remove(index);
        }
        copy(&mut self.last, &stop);
        Some((ticket, has_moved))
    }
}
