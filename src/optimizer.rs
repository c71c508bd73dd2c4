//! The public calls.

use crate::{findings, method::adaptive::Insight, prelude::*};

/// Tunes `N` parameters of the float type `T` with the [method](crate::method) `M`. Each experiment
/// gives a cost, and with it `R` [residuals](Config::residuals) and `L` [limits](Config::limits).
///
/// [`ask`](Self::ask) for a point, measure its cost, and [`tell`](Self::tell) the result, until the
/// [`status`](Self::status) is done. Any call may come at any time, and none panics, allocates or
/// calls your code (except [`run`](Self::run)). `N` is from 1 to 65,535.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Optimizer<
    T: Float,
    const N: usize,
    M: Method = Adaptive,
    const R: usize = 0,
    const L: usize = 0,
> {
    /// The residuals and the limits that are not padding.
    used: [u32; 2],
    run: RunOf<T, N, M, R, L>,
}

type RunOf<T, const N: usize, M, const R: usize, const L: usize> =
    Run<T, N, R, L, <M as Kind>::Queue<T, N>, <M as Kind>::Search<T, N, R, L>>;

/// Starting, asking, telling, and the results.
impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Starts a run. Fails with the first wrong setting, and which parameter has it.
    pub fn new(config: Config<T, N, M, R, L>) -> Result<Self, ConfigError> {
        let mut optimizer = Self::empty();
        optimizer.reset(&config)?;
        Ok(optimizer)
    }

    /// An optimizer for a `static`. It is [`NotConfigured`](Status::NotConfigured), and its
    /// solution is zeros, until [`reset`](Self::reset).
    pub const fn empty() -> Self {
        const {
            assert!(N >= 1 && N + L <= u16::MAX as usize, "N must be from 1 to 65,535 − L");
            assert!(M::ID != <Adaptive>::ID || M::MEMORY >= 1, "K must be at least 1");
            assert!(R + L == 0 || M::ID == <Adaptive>::ID, "only `Adaptive` takes readings");
        };
        Self { used: [0; 2], run: Run::EMPTY }
    }

    /// Starts a new run in place, with no copy of the optimizer on the stack.
    /// Fails as does [`new`](Self::new), and the old run goes on.
    #[inline(never)] // Or its locals would stay on the stack of the loop that follows.
    pub fn reset(&mut self, config: &Config<T, N, M, R, L>) -> Result<(), ConfigError> {
        config.settings.check([R, L])?;
        self.run.context_mut().space.reset(&config.params)?;
        self.used = config.settings.used.map(|count| count as u32);
        self.run.reset(&config.settings.aims(), config.settings.seed);
        Ok(())
    }

    /// The experiment to run, the same until the next `tell`. The first is the start, bit for bit.
    /// With several open, it is the oldest.
    ///
    /// Once the run is done, it is the solution. If that is beyond a move cap, it is the next stop
    /// on the way there, and each `tell` goes one stop further.
    pub fn ask(&self) -> Query<T, N> {
        self.run.ask()
    }

    /// Every query that waits for its reply, the oldest first; none once the run is done.
    pub fn open_queries(&self) -> impl Iterator<Item = Query<T, N>> {
        self.run.open_queries()
    }

    /// Takes all that the open query's experiment gave. The total to minimize is `cost` + Σ
    /// residual², and a limit is met at 0 or below. If any number is NaN or infinite, or the total
    /// overflows, the experiment failed. Once the run is done, the readings are ignored.
    /// A plain [`tell`](Self::tell) does not compile where readings are declared:
    /// ```compile_fail,E0599
    /// let config = vmrp::Config::new([vmrp::Param::new(0.0_f32)]).limits::<1>();
    /// vmrp::Optimizer::new(config).unwrap().tell(1.0);
    /// ```
    pub fn tell_readings(&mut self, cost: T, residuals: &[T; R], limits: &[T; L]) -> Status {
        match self.run.find(None) {
            Ok(index) => self.run.reply(index, &self.readings(cost, residuals, limits)),
            Err(_) => self.run.ramp(),
        }
        self.status()
    }

    /// Like [`tell_readings`](Self::tell_readings), for replies that may come late or twice.
    /// Fails if `id` is not an open query's, or the run is done.
    pub fn tell_readings_for(
        &mut self,
        id: QueryId,
        cost: T,
        residuals: &[T; R],
        limits: &[T; L],
    ) -> Result<Status, ReplyError> {
        self.run.reply(self.run.find(Some(id))?, &self.readings(cost, residuals, limits));
        Ok(self.status())
    }

    /// Whether the run goes on, or why it stopped.
    pub fn status(&self) -> Status {
        self.run.status()
    }

    /// The parameters to use, at any time. Before any value, they are the start.
    ///
    /// If it has a value, its point was run and did not fail. While measurements repeat exactly, it
    /// is the best sample. Under noise it is a point that leads by many standard errors, or else
    /// the search's centre once the evidence puts that below the start.
    pub fn solution(&self) -> Solution<T, N> {
        let (noise, record) = (&self.run.context().noise, self.run.standing());
        let is_known = core::ptr::eq(record, self.run.supervisor().answer()) && noise.is_measured();
        self.reported(record, is_known.then(|| noise.claimed_error(record)))
    }

    /// The best value told, and its point; with limits, of the points of least excess. Under noise
    /// it is lucky: prefer the [`solution`](Self::solution).
    pub fn best_sample(&self) -> Solution<T, N> {
        let best = self.reported(self.run.supervisor().incumbent().best(), None);
        let is_solution = best == Solution { std_error: None, ..self.solution() };
        if is_solution && self.noise() == T::ZERO { self.solution() } else { best }
    }

    /// The standard deviation of a measurement near the current point; 0 if none has been noticed.
    /// It rests on the last few repeats, so expect it to be off by a factor of two.
    pub fn noise(&self) -> T {
        self.run.context().noise.deviation()
    }

    /// Values told in this run, failed ones included. Counters stop at `u64::MAX`.
    pub const fn evaluations(&self) -> u64 {
        self.run.counters()[0]
    }

    /// Failed experiments in this run.
    pub const fn failures(&self) -> u64 {
        self.run.counters()[1]
    }

    /// How often [`Stall::Restart`](crate::Stall::Restart) has begun again in this run.
    pub const fn restarts(&self) -> u64 {
        self.run.counters()[2]
    }

    /// The residuals at the [`solution`](Self::solution); `None` while it has no value. Under noise
    /// they are means, so their squares add up to less than its value.
    pub fn residuals(&self) -> Option<&[T; R]> {
        let record = self.run.standing();
        record.is_measured().then_some(&record.readings().residuals)
    }

    /// The limits' readings at the [`solution`](Self::solution); `None` while it has no value.
    pub fn limits(&self) -> Option<&[T; L]> {
        let record = self.run.standing();
        record.is_measured().then_some(&record.readings().limits)
    }

    /// Which limits hold the cost back: for each, how much better the cost could be for each unit
    /// by which that limit were eased. It is 0 for one that is not in the way.
    ///
    /// These are the Lagrange multipliers of the latest steps, and limits that repeat each other
    /// share one. `None` until the solution meets every limit, and while a restart is elsewhere.
    pub fn prices(&self) -> Option<[T; L]> {
        let (supervisor, record) = (self.run.supervisor(), self.run.standing());
        let prices = supervisor.search().outlook().1;
        let is_met = record.is_measured() && !record.breaks_limits();
        (is_met && !supervisor.is_elsewhere()).then(|| prices.map(|own| own.at_least(T::ZERO)))
    }

    /// How the run stands, in a few lines for a log, and what looks wrong.
    pub fn report(&self) -> Report<T, N, L> {
        let (supervisor, status) = (self.run.supervisor(), self.status());
        let bars = if status.is_done() { self.bars_in_steps() } else { None };
        let is_above_0 = |i: usize, all: Option<&[T; L]>| all.is_some_and(|all| all[i] > T::ZERO);
        let binds = |i| is_above_0(i, self.limits()) || is_above_0(i, self.prices().as_ref());
        Report {
            status,
            evaluations: self.evaluations(),
            failures: self.failures(),
            solution: self.solution(),
            start: self.reported(supervisor.incumbent().start(), None),
            noise: self.noise(),
            remaining_gain: supervisor.search().outlook().0,
            of_parameters: from_fn(|i| findings::of_parameter(i, supervisor, bars.as_ref())),
            of_limits: from_fn(|index| binds(index).then_some(Finding::LimitInTheWay { index })),
            of_run: findings::of_run(supervisor, status, self.used()[0]),
        }
    }

    fn used(&self) -> [usize; 2] {
        [R.min(self.used[0] as usize), L.min(self.used[1] as usize)]
    }

    fn readings(&self, cost: T, residuals: &[T; R], limits: &[T; L]) -> Readings<T, R, L> {
        Readings::new(self.run.context().aims.signed(cost), residuals, limits, self.used())
    }

    fn reported<const S: usize>(&self, of: &Record<T, N, S, L>, bar: Option<T>) -> Solution<T, N> {
        let value = of.is_measured().then(|| self.run.context().aims.signed(of.value()));
        Solution { point: self.run.space().unpack(of.point()), value, std_error: value.and(bar) }
    }

    /// For each free parameter, the change of its value for one step at the solution.
    fn rates(&self) -> [T; N] {
        self.run.space().rates(self.run.supervisor().answer().point())
    }

    fn bars_in_steps(&self) -> Option<[T; N]> {
        let (supervisor, record) = (self.run.supervisor(), self.run.standing());
        (record.is_measured() && !supervisor.is_elsewhere()).then_some(())?;
        let bars = supervisor.search().uncertainty(record.point(), self.run.context())?;
        let least = |slot| T::of(if supervisor.look().is_idle(slot) { FAR } else { 0.0 });
        Some(from_fn(|slot| bars[slot].at_least(least(slot))))
    }

    fn is_configured(&self) -> bool {
        self.run.supervisor().status() != Status::NotConfigured
    }
}

