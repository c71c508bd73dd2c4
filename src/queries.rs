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

    /// Opens a query for the last point, for nobody. Returns it for its asker to write, and the others.
    pub fn push(&mut self) -> Option<(&mut Open<T, N>, &mut [Open<T, N>])> {
        let ticket = Ticket { tag: u32::MAX, ..Ticket::new(Asker::Nobody, Purpose::Probe) };
        let (id, queue) = (self.next_id.take(), self.open.view());
        queue.push(Open { id, is_withdrawn: false, goal: self.last, ticket }).ok()?;
        queue.split_last_mut()
    }

    /// Opens a query that no part of the search waits for.
    pub fn push_unasked(&mut self, goal: &[T; N], purpose: Purpose) {
        let Some((new, _)) = self.push() else { return };
        (new.goal, new.ticket.purpose) = (*goal, purpose);
    }

    pub fn remove(&mut self, index: usize) {
        let queue = self.open.view();
        for later in (1..queue.len().min(Q::MOST)).filter(|&later| later > index) {
            let Some([earlier, later]) = queue.get_mut(later - 1..=later) else { break };
            copy(earlier, later);
        }
        queue.pop();
    }

    /// Hands a withdrawn query out again, as the newest. `None` if there is none.
    pub fn reissue(&mut self) -> Option<()> {
        let index = self.open().iter().position(|open| open.is_withdrawn)?;
        let open = *self.open().get(index)?;
        self.remove(index);
        self.push().map(|(new, _)| (new.goal, new.ticket) = (open.goal, open.ticket))
    }

    /// The next experiment on the way to a `goal`, as the user sees it.
    pub fn query(&self, id: QueryId, goal: &[T; N], own: Purpose, of: &Space<T, N>) -> Query<T, N> {
        let mut stop = self.last;
        let purpose = if of.approach(&mut stop, goal) { own } else { Purpose::OnTheWay };
        Query { id, point: of.unpack(&stop), purpose }
    }

    /// Takes note that a query's experiment has been run, and makes that the `last`. Writes its
    /// `ticket`, and says if it moved. A query whose goal is still ahead stays open under a new id.
    pub fn close(&mut self, index: usize, ticket: &mut Ticket<T>, space: &Space<T, N>) -> bool {
        let (before, open) = (self.last, self.open.view().get_mut(index.min(Q::MOST - 1)));
        let Some(open) = open else { return false };
        let has_arrived = space.approach(&mut self.last, &open.goal);
        let has_moved = !same(&before, &self.last);
        *ticket = open.ticket;
        // A cap that is lost in rounding would never arrive.
        if has_arrived || !has_moved || ticket.asker == Asker::OldPlant {
            self.remove(index);
        } else {
            open.id = self.next_id.take();
            (ticket.asker, ticket.purpose) = (Asker::Nobody, Purpose::OnTheWay);
        }
        has_moved
    }
}
