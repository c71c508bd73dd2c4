//! The open queries, their ids, and the stops on the way to them under a move cap.

use crate::prelude::*;

/// Room for the queries that a method can have open.
pub(crate) trait Queue<T: Float, const N: usize>:
    Stored + Clone + Debug + Send + Sync
{
    const MOST: usize;
    fn all(&self) -> &[Open<T, N>];
    fn view(&mut self) -> &mut heapless::VecView<Open<T, N>>;
}

impl<T: Float, const N: usize, const MOST: usize> Queue<T, N> for heapless::Vec<Open<T, N>, MOST> {
    const MOST: usize = MOST;

    /// The bound turns each loop into one test, for a method that has one query.
    fn all(&self) -> &[Open<T, N>] {
        self.get(..self.len().min(MOST)).unwrap_or_default()
    }

    fn view(&mut self) -> &mut heapless::VecView<Open<T, N>> {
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
    getters! { last: &[T; N] }

    pub fn open(&self) -> &[Open<T, N>] {
        self.open.all()
    }

    pub fn each(&mut self, change: impl FnMut(&mut Open<T, N>)) {
        self.open.view().iter_mut().for_each(change);
    }

    /// Those that are with the user, and where each stands.
    pub fn live(&self) -> impl Iterator<Item = (usize, &Open<T, N>)> {
        self.open().iter().enumerate().filter(|(_, open)| Q::MOST == 1 || !open.is_withdrawn)
    }

    pub fn last_mut(&mut self) -> &mut [T; N] {
        &mut self.last
    }

    pub fn clear(&mut self) {
        self.open.view().clear();
    }

    pub fn set_next_id(&mut self, id: QueryId) {
        self.next_id = id;
    }

    /// An id for a run that is done, which no open query will ever have.
    pub fn closed_id(&self) -> QueryId {
        QueryId(!self.next_id.0)
    }

    #[inline(never)]
    pub fn push(&mut self, goal: &[T; N], ticket: &Ticket<T>) {
        let open = Open { id: self.next_id, is_withdrawn: false, goal: *goal, ticket: *ticket };
        self.next_id = open.id.next();
        self.open.view().push(open).ok();
    }

    fn remove(&mut self, index: usize) {
        let queue = self.open.view();
        for later in (1..queue.len().min(Q::MOST)).filter(|&later| later > index) {
            if let Some([earlier, later]) = queue.get_mut(later - 1..=later) {
                copy(earlier, later);
            }
        }
        queue.pop();
    }

    /// Hands a withdrawn query out again, as the newest. `None` if there is none.
    pub fn reissue(&mut self) -> Option<()> {
        let index = self.open().iter().position(|open| open.is_withdrawn)?;
        let open = *self.open().get(index)?;
        self.remove(index);
        self.push(&open.goal, &open.ticket);
        Some(())
    }

    /// The next experiment of an `open` query, as the user sees it.
    pub fn query(&self, open: &Open<T, N>, space: &Space<T, N>) -> Query<T, N> {
        let (mut stop, own) = (self.last, open.ticket.purpose);
        let purpose = if space.approach(&mut stop, &open.goal) { own } else { Purpose::OnTheWay };
        Query { id: open.id, point: space.unpack(&stop), purpose }
    }

    /// Takes note that a query's experiment has been run, and makes that the `last`. Returns its
    /// ticket, and whether it moved. A query whose goal is still ahead stays open under a new id.
    pub fn close(&mut self, index: usize, space: &Space<T, N>) -> (Ticket<T>, bool) {
        // One ticket for every way out, since to merge two would take an unaligned copy.
        let mut ticket = Ticket::new(Asker::OldPlant, Purpose::Repeat);
        let (mut goal, before) = (self.last, self.last);
        if let Some(open) = self.open().get(index) {
            copy(&mut goal, &open.goal);
            ticket = open.ticket;
            self.remove(index);
        }
        let has_arrived = space.approach(&mut self.last, &goal);
        let has_moved = !same(&before, &self.last);
        // A cap that is lost in rounding would never arrive.
        if !has_arrived && has_moved && ticket.asker != Asker::OldPlant {
            self.push(&goal, &ticket);
            (ticket.asker, ticket.purpose) = (Asker::Nobody, Purpose::OnTheWay);
        }
        (ticket, has_moved)
    }
}