/// With residuals or limits, reply with [`tell_readings`](Self::tell_readings) instead.
impl<T: Float, const N: usize, M: Method> Optimizer<T, N, M> {
    /// Takes the cost of the open query. NaN or an infinity means that the experiment failed.
    /// Once the run is done, the value is ignored.
    pub fn tell(&mut self, value: T) -> Status {
        self.tell_readings(value, &[], &[])
    }

    /// Like [`tell`](Self::tell), for replies that may come late or twice.
    /// Fails if `id` is not an open query's, or the run is done.
    pub fn tell_for(&mut self, id: QueryId, value: T) -> Result<Status, ReplyError> {
        self.tell_readings_for(id, value, &[], &[])
    }

    /// Takes an experiment that was not asked for: a setting from the data sheet, an old log, or
    /// what the actuator really did.
    ///
    /// It counts as an evaluation, and the default method learns from it unless it is far from the
    /// search. If it beats the solution, it is soon asked for, and once it holds up the search goes
    /// on from there, even one that had stalled. The open query stays open: answer it, with NaN if
    /// it cannot be run. Fails, and changes nothing, if `point` could not have been asked for.
    pub fn tell_at(&mut self, point: &[T; N], value: T) -> Result<Status, PointError> {
        self.tell_readings_at(point, value, &[], &[])
    }

