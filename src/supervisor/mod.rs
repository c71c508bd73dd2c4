//! Decides who chooses the next point, and when the run ends.
//!
//! A reading is validated once, and then goes to the incumbent and the method once. A run is a series
//! of *descents* by the method. When one stalls, the answer is confirmed and looked around. The run has
//! converged if that finds nothing, and either the cost is smooth there or a descent from a fresh
//! metric finds nothing too.

mod incumbent;
mod look;
mod noise;
mod outage;
mod progress;
mod record;
mod schedule;
mod sensor;
mod trial;

pub use self::incumbent::Incumbent;
use self::incumbent::{CLEAR, PASSES};
pub use self::look::TEST_RADIUS;
use self::look::{LONGEST_TRIP, Look, Sight};
pub use self::noise::Noise;
use self::outage::Outage;
use self::progress::Progress;
pub use self::record::Record;
use self::schedule::{Check, Schedule, closing};
use self::trial::Trial;
use crate::api::settings::{Aims, Stall};
use crate::math::*;
use crate::method::search::*;
use crate::readings::Readings;
use crate::snapshot::Empty;
use crate::space::FAR;
use crate::{Purpose, Status};

/// A gain of this many times what was expected, and this many deviations more, is read again.
const SURPRISE: f32 = 2.0;
const LUCK: f32 = 3.5;
/// Progress is a gain of this many deviations and roundings, and this share of the tolerance.
const PROGRESS: f32 = 2.0;
const ROUNDINGS: f32 = 20.0;
const OF_TOLERANCE: f32 = 0.1;
/// A descent elsewhere must also close this share of its gap to the answer.
const CATCHING_UP: f32 = 0.03;
/// A reading responds if it differs by this many deviations; by half as many again outside a look,
/// where chance has many tries.
const RESPONSE: f32 = 4.7;
/// So do many readings whose mean differs by this many standard errors.
const MEAN_RESPONSE: f32 = 3.0;
/// A descent ends after this many rounds without progress. Noise that is loud beside the gain so far
/// over the second figure gets more in proportion, up to the third.
const PATIENCE: f32 = 12.0;
const FAINT: f32 = 3000.0;
const LONGEST_PATIENCE: f32 = 250.0;
/// A centre that the method puts this many standard errors below the start need not beat it by itself.
const MODEL_LEAD: f32 = 1.5;
/// A target is met by this many standard errors, in at least this many readings.
const TARGET_ERRORS: f32 = 3.5;
const CONFIRMATIONS: u16 = 3;
/// A restart jumps by up to this many steps along each axis.
const HOP: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The method chooses.
    Descent,
    /// It has stalled, and the answer is read again.
    Confirm,
    Look,
}

stored_enum!(Phase: Descent, Confirm, Look);

stored! {
    pub struct Supervisor<T, const N, const R, const L; S> {
        lasting {
            /// The budget applies on top of it.
            status: Status,
            restarts: u64,
        }
        work {
            phase: Phase,
            /// Tells the present descent's or look's queries from earlier ones.
            epoch: u8,
            /// The `held` trial waits for another reading.
            is_holding: bool,
            /// Readings of the answer: those still to be asked for in `Confirm`, and those that have
            /// been for the target.
            owed: u16,
            spent: u16,
            /// Values beyond the target that proved false.
            false_claims: u16,
            outage: Outage<T>,
            schedule: Schedule<T>,
            progress: Progress<T>,
            held: Trial<T, N, R, L>,
            look: Look<T, N>,
        }
        fields {
            incumbent: Incumbent<T, N, R, L>,
            context: Context<T, N, L>,
            search: S,
        }
    }
}

