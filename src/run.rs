//! A run: its counters and queries around the supervisor, its edits, and its snapshots.

use crate::{Status::*, prelude::Outset::*, prelude::*};

/// What was learned says nothing of a step that is this many times as long.
const FAR_LONGER: f32 = 30.0;

stored! {
    pub struct Run<T, const N, const R, const L; Q, S> {
        lasting {
            evaluations: u64,
            failures: u64,
            /// Where this many earlier units ended on average, in steps from the start.
            units: u8,
            usual_end: [T; N],
        }
        fields {
            queries: Queries<T, N, Q>,
            supervisor: Supervisor<T, N, R, L, S>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize, Q, S> Run<T, N, R, L, Q, S>
where
    Q: Queue<T, N>,
    S: Search<T, N, R, L>,
{
    getters! { supervisor: &Supervisor<T, N, R, L, S> }

    pub const fn context(&self) -> &Context<T, N, L> {
        self.supervisor.context()
    }

    pub const fn context_mut(&mut self) -> &mut Context<T, N, L> {
        self.supervisor.parts().1
    }

    pub fn space(&self) -> &Space<T, N> {
        &self.context().space
    }

    pub const fn counters(&self) -> [u64; 3] {
        [self.evaluations, self.failures, self.supervisor.restarts()]
    }

    /// Begins in the space that has been set.
    pub fn reset(&mut self, aims: &Aims<T>, seed: u64) {
        (self.evaluations, self.failures) = (0, 0);
        self.supervisor.reset(aims, seed);
        self.units = 0;
        copy(self.queries.last_mut(), self.supervisor.answer().point());
        self.queries.clear();
        self.keep_open();
    }

    pub fn status(&self) -> Status {
        match self.supervisor.status() {
            Running if !self.is_spent() => Running,
            Running if self.evaluations > 0 && self.failures == self.evaluations => NothingMeasured,
            Running | Converged | Flat if L > 0 && self.standing().breaks_limits() => LimitsNotMet,
            Running => BudgetSpent,
            status => status,
        }
    }

    pub fn standing(&self) -> &Record<T, N, R, L> {
        self.supervisor.standing(self.is_spent())
    }

    fn is_spent(&self) -> bool {
        self.evaluations >= self.context().aims.budget
    }

    /// The oldest query; or, once the run is done, the way to the solution.
    pub fn ask(&self) -> Query<T, N> {
        let (id, goal, purpose) = match self.waiting().next() {
            Some((_, open)) => (open.id, &open.goal, open.ticket.purpose),
            None => (self.queries.closed_id(), self.standing().point(), Purpose::Repeat),
        };
        self.queries.query(id, goal, purpose, self.space())
    }

    fn waiting(&self) -> impl Iterator<Item = (usize, &Open<T, N>)> {
        self.queries.live().take_while(|_| !self.status().is_done())
    }

    pub fn open_queries(&self) -> impl Iterator<Item = Query<T, N>> {
        let (queries, space) = (&self.queries, self.space());
        self.waiting().map(|(_, own)| queries.query(own.id, &own.goal, own.ticket.purpose, space))
    }

    pub fn find(&self, id: Option<QueryId>) -> Result<usize, ReplyError> {
        let found = self.waiting().find(|(_, open)| id.is_none_or(|id| open.id == id));
        let error = || if self.status().is_done() { ReplyError::Done } else { ReplyError::Stale };
        found.map(|(index, _)| index).ok_or_else(error)
    }

    fn count(&mut self, readings: &Readings<T, R, L>) {
        if self.evaluations < u64::MAX {
            self.evaluations += 1;
            self.failures = self.failures.wrapping_add(readings.has_failed().into());
        }
    }

    pub fn reply(&mut self, index: usize, readings: &Readings<T, R, L>) {
        self.count(readings);
        let mut ticket = Ticket::new(Asker::OldPlant, Purpose::Repeat);
        let has_moved = self.queries.close(index, &mut ticket, &self.supervisor.context().space);
        if ticket.asker != Asker::OldPlant {
            self.supervisor.tell(self.queries.last(), &ticket, readings, has_moved);
        }
        if Q::MOST > 1 {
            self.supervisor.end_if_deferred();
        }
        self.keep_open();
    }

    /// Takes one stop on the way to the solution, once the run is done.
    pub fn ramp(&mut self) {
        if self.space().has_caps() {
            let goal = self.supervisor.standing(self.is_spent()).point();
            self.supervisor.context().space.approach(self.queries.last_mut(), goal);
        }
    }

    /// A run that goes on has a query open, and one that has ended by itself has none.
    fn keep_open(&mut self) {
        if self.queries.live().next().is_none() {
            self.open_query();
        }
        if self.supervisor.status().is_done() {
            self.queries.clear();
        }
    }

    fn open_query(&mut self) {
        if self.supervisor.status().is_done() || (Q::MOST > 1 && self.queries.reissue().is_some()) {
            return;
        }
        let left = self.context().aims.budget.wrapping_sub(self.evaluations).min(u32::MAX.into());
        if let Some((new, open)) = self.queries.push() {
            let open = if Q::MOST > 1 { &*open } else { &[] };
            self.supervisor.choose(new, open, (left as u32).saturating_sub(open.len() as u32));
        }
    }

    pub fn ask_another(&mut self) -> Option<Query<T, N>> {
        let live = self.waiting().count();
        let has_room = self.evaluations.saturating_add(live as u64) < self.context().aims.budget;
        ((1..Q::MOST).contains(&live) && has_room && !self.space().has_caps()).then_some(())?;
        self.open_query();
        if self.supervisor.status().is_done() {
            self.queries.remove(usize::MAX);
            self.supervisor.defer_end();
            self.open_query();
        }
        self.open_queries().nth(live)
    }

    pub fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError> {
        self.find(Some(id))?;
        self.queries.each(|open| open.is_withdrawn |= open.id == id);
        self.keep_open();
        Ok(())
    }

    /// The solution comes first, since one that waits to be confirmed is work.
    pub fn save(&self, writer: &mut Writer<'_>, used: [u32; 2]) {
        writer.set_extents([self.space().dimension(), used[0] as usize, used[1] as usize]);
        self.standing().write(writer);
        self.write(writer);
    }

    /// In a space that has been set. Without the work, the queries stay and a new descent begins.
    pub fn restore(&mut self, reader: &mut Reader<'_>, used: [u32; 2], has_work: bool) {
        reader.set_extents([self.space().dimension(), used[0] as usize, used[1] as usize]);
        if !has_work {
            reader.skip_work();
        }
        let solution: Record<T, N, R, L> = reader.take();
        // The queries are read in place, into a full list.
        while self.queries.push().is_some() {}
        self.read(reader);
        if !has_work || self.supervisor.status() == Status::NotConfigured {
            self.supervisor.parts().0.set_answer(&solution);
            self.resume_as_it_stands(Outset::Warm(T::of(TEST_RADIUS)));
        }
        self.keep_open();
    }

    /// Begins a new descent, which waits if the run has ended.
    fn resume_as_it_stands(&mut self, outset: Outset<T>) {
        let status = self.supervisor.status();
        self.supervisor.resume(outset);
        if status != NotConfigured {
            *self.supervisor.status_mut().0 = status;
        }
    }

    // Edits. Each is a descent that begins warm, unless the search can go on undisturbed.

    fn answer(&self) -> [T; N] {
        *self.supervisor.answer().point()
    }

    pub fn tell_at(&mut self, point: &[T; N], readings: &Readings<T, R, L>) {
        self.count(readings);
        let is_near = self.supervisor.search().is_near(point, self.space());
        self.supervisor.tell_unasked(point, readings, is_near);
        self.keep_open();
    }

    pub fn plant_changed(&mut self) {
        self.supervisor.parts().2.leave_plant();
        self.supervisor.begin_at(&{ *self.standing().point() }, Warm(T::ONE));
        self.queries.each(|open| open.ticket.asker = Asker::OldPlant);
        self.keep_open();
    }

    fn start_over(&mut self, point: &[T; N], is_cold: bool) {
        self.supervisor.parts().2.restate(&|_| false);
        self.supervisor.begin_at(point, if is_cold { Cold(T::ONE) } else { Warm(T::ONE) });
    }

    pub fn next_unit(&mut self) {
        let has_gained = !self.supervisor.incumbent().start().is_at(&self.answer());
        let has_target = self.context().aims.has_target();
        // One that misses a target which others have met is unlike them.
        let (is_typical, is_sound) = match self.status() {
            TargetReached => (true, true),
            Flat | Diverging | NothingMeasured => (false, false),
            _ if has_target => (false, self.units == 0 || self.evaluations == 0),
            status => (status == Converged || (has_gained && status != LimitsNotMet), true),
        };
        let (mut start, applied) = (self.space().start(), self.next_stop());
        if is_typical {
            let mut way = self.space().offset(&start, self.standing().point());
            self.units = self.units.saturating_add(1);
            add_scaled(&mut way, -T::ONE, &self.usual_end);
            add_scaled(&mut self.usual_end, T::count(self.units).inverse(), &way);
        }
        for ((at, axis), way) in start.iter_mut().zip(self.space().free()).zip(self.usual_end) {
            *at = axis.shift(*at, if self.units > 0 { way } else { T::ZERO }, T::INFINITY);
        }
        if is_sound {
            self.supervisor.parts().2.leave_plant();
            self.supervisor.begin_at(&start, Warm(T::ONE));
        } else {
            self.start_over(&start, true);
        }
        (self.evaluations, self.failures) = (0, 0);
        self.replace_queries(applied);
    }

    fn next_stop(&self) -> [T; N] {
        let mut stop = *self.queries.last();
        self.queries.open().first().map(|open| self.space().approach(&mut stop, &open.goal));
        stop
    }

    /// A query that is replaced may or may not have been `applied`, so the new one keeps near to both.
    fn replace_queries(&mut self, mut applied: [T; N]) {
        self.queries.clear();
        self.keep_open();
        let mut near_both = *self.queries.last();
        if !self.space().approach(&mut applied, &self.next_stop()) {
            self.space().approach(&mut near_both, &applied);
            self.queries.clear();
            self.queries.push_unasked(&near_both, Purpose::OnTheWay);
        }
    }

    fn renew_queries(&mut self) {
        self.queries.each(|open| open.is_withdrawn = true);
        self.queries.reissue();
        self.keep_open();
    }

    /// Goes on in another `space`, with other `aims`. If the readings `are_others`, the old ones are stale.
    pub fn reconfigure(&mut self, space: &Space<T, N>, aims: &Aims<T>, are_others: bool) {
        let (old_aims, applied) = (self.context().aims, self.space().unpack(&self.next_stop()));
        let print = |space: &Space<T, N>, index| space.declared(index).fingerprint();
        let is_redeclared = (0..N).any(|index| print(self.space(), index) != print(space, index));
        if !is_redeclared && !are_others && *aims == old_aims {
            return;
        }
        let mut is_disturbed = is_redeclared && self.redeclare(space);
        self.context_mut().aims = *aims;
        if aims.noise_hint != old_aims.noise_hint {
            let noise = &mut self.context_mut().noise;
            *noise = Noise::new(aims.noise_hint, *noise.of_limits(), 0);
        }
        let status = self.supervisor.status();
        let stops_tracking = self.context().is_tracking && aims.stall != Stall::Track;
        let is_turned = aims.maximize != old_aims.maximize;
        let wants_more = aims.stall != Stall::Stop || aims.tolerance < old_aims.tolerance;
        if is_turned || are_others || stops_tracking {
            self.start_over(&{ *self.standing().point() }, is_turned);
            is_disturbed = true;
        } else if matches!(status, Converged | Flat) && wants_more {
            self.supervisor.resume(Warm(T::of(TEST_RADIUS)));
        } else if status == TargetReached && aims.target < old_aims.target {
            *self.supervisor.status_mut().0 = Running;
        }
        if is_disturbed {
            self.replace_queries(self.space().gather(&applied));
        } else {
            self.renew_queries();
        }
    }

    /// Restates the run in another space. False if the search goes on undisturbed.
    fn redeclare(&mut self, space: &Space<T, N>) -> bool {
        let (factor, old_answer) = (self.supervisor.search().factor(self.context()), self.answer());
        let old = core::mem::replace(&mut self.context_mut().space, space.clone());
        let axes = || (0..N).map(|index| (space.declared(index), old.declared(index)));
        let is_like = axes().all(|(new, old)| new.is_like(old));
        let mut ends = axes().zip(old.unpack(&old_answer));
        let is_freed = ends.any(|((new, old), at)| old.is_on_bound(at) && !new.is_on_bound(at));
        let offers_more = axes().any(|(new, old)| new.offers_more_than(old));
        let is_far_longer = axes().any(|(new, old)| {
            old.is_free() && new.rate(new.start()) > old.rate(new.start()).times(FAR_LONGER)
        });
        let goes_on = is_like && self.supervisor.is_admissible(is_freed);
        if is_like {
            self.context_mut().space.set_units(&from_fn(|slot| old.axis(slot).unit()));
        }
        let restate = |point: &mut [T; N]| {
            let values = old.unpack(point);
            *point = space.pack(&values);
            space.unpack(point) == values
        };
        self.supervisor.restate(&restate);
        // It stays as it was run, whatever the new declarations admit.
        let last = self.queries.last_mut();
        let run =
            |i| if old.declared(i).is_free() { last[old.slot(i)] } else { old.declared(i).start() };
        *last = space.gather(&from_fn(run));
        self.queries.each(|open| _ = restate(&mut open.goal));
        if !is_like {
            self.units = 0;
            self.restate_metric(factor, &old, &old_answer);
        }
        let status = self.supervisor.status();
        let reopens = status == Diverging || (offers_more && status != TargetReached);
        if self.failures == self.evaluations {
            self.start_over(&space.start(), false);
        } else if !self.supervisor.answer().is_measured() {
            self.supervisor.begin_at(&self.answer(), Warm(T::ONE));
        } else if status.is_done() && reopens {
            self.supervisor.resume(if is_far_longer { Cold(T::ONE) } else { Warm(T::ONE) });
        } else if !goes_on {
            self.resume_as_it_stands(Warm(T::ONE));
        } else {
            return false;
        }
        true
    }

    /// Gives the search the metric that had this `factor` in the `old` space, or else a fresh one.
    fn restate_metric(&mut self, factor: Option<Matrix<T, N>>, old: &Space<T, N>, at: &[T; N]) {
        let (space, answer) = (self.space().clone(), self.answer());
        let (rates, new_rates) = (old.rates(at), space.rates(&answer));
        let restated = factor.and_then(|factor| {
            if (0..N).all(|i| space.declared(i).is_free() == old.declared(i).is_free()) {
                let ratios = from_fn(|i| (rates[i] / new_rates[i]).at_least(T::ZERO));
                return Some(factor.map(|column| weighted(&column, &ratios))).filter(is_finite);
            }
            let mut metric = space.import(&old.export(&expand(&factor), &rates)?, &answer).ok()?;
            cholesky(&mut metric, space.dimension()).map(|()| metric)
        });
        self.supervisor.parts().2.set_factor(restated.as_ref(), space.dimension());
    }

    pub fn set_metric(&mut self, metric: &Matrix<T, N>) -> Result<(), MetricError> {
        let dimension = self.space().dimension();
        let mut factor = self.space().import(metric, &self.answer())?;
        cholesky(&mut factor, dimension).ok_or(MetricError::NotPositiveDefinite)?;
        self.supervisor.parts().2.set_factor(Some(&factor), dimension);
        self.supervisor.descend(Phase::Descent, None, Warm(T::ONE));
        Ok(())
    }

    /// Takes a run of an earlier format, and its remembered points from the `reader`. Unless its
    /// space `is_its_own`, a point that has to move loses its readings.
    pub fn adopt(&mut self, old: &Legacy<T, N, R, L>, reader: &mut Reader<'_>, is_its_own: bool) {
        let (space, dimension) = (&old.context.space, old.context.space.dimension());
        let pack = |point: &mut [T; N]| {
            let values = core::mem::replace(point, space.pack(point));
            is_its_own || space.unpack(point) == values
        };
        // No bytes read as zeros, which leaves nothing of the run before.
        self.read(&mut Reader::new(&[]));
        self.context_mut().space = space.clone();
        self.supervisor.reset(&old.context.aims, 0);
        let (incumbent, context, search) = self.supervisor.parts();
        *incumbent = Incumbent::new(old.records, old.units_of_limits);
        incumbent.restate(&pack);
        context.clone_from(&old.context);
        match old.metric.as_ref().filter(|metric| is_finite(metric)) {
            Some(hessian) if old.is_hessian => search.set_hessian(hessian),
            Some(factor) => search.set_factor(Some(factor), dimension),
            None => {}
        }
        search.restate(&|_| false);
        for mut sample in (0..old.samples).map(|_| old.sample(reader)) {
            pack(&mut sample.point);
            search.adopt(&sample, &old.prices, dimension);
        }
        let stands = is_its_own || incumbent.answer().is_measured();
        self.supervisor.resume(Outset::Warm(T::of(TEST_RADIUS)));
        let (status, restarts) = self.supervisor.status_mut();
        *status = if stands { old.status } else { Running };
        [self.evaluations, self.failures, *restarts] = old.counts;
        (self.units, self.usual_end) = (old.units, old.usual_end);
        *self.queries.last_mut() = space.gather(&old.last);
        for open in &old.queries {
            self.queries.set_next_id(open.id);
            self.queries.push_unasked(&space.pack(&open.goal), Purpose::Probe);
        }
        self.queries.set_next_id(old.next_id);
        if is_its_own { self.keep_open() } else { self.renew_queries() }
    }
}