    /// Asks and tells until the run is done, and returns the solution. With
    /// [`Restart`](crate::Stall::Restart) or [`Track`](crate::Stall::Track), set a budget.
    pub fn run(&mut self, mut cost: impl FnMut(&[T; N]) -> T) -> Solution<T, N> {
        while !self.status().is_done() {
            self.tell(cost(self.ask().point()));
        }
        self.solution()
    }
}

/// Changing a run, and snapshots.
impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Changes the [budget](Config::budget), which counts from the start of the run. A run that had
    /// spent its budget goes on; an exact one as if it had never stopped.
    pub const fn set_budget(&mut self, evaluations: u64) {
        self.run.context_mut().aims.budget = evaluations;
    }

    /// Goes on under another configuration, and keeps the solution, the metric, the noise and the
    /// counters as far as they still hold. Only the seed is not used. An error changes nothing.
    ///
    /// - A solution outside the new bounds, or off a new grid, moves to the nearest setting and has
    ///   no value until that is measured. A start counts only before any value, or if none is near.
    /// - A finished run goes on if it has a reason to: more room, another grid, a longer step, a
    ///   stricter target or tolerance, more budget, or a policy that does not stop.
    /// - Any change, but only a change, makes the open query's id stale: [`ask`](Self::ask) again.
    ///   The new query keeps to the move caps, unless the new bounds leave no way to.
    /// - A finished run without caps ignores `tell`, so caps that it is given count from its last
    ///   experiment. If you have applied the solution since, ramp to the new query.
    pub fn reconfigure(&mut self, config: &Config<T, N, M, R, L>) -> Result<(), ConfigError> {
        if !self.is_configured() {
            return self.reset(config);
        }
        config.settings.check([R, L])?;
        let (aims, mut space) = (config.settings.aims(), Space::EMPTY);
        space.reset(&config.params)?;
        let used = config.settings.used.map(|count| count as u32);
        self.run.reconfigure(&space, &aims, core::mem::replace(&mut self.used, used) != used);
        Ok(())
    }

    /// Says that the values so far are stale: the load was swapped, or the road has frozen.
    ///
    /// The search keeps its place and its metric, measures there again and widens its probes. The
    /// solution has no value until then. A finished run goes on, if its budget allows. Open
    /// queries stay open, since they may be under way, but their readings are not used.
    pub fn plant_changed(&mut self) {
        if self.is_configured() {
            self.run.plant_changed();
        }
    }

    /// Like [`tell_at`](Self::tell_at), with residuals and limits. It fails in the same cases.
    pub fn tell_readings_at(
        &mut self,
        point: &[T; N],
        cost: T,
        residuals: &[T; R],
        limits: &[T; L],
    ) -> Result<Status, PointError> {
        require(self.is_configured(), PointError::NotConfigured)?;
        self.run.space().check(point)?;
        self.run.tell_at(&self.run.space().pack(point), &self.readings(cost, residuals, limits));
        Ok(self.status())
    }

    /// The length of a snapshot in bytes. A later release may need more, so size buffers by this
    /// constant, and leave room in flash.
    pub const SNAPSHOT_SIZE: usize = {
        let declared = Envelope::SIZE + <[u32; 4]>::SIZE + N * Axis::<T>::SIZE;
        let size = declared + Record::<T, N, R, L>::SIZE + <RunOf<T, N, M, R, L>>::SIZE;
        let earlier = earlier_size::<T, M>([N, R, L]);
        if size > earlier { size } else { earlier }
    };

    /// Writes the whole run to the start of `bytes`, at any moment, and returns the length written.
    /// Fails if `bytes` is shorter than [`Self::SNAPSHOT_SIZE`], or the optimizer is empty.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        require(self.is_configured(), SnapshotError::NotConfigured)?;
        Envelope::of::<T, N>(M::ID).seal(bytes, Self::SNAPSHOT_SIZE, |writer| {
            let maximize = self.run.context().aims.maximize.into();
            [self.used[0], self.used[1], M::MEMORY as u32, maximize].write(writer);
            self.run.space().write_axes(writer);
            self.run.save(writer, self.used);
        })
    }

    /// Goes on with the run that `bytes` begin with, bit for bit, in place. The rest is ignored.
    ///
    /// This optimizer must have the same parameters, readings and goal, but for padding: fixed
    /// parameters at the end, and readings that are not [used](Config::used_readings). The seed, budget,
    /// target and stall policy come from the snapshot. Every later release opens it too, and may then
    /// begin a new descent. For other parameters, see [`carry_over`](Self::carry_over).
    /// Fails if the snapshot is damaged or is of another optimizer, which then changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        match self.restore_current(bytes) {
            Err(SnapshotError::OlderVersion) => self.migrate(&self.open(bytes)?, true),
            result => result,
        }
    }

    /// [`restore`](Self::restore) without the code that opens snapshots of earlier formats, which
    /// saves flash in firmware that never wrote one. Fails as does `restore`, and
    /// [`OlderVersion`](SnapshotError::OlderVersion) for an earlier format.
    #[inline(never)]
    pub fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let opened = self.open(bytes)?;
        require(opened.is_current, SnapshotError::OlderVersion)?;
        let mut reader = Reader::new(opened.body);
        let [used @ .., memory, maximize]: [u32; 4] = reader.take();
        require(memory as usize == M::MEMORY, SnapshotError::OtherMethod)?;
        require(used == self.used, SnapshotError::OtherReadings)?;
        let units = self.run.space().compare(opened.parameters(), &mut |_| reader.take())?;
        require(maximize == self.run.context().aims.maximize.into(), SnapshotError::OtherGoal)?;
        self.run.context_mut().space.set_units(&units);
        self.run.restore(&mut reader, used, opened.has_work);
        Ok(())
    }

    /// Goes on with a run that was saved under other declarations, as after a firmware update. It
    /// is [`restore`](Self::restore), and then [`reconfigure`](Self::reconfigure) with this
    /// optimizer's configuration. Parameters are matched by their position. If residuals or limits
    /// have been added, the solution has no value until it is measured with them.
    ///
    /// A snapshot of format 1 does not say what its declarations were. If they differ, it gives the
    /// solution, the noise and the counters, and the metric is learned again. Fails if the snapshot
    /// is damaged, or has another float type or method, other free parameters at the end, or more
    /// readings; or is of format 1 and has the other goal. That changes nothing.
    pub fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let opened = self.open(bytes)?;
        if !opened.is_current {
            return self.migrate(&opened, false);
        }
        let (space, aims) = (self.run.space().clone(), self.run.context().aims);
        let mut reader = Reader::new(opened.body);
        let [used @ .., memory, _maximize]: [u32; 4] = reader.take();
        require(memory as usize == M::MEMORY, SnapshotError::OtherMethod)?;
        require(used[0] <= self.used[0] && used[1] <= self.used[1], SnapshotError::OtherReadings)?;
        let stored = space.stored(opened.parameters(), &mut reader.clone());
        match space.compare(opened.parameters(), &mut |_| reader.take()) {
            Err(SnapshotError::ParamChanged { .. }) => self.run.context_mut().space = stored,
            units => self.run.context_mut().space.set_units(&units?),
        }
        self.run.restore(&mut reader, used, opened.has_work);
        self.run.reconfigure(&space, &aims, used != self.used);
        Ok(())
    }

    fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, SnapshotError> {
        require(self.is_configured(), SnapshotError::NotConfigured)?;
        let opened @ Opened { envelope, version, .. } = Opened::new(bytes)?;
        // The default method of formats 1 and 2 became both `Adaptive` and `Lean`.
        let is_heir = M::ID == Lean::ID && envelope.method == <Adaptive>::ID && version < 3;
        require(usize::from(envelope.float_size) == T::SIZE, SnapshotError::OtherFloat)?;
        require(envelope.method == M::ID || is_heir, SnapshotError::OtherMethod).map(|()| opened)
    }

    /// Takes a snapshot of an earlier format, whose declarations must be these if it `is_strict`.
    #[inline(never)]
    fn migrate(&mut self, opened: &Opened<'_>, is_strict: bool) -> Result<(), SnapshotError> {
        let (space, aims) = (self.run.space().clone(), self.run.context().aims);
        let (mut reader, used, version) = (Reader::new(opened.body), self.used(), opened.version);
        let mut old = Legacy::parse(opened, &mut reader, (&space, self.used, M::MEMORY))?;
        // Format 3 took readings that it had no room for as padding.
        let has_more = used[0] > reader.extent(Extent::R) || used[1] > reader.extent(Extent::L);
        require(!has_more || !is_strict || version == 3, SnapshotError::OtherReadings)?;
        let (stored, mut is_its_own) = (&mut old.context.space, true);
        match space.compare(opened.parameters().min(N), &mut |index| *stored.declared(index)) {
            Err(SnapshotError::ParamChanged { .. }) if !is_strict && version > 1 => {}
            Err(SnapshotError::ParamChanged { .. }) if !is_strict => {
                (*stored, old.metric, is_its_own) = (space.clone(), None, false);
            }
            units => {
                *stored = space.clone();
                stored.set_units(&units?);
            }
        }
        let may_turn = !is_strict && version > 1;
        require(old.context.aims.maximize == aims.maximize || may_turn, SnapshotError::OtherGoal)?;
        self.run.adopt(&old, &mut reader, is_its_own);
        self.run.reconfigure(&space, if is_strict { &old.context.aims } else { &aims }, has_more);
        Ok(())
    }
}