/// Taking readings.
impl<T: Float, const N: usize, const R: usize, const L: usize, S: Search<T, N, R, L>>
    Supervisor<T, N, R, L, S>
{
    /// Takes the experiment at `point`, which may be where the last one was.
    #[inline(never)]
    pub fn tell(
        &mut self,
        point: &[T; N],
        ticket: &Ticket<T>,
        readings: &Readings<T, R, L>,
        has_moved: bool,
    ) {
        let was_held = self.is_holding && self.held.record().is_at(point);
        let mut trial = if was_held { self.held } else { Trial::new(*ticket, self.recall(point)) };
        if was_held && matches!(ticket.asker, Asker::Method | Asker::Look) {
            trial.set_ticket(*ticket);
        }
        self.is_holding &= !was_held;
        let is_believed = match readings.has_failed() {
            true => self.take_failure(&mut trial, was_held),
            false => self.take_reading(&mut trial, readings, has_moved),
        };
        if is_believed { self.deliver(&trial) } else { self.hold(&mut trial) }
    }

    fn recall(&self, point: &[T; N]) -> Record<T, N, R, L> {
        let mut record = self.incumbent.recall(point);
        if self.context.is_tracking {
            record.forget(1);
        }
        record
    }

    /// False if the point should have another try.
    fn take_failure(&mut self, trial: &mut Trial<T, N, R, L>, was_held: bool) -> bool {
        trial.pass(&Readings::FAILED);
        if trial.ticket().purpose == Purpose::OnTheWay {
            return true;
        }
        let has_worked = trial.record().is_measured();
        if has_worked {
            self.outage.note_chance();
        }
        let retries = self.outage.fail(!was_held && !has_worked);
        if self.outage.is_final() && self.context.aims.stall != Stall::Track {
            self.status = Status::NothingMeasured;
        }
        self.outage.is_on() || !(retries || has_worked)
    }

    /// False if the reading cannot be believed without another.
    fn take_reading(
        &mut self,
        trial: &mut Trial<T, N, R, L>,
        readings: &Readings<T, R, L>,
        has_moved: bool,
    ) -> bool {
        let (point, answer) = (trial.record().point(), self.incumbent.answer());
        if trial.latest().has_failed() {
            self.outage.note_chance();
        }
        if self.outage.succeed(answer.is_at(point) || !answer.is_measured()) {
            self.incumbent.give_up_answer();
        }
        self.incumbent.note_sample(point, readings);
        let noise = &mut self.context.noise;
        let has_settled = noise.has_settled(readings.total(), has_moved);
        if !has_settled || (noise.is_stuck() && !self.context.is_tracking) {
            trial.pass(readings);
            return has_settled || trial.ticket().purpose == Purpose::OnTheWay;
        }
        trial.weigh(readings, has_moved, noise) && !self.is_doubtful(trial)
    }

    /// Whether a record would become the answer on evidence that another reading could overturn.
    fn is_doubtful(&self, trial: &Trial<T, N, R, L>) -> bool {
        let (record, ticket, noise) = (trial.record(), trial.ticket(), &self.context.noise);
        let (answer, swing) = (self.incumbent.answer(), self.progress.swing());
        if record.breaks_limits() || !answer.is_measured() || answer.is_at(record.point()) {
            return false;
        }
        let gain = answer.value() - record.value();
        let is_planned = matches!(ticket.purpose, Purpose::Step | Purpose::Probe | Purpose::Repeat);
        let hoped = if is_planned { ticket.promise } else { ticket.promise.at_least(swing) };
        let luck = noise.deviation().times(LUCK);
        let is_surprise = gain > hoped.times(SURPRISE) + luck + self.rounding() && swing > T::ZERO;
        // A deviation from where the cost was far higher may hide a true gain.
        let is_hidden = gain > T::ZERO && gain < luck + luck && noise.is_stale();
        let is_near_limit = L > 0
            && ticket.asker == Asker::Check
            && self.incumbent.likely_excess(record, noise) > T::ZERO;
        ((is_surprise || is_hidden) && record.count() < noise.quorum())
            || (is_near_limit && record.count() < PASSES)
    }

    /// Only one trial can wait. Of two, the lower does.
    #[inline(never)]
    fn hold(&mut self, trial: &mut Trial<T, N, R, L>) {
        if !self.is_holding || trial.latest().total() < self.held.latest().total() {
            core::mem::swap(&mut self.held, trial);
        }
        if core::mem::replace(&mut self.is_holding, true) {
            self.deliver(trial);
        }
    }

    /// Passes a validated experiment on, to the incumbent and to whoever asked for it.
    #[inline(never)]
    fn deliver(&mut self, trial: &Trial<T, N, R, L>) {
        let (record, readings, mut ticket) = (trial.record(), trial.latest(), *trial.ticket());
        if ticket.epoch != self.epoch && matches!(ticket.asker, Asker::Method | Asker::Look) {
            ticket.asker = Asker::Nobody;
        }
        if self.outage.is_on()
            && readings.has_failed()
            && matches!(ticket.asker, Asker::Check | Asker::Lead)
        {
            return;
        }
        let is_centre = same(self.search.centre(), record.point());
        self.context.clock = self.context.clock.wrapping_add(1);
        self.schedule.note(is_centre, record.count() > 1);
        if ticket.asker == Asker::Look {
            self.look.take(ticket.tag, self.sight(readings, ticket.base));
        }
        let has_won = trial.is_sound() && self.consider(trial, is_centre);
        let is_verified = record.count() > 1;
        let seen = Observation { point: record.point(), readings, ticket: &ticket, is_verified };
        self.search.observe(&seen, &mut self.context);
        self.watch_progress(trial, ticket.asker);

        if has_won && ticket.asker == Asker::Lead {
            self.descend_from_answer(Outset::Warm(T::ONE));
            self.retry_start();
        } else if readings.has_failed() && is_centre && self.progress.is_elsewhere() {
            self.restart();
        } else if trial.is_refuted() && self.context.is_tracking {
            self.descend_from_answer(Outset::Warm(T::of(TEST_RADIUS)));
        }
        self.judge();
    }

    fn sight(&self, readings: &Readings<T, R, L>, base: T) -> Sight<T> {
        let (rise, gap) = (readings.total() - base, self.incumbent.answer().gap(readings));
        let responds =
            rise.abs() > self.least_response() || !self.context.noise.explains_limits(&gap);
        Sight { rise, responds, is_barred: readings.has_failed() || readings.breaks_limits() }
    }

    /// Offers a record to the incumbent, and says whether it won clearly.
    fn consider(&mut self, trial: &Trial<T, N, R, L>, is_centre: bool) -> bool {
        let (record, value, old) =
            (trial.record(), trial.latest().total(), self.incumbent.answer());
        let (old_value, was_answer, had_answer) =
            (old.value(), old.is_at(record.point()), old.is_measured());
        let (least, rise) = (self.least_response(), value - self.incumbent.trail().value());
        if had_answer {
            let rise = (!is_centre && !was_answer).then(|| rise.within(-least, least));
            self.progress.note_change(
                value - old_value,
                (value - old_value).abs() > least.times(1.5),
                rise,
            );
        }

        let is_tracking = self.context.is_tracking;
        let fresh = (is_centre && !self.progress.is_testing()).then_some(value);
        let is_vouched = is_tracking || self.search.lead() > T::of(MODEL_LEAD);
        let noise = &mut self.context.noise;
        let lead = self.incumbent.consider(record, fresh, is_vouched, noise);
        let (has_won, answer) = (lead > T::of(CLEAR), self.incumbent.answer());
        let is_answer = answer.is_at(record.point());
        if is_answer && !was_answer {
            self.spent = 0;
        }
        if has_won && had_answer {
            noise.note_gain(((old_value - value) / noise.deviation()).at_least(T::ZERO));
            self.progress.arrive();
        }
        if trial.is_refuted() && was_answer {
            self.false_claims =
                self.false_claims.saturating_add((old_value <= self.context.aims.target).into());
            self.reopen();
        } else if was_answer && !is_answer {
            self.reopen();
        } else if fresh.is_some() && self.incumbent.doubts_start(noise) && !is_vouched {
            self.schedule.want(Check::Start);
        } else if (fresh.is_some() && !is_answer && answer.count() < CONFIRMATIONS)
            || (was_answer && noise.wants_quick_repeat())
        {
            self.schedule.want(Check::Answer);
        }
        has_won
    }

    /// The answer has proved worse than it seemed, so what was concluded from it falls.
    fn reopen(&mut self) {
        self.schedule.want(Check::Centre);
        if self.phase == Phase::Descent {
            self.progress.forget_milestone();
        } else {
            self.descend(&{ *self.search.centre() }, Outset::Warm(T::of(TEST_RADIUS)), false);
        }
    }

    fn watch_progress(&mut self, trial: &Trial<T, N, R, L>, asker: Asker) {
        let (answer, record) = (self.incumbent.answer(), trial.record());
        let (mut excess, mut value) = (self.incumbent.own_excess(), answer.value());
        let gain = (self.incumbent.start().value() - value).at_least(T::ZERO);
        let mut least = self.context.noise.deviation().times(PROGRESS)
            + self.rounding()
            + gain * T::EPSILON * T::of(1e-4)
            + self.context.aims.tolerance.times(OF_TOLERANCE);
        if self.progress.is_elsewhere() {
            let counts = asker == Asker::Method && trial.is_sound();
            excess = if counts {
                self.incumbent.likely_excess(record, &self.context.noise)
            } else {
                T::INFINITY
            };
            least += (record.value() - value).times(CATCHING_UP);
            value = record.value();
        }
        self.progress.watch(excess, value, least);
    }

    fn rounding(&self) -> T {
        self.incumbent.answer().value().abs() * T::EPSILON.times(ROUNDINGS)
    }

    #[inline(never)]
    fn least_response(&self) -> T {
        self.context.noise.deviation().times(RESPONSE) + self.rounding()
    }

    /// Ends the run if the answer is all that can be asked for, and notices a plant that moves.
    fn judge(&mut self) {
        let (answer, Context { aims, noise, space, .. }) = (self.incumbent.answer(), &self.context);
        if answer.is_measured() && space.dimension() == 0 {
            self.status = Status::Converged;
        } else if self.may_meet_target()
            && answer.count() >= CONFIRMATIONS.saturating_add(self.false_claims)
            && answer.value() + self.claimed_error(answer).times(TARGET_ERRORS) <= aims.target
        {
            self.status = Status::TargetReached;
        } else if aims.stall == Stall::Track && !self.context.is_tracking && noise.drifts() {
            self.track();
        } else if self.context.clock % 16 == 0 {
            self.watch_runaway();
        }
    }

    fn may_meet_target(&self) -> bool {
        let answer = self.incumbent.answer();
        answer.value() <= self.context.aims.target
            && answer.is_measured()
            && !answer.breaks_limits()
    }

    /// A parameter that has gone very far either diverges, or needs a longer step to reach its bound.
    #[inline(never)]
    fn watch_runaway(&mut self) {
        let (centre, mut has_grown) = (*self.search.centre(), false);
        for (slot, &value) in centre.iter().enumerate().take(self.context.space.dimension()) {
            let axis = *self.context.space.axis(slot);
            if axis.is_far(value) {
                if axis.is_open(value > axis.start()) {
                    self.status = Status::Diverging;
                }
                self.context.space.set_unit(slot, axis.unit() * T::of(FAR) / T::EPSILON.times(FAR));
                has_grown = true;
            }
        }
        if has_grown && self.status == Status::Running {
            self.descend(&centre, Outset::Cold(&[T::ONE; N]), false);
        }
    }

    /// The search has left a start that failed, which gets one more chance.
    fn retry_start(&mut self) {
        let start = self.incumbent.start();
        if !start.is_measured() && !self.is_holding && !self.context.is_tracking {
            self.held = Trial::new(Ticket::new(Asker::Lead, Purpose::Repeat), *start);
            self.is_holding = true;
        }
    }
}