/// What only the default method has.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Optimizer<T, N, Adaptive<K>, R, L>
{
    /// Opens one more query, for another bench. Reply to each with [`tell_for`](Self::tell_for), in
    /// any order. When the last is answered, a new one opens for [`ask`](Self::ask).
    /// `None` if the run is done, 8 are open, the open ones use up the budget, or a move cap is
    /// declared, which describes one actuator. It takes about as long as a `tell`.
    pub fn ask_another(&mut self) -> Option<Query<T, N>> {
        self.run.ask_another()
    }

    /// Closes a query whose reply will never come. It does not count as an evaluation, and its
    /// point may be asked for again under another id. For a point that cannot be run, tell NaN
    /// instead. Fails if `id` is not that of an open query, or the run is done.
    pub fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError> {
        self.run.withdraw(id)
    }

    /// Starts on another unit of the same design, such as the next board of a production line.
    ///
    /// It keeps the slopes, the metric and the noise, forgets the answer, and starts where the
    /// earlier units ended on average. The counters start again at 0, which renews the budget, and
    /// open queries go stale. A unit that missed its target, or was dead, does not move the start.
    pub fn next_unit(&mut self) {
        if self.is_configured() {
            self.run.next_unit();
        }
    }

    /// How much better than the search's centre the model expects the optimum nearby to be, in the
    /// cost's unit. It is a guide to the order of magnitude, and too low at a kink.
    /// `None` until there is a model, while that has no minimum, and outside the limits.
    pub fn remaining_gain(&self) -> Option<T> {
        self.run.supervisor().search().outlook().0
    }

    /// The value that the model expects at `point`, with your sign, and the standard error of that.
    /// `None` where it knows nothing: before there is a model, far from the points that it
    /// remembers, and at a point that could not be asked for. It takes as long as a `tell`, and
    /// about as much stack as the optimizer's size.
    pub fn predict(&self, point: &[T; N]) -> Option<(T, T)> {
        let context = self.run.context();
        context.space.check(point).ok().filter(|()| self.is_configured())?;
        let (point, search) = (context.space.pack(point), self.run.supervisor().search());
        let (value, error) = Insight::with(search, context, |insight| insight.predict(&point))?;
        Some((context.aims.signed(value), error))
    }

    /// For each parameter, in your units: the standard error of the solution as an estimate of the
    /// optimum. It comes from the model; for exact residuals, from what their fit leaves.
    ///
    /// A fixed parameter gets 0, and one that the readings do not resolve gets a large figure. `None`
    /// until the run is near its optimum, and always for one exact number or for no more exact residuals
    /// than parameters. It takes as long as a few `tell`s, and about as much stack as the optimizer's size.
    pub fn uncertainty(&self) -> Option<[T; N]> {
        let bars = weighted(&self.bars_in_steps()?, &self.rates());
        Some(self.run.space().scatter(&bars.map(|bar| bar.abs().at_most(T::HUGE))))
    }
}