/// Choosing points.
impl<T: Float, const N: usize, const R: usize, const L: usize, S: Search<T, N, R, L>>
    Supervisor<T, N, R, L, S>
{
    /// Writes the goal of another query, beside those that are `open`, unless the run ends instead.
    /// The budget has this many experiments `left` for it.
    #[inline(never)]
    pub fn choose(
        &mut self,
        goal: &mut [T; N],
        open: &[Open<T, N>],
        left: u32,
    ) -> Option<Ticket<T>> {
        self.context.left = left;
        let mut ticket = self.choose_errand(goal, open);
        while ticket.is_none() && self.status == Status::Running {
            ticket = match self.phase {
                Phase::Descent => self.choose_in_descent(goal, open),
                Phase::Confirm | Phase::Look if self.owed > 0 || self.is_waiting(open) => {
                    self.owed = self.owed.saturating_sub(1);
                    Some(self.check(Check::Answer, goal))
                }
                Phase::Confirm => self.begin_look(),
                Phase::Look => self.choose_in_look(goal, open),
            };
        }
        ticket.map(|ticket| Ticket { epoch: self.epoch, ..ticket })
    }

    /// What goes before any phase: an outage, a trial that is held, and a target.
    fn choose_errand(&mut self, goal: &mut [T; N], open: &[Open<T, N>]) -> Option<Ticket<T>> {
        let (answer, held) = (self.incumbent.answer(), self.held.record().point());
        if self.outage.is_on() {
            let draw = self.context.random.uniform();
            let Some(spread) = self.outage.scatter(draw, answer.is_measured()) else {
                return Some(self.check(Check::Answer, goal));
            };
            self.hop(goal, spread, false);
            return Some(Ticket::new(Asker::Lead, Purpose::Probe));
        } else if self.is_holding && !open.iter().any(|open| same(&open.goal, held)) {
            copy(goal, held);
            return Some(Ticket::new(Asker::Check, Purpose::Repeat));
        }
        // Readings are spent on a target only while enough of them could confirm it.
        let needed = CONFIRMATIONS.saturating_add(self.false_claims);
        let is_hopeful = || {
            answer.count() < CONFIRMATIONS
                || answer.value() + self.context.noise.deviation() <= self.context.aims.target
        };
        if self.may_meet_target() && self.spent / 8 < needed && is_hopeful() {
            self.spent = self.spent.saturating_add(1);
            return Some(self.check(Check::Answer, goal));
        }
        None
    }

    #[inline(never)]
    fn check(&self, check: Check, goal: &mut [T; N]) -> Ticket<T> {
        let point = match check {
            Check::Centre => self.search.centre(),
            Check::Start => self.incumbent.start().point(),
            Check::Answer | Check::None => self.incumbent.answer().point(),
        };
        copy(goal, point);
        Ticket::new(Asker::Check, Purpose::Repeat)
    }

    fn choose_in_descent(&mut self, goal: &mut [T; N], open: &[Open<T, N>]) -> Option<Ticket<T>> {
        let answer = self.incumbent.answer();
        if answer.is_measured() {
            let is_answer = self.progress.is_testing() || answer.is_at(self.search.centre());
            match self.schedule.due(is_answer, &self.context) {
                Check::None => {}
                Check::Centre if self.progress.is_testing() => {}
                check => return Some(self.check(check, goal)),
            }
        }
        if self.is_patient()
            && let Some(mut ticket) = self.search.propose(goal, open, &mut self.context)
        {
            if ticket.purpose == Purpose::Repeat && self.progress.is_elsewhere() && ticket.tag == 0
            {
                ticket.purpose = Purpose::Probe;
            }
            return Some(ticket);
        }
        if self.progress.is_testing() {
            self.finish(Status::Converged);
        } else {
            let is_brief = self.context.noise.is_exact() || self.context.is_tracking;
            let count =
                if is_brief { T::ONE } else { closing(T::count(self.context.clock as usize)) };
            (self.phase, self.owed) = (Phase::Confirm, count.whole());
        }
        None
    }

    /// Whether the descent goes on, if the method wants to.
    fn is_patient(&mut self) -> bool {
        let (round, idle) = (self.context.space.count() + T::ONE, self.progress.idle());
        if idle < round.times(PATIENCE) {
            return true;
        }
        let Context { noise, aims, is_tracking, .. } = &self.context;
        if *is_tracking {
            let responds = self.responds_around() || self.progress.swing() > self.least_response();
            if responds {
                self.progress.restart_clock();
            }
            return responds || idle < round.times(4.0 * PATIENCE);
        }
        let gain = self.incumbent.start().value() - self.incumbent.answer().value();
        let has_budget = aims.budget < u64::MAX && aims.stall == Stall::Stop;
        let worth = if has_budget {
            aims.tolerance
        } else {
            gain.times(1.0 / FAINT).at_least(aims.tolerance)
        };
        let rounds =
            (noise.deviation() / worth.at_least(T::ZERO)).within(T::ZERO, T::of(LONGEST_PATIENCE));
        idle < round * rounds && !self.progress.is_testing() && !noise.is_stuck()
    }

    /// Whether the points around the centre read otherwise than it does, when taken together.
    #[inline(never)]
    fn responds_around(&self) -> bool {
        let centre = Mean::new(T::ZERO, self.incumbent.trail().weight());
        centre.lead(self.progress.around(), self.context.noise.deviation()) > T::of(MEAN_RESPONSE)
    }

    /// Whether the confirmation waits for replies.
    fn is_waiting(&self, open: &[Open<T, N>]) -> bool {
        self.phase == Phase::Confirm && !open.is_empty() && self.incumbent.answer().count() < 2
    }

    fn begin_look(&mut self) -> Option<Ticket<T>> {
        let (answer, Context { noise, aims, space, .. }) = (self.incumbent.answer(), &self.context);
        if answer.value() < -T::HUGE.times(1.0 / FAR) && !space.is_closed() {
            self.status = Status::Diverging;
        }
        let is_fine = noise.deviation() == T::ZERO && aims.tolerance == T::ZERO;
        self.look.begin(answer.point(), is_fine, space);
        self.progress.test(self.incumbent.own_excess(), answer.value());
        (self.phase, self.epoch) = (Phase::Look, self.epoch.wrapping_add(1));
        self.watch_runaway();
        None
    }

    fn choose_in_look(&mut self, goal: &mut [T; N], open: &[Open<T, N>]) -> Option<Ticket<T>> {
        let (answer, space) = (self.incumbent.answer(), &self.context.space);
        if let Some(tag) = self.look.next_probe(answer.point(), goal, space) {
            return Some(Ticket {
                tag,
                base: answer.value(),
                ..Ticket::new(Asker::Look, Purpose::Probe)
            });
        } else if self.is_holding || open.iter().any(|open| open.ticket.asker == Asker::Look) {
            return Some(self.check(Check::Answer, goal));
        }
        let has_gained = !self.progress.is_testing();
        if !has_gained && self.look.widen(self.least_response(), space.dimension()) {
            return None;
        }
        if has_gained || (self.look.is_rough() && !self.context.is_tracking) {
            self.descend_from_answer(Outset::Cold(&self.look.radii()));
            if !has_gained {
                self.progress.test(self.incumbent.own_excess(), self.incumbent.answer().value());
            }
        } else {
            let is_stuck = self.context.noise.sensor().ties() > 2 * space.dimension();
            let responds = self.look.has_responded() || (self.has_signal() && !is_stuck);
            self.finish(if responds { Status::Converged } else { Status::Flat });
        }
        None
    }

    /// The run has stalled with this `status`.
    fn finish(&mut self, status: Status) {
        match self.context.aims.stall {
            Stall::Restart => self.restart(),
            Stall::Track => self.track(),
            Stall::Stop => {
                self.status = status;
                if !self.has_signal() {
                    self.incumbent.fall_back();
                }
            }
        }
    }

    #[inline(never)]
    fn track(&mut self) {
        self.context.is_tracking = true;
        self.incumbent.forget_start();
        self.descend_from_answer(Outset::Warm(T::ZERO));
    }

    #[inline(never)]
    fn restart(&mut self) {
        let (mut origin, roams) = ([T::ZERO; N], self.restarts % 4 != 1);
        self.hop(&mut origin, T::of(HOP), roams);
        self.restarts = self.restarts.saturating_add(1);
        self.descend(&origin, Outset::Cold(&[T::ONE; N]), true);
    }

    /// Writes a point up to this many `steps` from the answer; or, if it `roams`, anywhere in the ranges.
    #[inline(never)]
    fn hop(&mut self, point: &mut [T; N], steps: T, roams: bool) {
        copy(point, self.incumbent.answer().point());
        let Context { space, random, .. } = &mut self.context;
        for (axis, value) in space.free().iter().zip(point) {
            let draw = random.uniform();
            let offset = axis.anywhere(*value, draw).filter(|_| roams).unwrap_or(steps * draw);
            *value = axis.shift(*value, offset, T::of(LONGEST_TRIP));
        }
    }

    #[inline(never)]
    fn descend_from_answer(&mut self, outset: Outset<'_, T, N>) {
        self.descend(&{ *self.incumbent.answer().point() }, outset, false);
    }

    #[inline(never)]
    fn descend(&mut self, origin: &[T; N], outset: Outset<'_, T, N>, is_elsewhere: bool) {
        (self.phase, self.epoch, self.owed) = (Phase::Descent, self.epoch.wrapping_add(1), 0);
        self.progress.begin(is_elsewhere);
        self.search.begin(origin, outset, &mut self.context);
    }
}