impl<T: Float, const N: usize, M: MetricMethod, const L: usize> Optimizer<T, N, M, 0, L> {
    /// Searches along directions from N(0, `metric`) from now on: a warm start, or the Σ of
    /// [`FixedMetric`](crate::method::FixedMetric).
    ///
    /// The best metric is the inverse of the cost's Hessian, in your units, as
    /// [`metric`](Self::metric) gives it. Rows and columns of fixed parameters are not used,
    /// and a parameter that was fixed when the metric was read gets the mean of the others. It
    /// takes O(N³) and three matrices of stack. The open query stays the same.
    /// Fails if the matrix is not finite, symmetric and positive definite.
    pub fn set_metric(&mut self, metric: &[[T; N]; N]) -> Result<(), MetricError> {
        self.run.set_metric(metric)
    }
}

impl<T: Float, const N: usize, M: LearningMethod, const R: usize, const L: usize>
    Optimizer<T, N, M, R, L>
{
    /// The learned metric Σ in your units: an estimate of the inverse Hessian at the current point.
    ///
    /// It is symmetric and positive definite, but for the zero rows and columns of fixed
    /// parameters. It is rough in directions that the run hardly needed. `None` until a curvature
    /// has been measured (again, after a restart), or if an entry would overflow. It takes O(N³).
    pub fn metric(&self) -> Option<[[T; N]; N]> {
        let factor = self.run.supervisor().search().factor(self.run.context())?;
        self.run.space().export(&expand(&factor), &self.rates())
    }

    /// Which parameters matter: for each, how much worse the cost gets if it alone moves one
    /// [step](crate::Param::step) from the optimum.
    ///
    /// It comes from the [`metric`](Self::metric), so it is a guide to orders of magnitude, and is
    /// `None` when that is. Fixed parameters get 0. It takes O(N³).
    pub fn sensitivity(&self) -> Option<[T; N]> {
        let factor = self.run.supervisor().search().factor(self.run.context())?;
        let space = self.run.space();
        let bends = diagonal(&dual(&factor, space.dimension()));
        let rise = |i: usize| (bends[i].half() * space.axis(i).step().squared()).at_most(T::HUGE);
        Some(space.scatter(&from_fn(|i| if i < space.dimension() { rise(i) } else { T::ZERO })))
    }
}

impl<T: Float, const N: usize, M: LearningMethod, const L: usize> Optimizer<T, N, M, 0, L> {
    /// Freezes the shape of the metric, or lets it learn again. Default: learning.
    ///
    /// A frozen metric saves [`VariableMetric`] two evaluations in five.
    pub fn set_learning(&mut self, learning: bool) {
        self.run.context_mut().is_frozen = !learning;
    }
}

impl<T: Float, const N: usize> Optimizer<T, N, VariableMetric> {
    /// The published method's estimate X of the Hessian, in your units, of the cost as minimized.
    ///
    /// Unlike the [`metric`](Self::metric), it is often indefinite. `None` when the metric is.
    pub fn hessian(&self) -> Option<[[T; N]; N]> {
        let estimate = self.run.supervisor().search().directions().estimate()?;
        self.run.space().export(estimate, &self.rates().map(T::inverse))
    }
}

#[cfg(feature = "defmt")]
impl<T: Float + defmt::Format, const N: usize, M: Method, const R: usize, const L: usize>
    defmt::Format for Optimizer<T, N, M, R, L>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        let (a, b, c) = (self.status(), self.evaluations(), self.solution());
        defmt::write!(f, "Optimizer {{ status: {}, evaluations: {}, solution: {} }}", a, b, c);
    }
}