/// Beginning and changing a run, and what can be read from it.
impl<T: Float, const N: usize, const R: usize, const L: usize, S: Search<T, N, R, L>>
    Supervisor<T, N, R, L, S>
{
    getters! { status: Status, restarts: u64 }
    getters! { &incumbent: Incumbent<T, N, R, L>, &context: Context<T, N, L>, &search: S }

    /// Begins a run in the space that has been set.
    pub fn reset(&mut self, aims: &Aims<T>, seed: u64) {
        let context = &mut self.context;
        context.is_frozen = false;
        (context.aims, context.random, context.noise) = (*aims, Random::new(seed), Noise::EMPTY);
        context.noise.hint(aims.noise_hint);
        (self.restarts, self.epoch, self.incumbent) = (0, 0, Incumbent::EMPTY);
        self.search.clear(self.context.space.dimension());
        self.begin_at(&self.context.space.start(), Outset::Cold(&[T::ONE; N]));
    }

    /// Forgets every reading, and begins a descent.
    #[inline(never)]
    pub fn begin_at(&mut self, point: &[T; N], outset: Outset<'_, T, N>) {
        (self.progress, self.schedule, self.false_claims) = (Progress::EMPTY, Schedule::EMPTY, 0);
        self.incumbent.begin_at(point);
        (self.context.clock, self.context.is_tracking) = (0, false);
        self.context.noise.break_off();
        self.resume(outset);
    }

    /// Goes on from the answer, whatever was under way or had been concluded.
    #[inline(never)]
    pub fn resume(&mut self, outset: Outset<'_, T, N>) {
        (self.status, self.is_holding, self.spent) = (Status::Running, false, 0);
        self.outage.reset();
        self.look.forget();
        self.schedule.want(if self.incumbent.answer().is_measured() {
            Check::Answer
        } else {
            Check::None
        });
        self.descend_from_answer(outset);
    }

    /// Takes an experiment that was not asked for. One that seems better is soon asked for, if it
    /// `is_near` the search only if its gain is a surprise.
    pub fn tell_unasked(&mut self, point: &[T; N], readings: &Readings<T, R, L>, is_near: bool) {
        let asker =
            if is_near && self.status == Status::Running { Asker::Nobody } else { Asker::Lead };
        let mut trial = Trial::new(Ticket::new(asker, Purpose::Line), self.recall(point));
        let is_known = trial.record().is_measured();
        if readings.has_failed() || is_known {
            // What the run has measured itself stands, but the method may learn from it.
            let seen = Observation { point, readings, ticket: &Ticket::EMPTY, is_verified: false };
            if is_near {
                self.search.observe(&seen, &mut self.context);
            }
            return;
        }
        self.incumbent.note_sample(point, readings);
        trial.weigh(readings, true, &mut self.context.noise);
        let leads = self.incumbent.lead(trial.record(), &self.context.noise) > T::of(PROGRESS);
        let has_answer = self.incumbent.answer().is_measured();
        if leads && (asker == Asker::Lead || !has_answer || self.is_doubtful(&trial)) {
            self.status = Status::Running;
            if self.is_holding && self.held.ticket().purpose == Purpose::Line && !has_answer {
                // Until something is measured, the worse of two such points is only a lesson.
                if trial.latest().total() < self.held.latest().total() {
                    core::mem::swap(&mut self.held, &mut trial);
                }
                let (point, readings) = (trial.record().point(), trial.latest());
                let seen =
                    Observation { point, readings, ticket: &Ticket::EMPTY, is_verified: false };
                return self.search.observe(&seen, &mut self.context);
            }
            self.hold(&mut trial);
        } else if asker == Asker::Nobody {
            self.deliver(&trial);
        }
    }

    /// The record to report: the answer, or a better one that still waits to be confirmed. Under
    /// noise that takes a clear lead, and a run that `has_ended`.
    #[inline(never)]
    pub fn standing(&self, has_ended: bool) -> &Record<T, N, R, L> {
        let (held, noise) = (self.held.record(), &self.context.noise);
        let may_stand = noise.is_exact() || (has_ended && noise.quorum() == 2);
        let stands = self.is_holding
            && self.held.is_sound()
            && (may_stand || !self.incumbent.answer().is_measured())
            && self.incumbent.lead(held, noise) > T::of(CLEAR);
        if stands { held } else { self.incumbent.answer() }
    }

    #[inline(never)]
    pub fn claimed_error(&self, record: &Record<T, N, R, L>) -> T {
        self.context.noise.claimed_error(record.count(), record.visits())
    }

    /// Whether the readings have responded to the parameters at all.
    #[inline(never)]
    pub fn has_signal(&self) -> bool {
        let (noise, lead) = (&self.context.noise, T::of(MEAN_RESPONSE));
        self.progress.has_responded()
            || self.look.has_responded()
            || self.responds_around()
            || self.incumbent.lead_over_start(noise) > lead
            || self.search.lead() > lead
    }

    pub fn is_elsewhere(&self) -> bool {
        self.progress.is_elsewhere()
    }

    pub fn is_idle(&self, slot: usize) -> bool {
        self.look.is_idle(slot)
    }

    /// As an earlier format holds them.
    pub fn set_standing(&mut self, status: Status, restarts: u64) {
        (self.status, self.restarts) = (status, restarts);
    }

    /// For an edit. If a held trial or a look no longer holds after it, [`resume`](Self::resume).
    pub const fn parts(&mut self) -> (&mut Incumbent<T, N, R, L>, &mut Context<T, N, L>, &mut S) {
        (&mut self.incumbent, &mut self.context, &mut self.search)
    }

    /// Whether what is under way can go on in a space that has been edited. A look cannot, if a
    /// bound that held the answer `is_wider` now.
    pub fn is_admissible(&self, is_wider: bool) -> bool {
        let admits = |point| self.context.space.admits(point);
        let is_limiting = is_wider && self.phase != Phase::Descent;
        !is_limiting
            && admits(self.search.centre())
            && (!self.is_holding || admits(self.held.record().point()))
    }
}
