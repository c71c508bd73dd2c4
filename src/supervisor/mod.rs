//! Decides who chooses the next point, and when the run ends.
//!
//! A reading is validated once, and then goes to the incumbent and the method once. A run is a
//! series of *descents* by the method. When one stalls, the answer is read again and looked around.
//! The run has converged if that finds nothing, and either the cost is smooth there or a descent
//! from a fresh metric finds nothing too.

mod incumbent;
mod look;
mod noise;
mod outage;
mod record;
mod schedule;
mod sensor;
mod trial;

pub use self::{incumbent::*, look::*, noise::*, outage::*, record::*, schedule::*, trial::*};
use crate::{Purpose::*, Status::*, prelude::Outset::*, prelude::*};

/// A gain of this many deviations is read again, unless it was half expected and is beyond the second
/// figure, which no tail of the noise reaches.
const LUCK: f32 = 3.5;
const CREDIBLE: f32 = 30.0;
/// The changes that were lately seen fade by this with each experiment.
const FADING: f32 = 0.8125;
/// Progress is a gain of two deviations, this many roundings and this share of the tolerance.
const ROUNDINGS: f32 = 20.0;
const OF_TOLERANCE: f32 = 0.125;
/// After a stall it is also this share of a sum of squares: a thousandth of an error bar.
const OF_SQUARES: f32 = 1e-6;
/// A descent elsewhere must also close this share of its gap to the answer.
const CATCHING_UP: f32 = 0.03;
/// A reading responds if it differs by this many deviations. So does a mean, by `CLEAR` errors.
const RESPONSE: f32 = 4.75;
/// A descent ends after this many rounds without progress; an exact one, whose method knows when it
/// is done, after three times that. Noise that is loud beside the gain so far over the second
/// figure gets more in proportion, up to the third; with no budget and no signal, a quarter of
/// that. Wins and losses get all of a budget.
const PATIENCE: f32 = 12.0;
const FAINT: f32 = 3000.0;
const LONGEST_PATIENCE: f32 = 250.0;
/// A centre that the method puts this many standard errors below the start need not beat it itself.
const MODEL_LEAD: f32 = 1.5;
/// A target is met by `LUCK` standard errors, in this many readings. Noise may vary slowly, so
/// after this many rounds it takes twice as many visits, or three times the margin.
const CONFIRMATIONS: u16 = 3;
const EARLY: u32 = 4;
/// A restart jumps by up to this many steps along each axis.
const HOP: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The method chooses, and its centre may become the answer.
    Descent,
    /// It has stalled, and probes go along each axis from the answer.
    Look,
    /// The method has begun afresh, at the answer or elsewhere, and has yet to beat that.
    Test,
    Restart,
}
stored_enum!(Phase: Descent, Look, Test, Restart);

stored! {
    pub struct Supervisor<T, const N, const R, const L; S> {
        lasting {
            /// The budget applies on top of it.
            status: Status,
            restarts: u64,
        }
        work {
            phase: Phase,
            /// How the run ends with the next reply, if it has been concluded while queries were open.
            deferred: Status,
            /// Tells the present descent's or look's queries from earlier ones.
            epoch: u16,
            /// The `held` trial waits for another reading.
            is_holding: bool,
            /// The looks so far, and the most queries that have been open beside the newest.
            looks: u8,
            benches: u8,
            /// Experiments since the last progress, and the excess and the value then.
            idle: u32,
            excess: T,
            milestone: T,
            /// The largest change lately seen, and ever.
            swing: T,
            widest: T,
            outage: Outage,
            schedule: Schedule,
            look: Look<T, N>,
            held: Trial<T, N, R, L>,
        }
        fields {
            incumbent: Incumbent<T, N, R, L>,
            context: Context<T, N, L>,
            search: S,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize, S: Search<T, N, R, L>>
    Supervisor<T, N, R, L, S>
{
    getters! { status: Status, restarts: u64, look: &Look<T, N> }
    getters! { incumbent: &Incumbent<T, N, R, L>, context: &Context<T, N, L>, search: &S }

    pub fn answer(&self) -> &Record<T, N, R, L> {
        self.incumbent.answer()
    }

    pub fn reset(&mut self, aims: &Aims<T>, seed: u64) {
        let context = &mut self.context;
        (context.aims, context.random, context.is_frozen) = (*aims, Random::new(seed), false);
        context.noise.reset(aims.noise_hint);
        (self.restarts, self.epoch) = (0, 0);
        self.search.clear(self.context.space.dimension());
        self.begin_at(&self.context.space.start(), Cold(T::ONE));
    }

    pub fn begin_at(&mut self, point: &[T; N], outset: Outset<T>) {
        (self.looks, self.benches, self.swing, self.widest) = (0, 0, T::ZERO, T::ZERO);
        (self.is_holding, self.context.clock, self.context.is_tracking) = (false, 0, false);
        self.incumbent.begin_at(point);
        self.context.noise.break_off();
        self.resume(outset);
    }

    /// Goes on from the answer, whatever had been concluded. A trial that is held still gets its turn.
    pub fn resume(&mut self, outset: Outset<T>) {
        (self.status, self.schedule) = (Running, Schedule::EMPTY);
        self.outage.reset();
        self.look.forget();
        self.descend(Phase::Descent, None, outset);
    }

    pub fn descend(&mut self, phase: Phase, origin: Option<&[T; N]>, outset: Outset<T>) {
        self.enter(phase);
        let origin = origin.unwrap_or(self.incumbent.answer().point());
        self.search.begin(origin, outset, &mut self.context);
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.epoch, self.idle) = (phase, self.epoch.wrapping_add(1), 0);
        self.deferred = NotConfigured;
        let is_test = matches!(phase, Phase::Look | Phase::Test);
        self.milestone = if is_test { self.answer().value() } else { T::INFINITY };
        if L > 0 {
            self.excess = if is_test { self.incumbent.excess(self.answer()) } else { T::INFINITY };
        }
    }

    /// Takes what was `read` `at` a point, for which the rig has `moved` or not.
    #[inline(never)]
    pub fn tell(&mut self, at: &[T; N], ticket: &Ticket<T>, read: &Readings<T, R, L>, moved: bool) {
        let mut trial = Trial::new(ticket, at);
        trial.recall(&self.incumbent, self.context.is_tracking && moved);
        let was_held = self.is_holding && self.held.record().is_at(at);
        if was_held {
            self.is_holding = false;
            trial.go_on(&mut self.held);
        }
        let is_stop = ticket.purpose == Purpose::OnTheWay;
        let is_believed = if read.has_failed() {
            trial.pass(read);
            let has_worked = trial.record().is_measured();
            let retries = !is_stop && self.outage.fail(has_worked, was_held);
            if self.outage.is_final() && self.context.aims.stall != Stall::Track {
                self.status = NothingMeasured;
            }
            !retries
        } else {
            let answer = self.incumbent.answer();
            let is_back = answer.is_at(at) || !answer.is_measured();
            if (is_back || !is_stop) && self.outage.succeed(is_back, trial.latest().has_failed()) {
                self.incumbent.give_up_answer();
            }
            self.incumbent.note_sample(at, read);
            let is_alone = self.benches() == 0;
            let is_weighed = trial.weigh(read, moved, is_alone, &mut self.context);
            (R > 0).then(|| self.context.noise.scale_to(self.incumbent.answer()));
            is_weighed && !self.is_doubtful(&trial)
        };
        if is_believed || !self.hold(&mut trial) {
            self.deliver(&trial);
        }
    }

    /// Whether a record would become the answer on evidence that another reading could overturn.
    fn is_doubtful(&self, trial: &Trial<T, N, R, L>) -> bool {
        let (record, ticket, noise) = (trial.record(), trial.ticket(), &self.context.noise);
        let gain = self.answer().value() - record.value();
        let is_planned = matches!(ticket.purpose, Step | Probe | Repeat);
        let hoped = ticket.promise.at_least(if is_planned { T::ZERO } else { self.swing });
        let is_goal = record.value() <= self.context.aims.target && !noise.is_exact();
        let is_expected = gain <= hoped + hoped && gain > self.margin(CREDIBLE);
        let is_credible = is_expected && noise.disputes() == 0 && !is_goal;
        let may_surprise = self.swing > T::ZERO && !self.context.is_tracking;
        let is_surprise = may_surprise && !is_credible && gain > self.margin(LUCK);
        let is_lead = ticket.asker == Asker::Look && gain > self.margin(2.0);
        let is_check = ticket.asker == Asker::Check && !self.answer().is_at(record.point());
        let may_win = L > 0 && (is_lead || is_check);
        let is_near_limit = may_win && self.incumbent.likely_excess(record, noise) > T::ZERO;
        let agreeing = if is_surprise { 2 + u16::from(noise.disputes() > 0) } else { 0 };
        let quorum = if is_near_limit { PASSES } else { agreeing };
        trial.is_sound() && !record.breaks_limits() && record.count() < quorum
    }

    /// Only one trial can wait: of two, the lower. False if the other is left in `trial`.
    fn hold(&mut self, trial: &mut Trial<T, N, R, L>) -> bool {
        if !self.is_holding || trial.latest().total() < self.held.latest().total() {
            self.held.swap(trial);
        }
        !core::mem::replace(&mut self.is_holding, true)
    }

    fn tolerance(&self) -> T {
        if S::HAS_MODEL { self.context.aims.tolerance } else { -T::ZERO }
    }

    fn benches(&self) -> u8 {
        if S::HAS_MODEL { self.benches } else { 0 }
    }

    /// This many deviations, beyond the rounding of the answer's value.
    #[inline(never)]
    fn margin(&self, deviations: f32) -> T {
        let rounding = self.answer().value().abs() * T::EPSILON.times(ROUNDINGS);
        self.context.noise.deviation().times(deviations) + rounding
    }

    /// Passes a validated experiment on, to the incumbent and to whoever asked for it.
    fn deliver(&mut self, trial: &Trial<T, N, R, L>) {
        let (record, readings, mut ticket) = (trial.record(), trial.latest(), *trial.ticket());
        let is_errand = matches!(ticket.asker, Asker::Check | Asker::Lead);
        if S::HAS_MODEL && self.outage.is_on() && readings.has_failed() && is_errand {
            return;
        } else if ticket.epoch != self.epoch && !is_errand {
            ticket.asker = Asker::Nobody;
        }
        // With several benches the centre may have moved on, since it was asked for.
        let was_centre = S::HAS_MODEL && ticket.asker == Asker::Check && ticket.purpose == Step;
        let is_centre = was_centre || same(self.search.centre(), record.point());
        self.context.clock = self.context.clock.wrapping_add(1);
        let is_checked = !self.context.is_tracking || self.answer().is_at(record.point());
        let is_return = record.count() > 1 && is_checked && ticket.asker != Asker::Method;
        self.schedule.note(is_centre, is_return);
        let gap = self.incumbent.answer().gap(readings);
        if ticket.asker == Asker::Look && (trial.is_sound() || readings.has_failed()) {
            let least = self.margin(RESPONSE);
            if gap.cost.abs() > least || !self.context.noise.explains_limits(&gap) {
                self.look.note_response(ticket.tag);
            }
            if S::POLISHES {
                let is_barred = readings.has_failed() || readings.breaks_limits();
                self.look.note_shape(ticket.tag, gap.cost, least, is_barred);
            }
        }
        if trial.is_sound() && self.answer().is_measured() {
            // A wild high raises it only slowly.
            let most = if self.swing > T::ZERO { self.swing + self.swing } else { T::HUGE };
            self.swing = self.swing.times(FADING).at_least(gap.cost.at_most(most).abs());
            self.widest = self.widest.at_least(gap.cost.abs());
        }
        let has_won = trial.is_sound() && self.consider(trial, is_centre);
        let is_verified = record.count() > 1;
        let seen = Observation { point: record.point(), readings, ticket: &ticket, is_verified };
        self.search.observe(&seen, &mut self.context);
        if has_won && ticket.asker == Asker::Lead {
            self.descend(Phase::Descent, None, Warm(T::ONE));
            // A start that failed gets one more chance.
            self.schedule.want(Check::Start, 1);
        } else if readings.has_failed() && is_centre && self.phase == Phase::Restart {
            self.restart();
        } else if trial.is_refuted() && (self.phase == Phase::Look || self.context.is_tracking) {
            let centre = *self.search.centre();
            self.descend(Phase::Descent, Some(&centre), Warm(T::of(TEST_RADIUS)));
        } else {
            self.watch_progress(trial, ticket.asker == Asker::Method);
        }
        self.judge();
    }

    /// Offers a record to the incumbent, and says whether it won clearly.
    fn consider(&mut self, trial: &Trial<T, N, R, L>, is_centre: bool) -> bool {
        let (record, old) = (trial.record(), self.incumbent.answer());
        let (old_value, was_answer) = (old.value(), old.is_at(record.point()));
        let is_again = was_answer && old.is_measured();
        let fresh = (is_centre && self.phase == Phase::Descent).then(|| trial.latest().total());
        let is_vouched = self.context.is_tracking || self.search.lead() > T::of(MODEL_LEAD);
        let noise = &mut self.context.noise;
        let has_won = self.incumbent.consider(record, fresh, is_vouched, noise) && !is_again;
        let answer = self.incumbent.answer();
        let is_answer = answer.is_at(record.point());
        if has_won {
            noise.note_gain(old_value - record.value());
            self.phase = if self.phase == Phase::Restart { Phase::Descent } else { self.phase };
        }
        (R > 0).then(|| noise.scale_to(answer));
        if was_answer && (trial.is_refuted() || !is_answer) {
            // What was concluded from the old value falls.
            self.milestone = T::INFINITY;
            self.schedule.want(Check::Centre, 1);
        } else if fresh.is_some() && self.incumbent.doubts_start(noise) {
            self.schedule.want(Check::Start, 1);
        } else if fresh.is_some() && !is_answer && answer.count() < CONFIRMATIONS {
            self.schedule.want(Check::Answer, 1);
        }
        has_won
    }

    /// Progress ends a look or a test. A descent elsewhere is judged by its `own` trials.
    fn watch_progress(&mut self, trial: &Trial<T, N, R, L>, is_own: bool) {
        let (mut excess, mut value) = (self.incumbent.excess(self.answer()), self.answer().value());
        // Each look raises the bar, so that luck cannot keep a run going.
        let tolerated = self.tolerance().times(OF_TOLERANCE);
        let mut least = self.margin(2.0 + f32::from(self.looks)) + tolerated;
        if R > 0 && self.phase != Phase::Descent {
            least += self.answer().readings().squares().times(OF_SQUARES);
        }
        self.idle = self.idle.wrapping_add(1);
        if self.phase == Phase::Restart {
            if !is_own || !trial.is_sound() {
                return;
            }
            excess = self.incumbent.likely_excess(trial.record(), &self.context.noise);
            least += (trial.record().value() - value).times(CATCHING_UP);
            value = trial.record().value();
        }
        let gains = (L == 0 || excess == T::ZERO) && value < self.milestone - least;
        if gains || (L > 0 && excess < self.excess.times(0.99)) {
            (self.excess, self.milestone, self.idle) = (excess, value, 0);
            match self.phase {
                Phase::Look => self.descend_afresh(Phase::Descent),
                Phase::Test => (self.phase, self.deferred) = (Phase::Descent, NotConfigured),
                _ => {}
            }
        } else if S::HAS_MODEL && self.idle == 2 * self.context.space.round() {
            // A false low that the model happened to promise stops all progress.
            self.schedule.want(Check::Answer, (self.answer().count() == 1).into());
        }
    }

    fn descend_afresh(&mut self, phase: Phase) {
        self.descend(phase, None, Cold(self.look.next_radius()));
    }

    /// Ends the run if the answer is all that can be asked for, and notices a plant that moves.
    fn judge(&mut self) {
        let Context { aims, noise, space, is_tracking, clock, .. } = &self.context;
        if self.answer().is_measured() && space.free().is_empty() {
            self.status = Converged;
        } else if self.may_meet_target() {
            self.confirm_target();
        } else if aims.stall == Stall::Track && !is_tracking && noise.drifts() {
            self.finish();
        } else if clock.is_multiple_of(16) {
            self.watch_runaway();
        }
    }

    /// Claims the target, or asks for the readings that this takes: first at once, then in visits.
    fn confirm_target(&mut self) {
        let (answer, Context { aims, noise, space, clock, .. }) = (self.answer(), &self.context);
        // One more for each reading that proved false, and for each further bench, which may differ.
        let needed = CONFIRMATIONS + u16::from(noise.disputes()) + u16::from(self.benches());
        // Slow noise cannot have made the value seem low if luck has had few chances, or there is none.
        let is_trusted = *clock <= EARLY * space.round() || noise.is_white();
        let errors = if is_trusted || answer.visits() >= 2 * needed { LUCK } else { 3.0 * LUCK };
        let room = aims.target - answer.value();
        let at_once = needed << u8::from(is_trusted || room > self.margin(2.0 * LUCK));
        let pause = space.round() * u32::from(answer.visits().min(4));
        let is_confirmed = answer.count() >= needed && !self.is_holding;
        if is_confirmed && noise.claimed_error(answer).times(errors) <= room {
            self.status = TargetReached;
        } else if answer.count() < at_once || self.schedule.unrepeated() >= pause {
            self.schedule.want(Check::Answer, 1 + u32::from(self.benches()));
        }
    }

    /// Readings are spent on a target only while enough of them could confirm it.
    fn may_meet_target(&self) -> bool {
        let (answer, Context { noise, aims, .. }) = (self.incumbent.answer(), &self.context);
        let is_valid = answer.is_measured() && !answer.breaks_limits();
        is_valid && answer.value() + noise.deviation() <= aims.target
    }

    /// A parameter that has gone very far either diverges, or needs a longer step to reach its bound.
    fn watch_runaway(&mut self) {
        let overflows = self.answer().value() < -T::HUGE.times(1.0 / FAR);
        match self.context.space.diverges(self.incumbent.answer().point(), overflows) {
            Some(true) => self.status = Diverging,
            Some(false) => self.descend(Phase::Descent, None, Cold(T::ONE)),
            None => {}
        }
    }

    /// Writes a `new` query beside those that are `open`, for which the budget has this many
    /// experiments `left`. The run may end instead.
    pub fn choose(&mut self, new: &mut Open<T, N>, open: &[Open<T, N>], left: u32) {
        (self.context.left, self.benches) = (left, self.benches().max(open.len() as u8));
        let mut check = self.errand(new, open);
        while check == Check::None && self.status == Running {
            check = match (self.schedule.wanted(), self.phase) {
                (Check::None, Phase::Look) => self.look_around(new, open),
                (Check::None, _) => self.ask_method(new, open),
                (wanted, _) => wanted,
            };
        }
        new.ticket.epoch = self.epoch;
        let (point, asker, purpose) = match check {
            Check::Answer => (self.answer().point(), Asker::Check, Repeat),
            Check::Held => (self.held.record().point(), Asker::Check, Repeat),
            Check::Start => (self.incumbent.start().point(), Asker::Lead, Repeat),
            Check::Centre => (self.search.centre(), Asker::Check, Step),
            Check::Written | Check::None => return,
        };
        copy(&mut new.goal, point);
        (new.ticket.asker, new.ticket.purpose) = (asker, purpose);
    }

    /// What goes before any phase: an outage, and a trial that is held.
    fn errand(&mut self, new: &mut Open<T, N>, open: &[Open<T, N>]) -> Check {
        let (answer, held) = (self.incumbent.answer(), self.held.record().point());
        if self.outage.is_on() {
            let draw = self.context.random.uniform();
            let Some(spread) = self.outage.scatter(draw, answer.is_measured()) else {
                return Check::Answer;
            };
            self.hop(&mut new.goal, spread, false);
            (new.ticket.asker, new.ticket.purpose) = (Asker::Lead, Probe);
            return Check::Written;
        } else if self.is_holding && !open.iter().any(|open| same(&open.goal, held)) {
            return Check::Held;
        }
        Check::None
    }

    fn ask_method(&mut self, new: &mut Open<T, N>, open: &[Open<T, N>]) -> Check {
        let answer = self.incumbent.answer();
        let may_follow = self.phase == Phase::Descent && !answer.is_at(self.search.centre());
        let check = self.schedule.due(may_follow, &self.context);
        if check != Check::None && answer.is_measured() {
            return check;
        }
        let turn = Turn { point: &mut new.goal, open };
        if self.is_patient()
            && let Some(own) = self.search.propose(turn, &mut self.context)
        {
            let is_new = own.purpose == Repeat && self.is_elsewhere() && own.tag == 0;
            new.ticket = Ticket { purpose: if is_new { Probe } else { own.purpose }, ..own };
            return Check::Written;
        }
        let Context { noise, is_tracking, clock, .. } = &self.context;
        if S::HAS_MODEL && (!self.answer().is_measured() || self.idle == 0) {
            return Check::Answer; // A model may know every point, but no descent ends on no reading.
        } else if self.phase == Phase::Descent {
            self.look.begin(noise.deviation() == T::ZERO, self.tolerance() > T::ZERO);
            let repeats = if noise.is_exact() || *is_tracking { 1 } else { closing(*clock) };
            self.schedule.want(Check::Answer, repeats);
            self.looks = self.looks.saturating_add(1);
            self.enter(Phase::Look);
            self.watch_runaway();
        } else {
            self.finish();
        }
        Check::None
    }

    fn is_patient(&mut self) -> bool {
        let Context { noise, aims, is_tracking, space, .. } = &self.context;
        // Drift counts in the deviation, so a plant that moves is alive by its immediate repeats.
        if *is_tracking && self.swing > noise.sensor().jitter().times(RESPONSE) + self.margin(2.0) {
            self.idle = 0;
        }
        let gain = self.incumbent.start().value() - self.answer().value();
        let has_budget = aims.budget < u64::MAX && aims.stall == Stall::Stop;
        // A tolerance shortens the wait only once the model agrees that little is left.
        let left = self.search.outlook().0.unwrap_or(T::INFINITY).times(0.5 / OF_TOLERANCE);
        let tolerated = if left < self.tolerance() { self.tolerance() } else { T::ZERO };
        let worth = tolerated + gain.abs().times(if has_budget { 0.0 } else { 1.0 / FAINT });
        let (least, is_coin) = (PATIENCE * S::PATIENCE, noise.sensor().is_coin());
        let is_sharp = noise.deviation() + self.tolerance() == T::ZERO;
        let rounds = match noise.deviation() / worth {
            _ if self.phase != Phase::Descent => T::ZERO,
            _ if *is_tracking || is_sharp => T::of(3.0 * least),
            _ if self.looks > 1 => T::ZERO,
            _ if is_coin => T::of(if has_budget { FAINT } else { LONGEST_PATIENCE }),
            _ if !has_budget && !self.has_signal() => T::of(0.25 * LONGEST_PATIENCE),
            rounds => rounds.at_most(T::of(LONGEST_PATIENCE)),
        };
        // What further benches run meanwhile costs no time.
        let round = space.round() * u32::from(1 + self.benches() / 2);
        T::count((self.idle / round) as usize) < rounds.at_least(T::of(least))
    }

    fn look_around(&mut self, new: &mut Open<T, N>, open: &[Open<T, N>]) -> Check {
        copy(&mut new.goal, self.answer().point());
        if let Some(tag) = self.look.probe(&mut new.goal, &self.context.space, S::POLISHES) {
            (new.ticket.asker, new.ticket.purpose, new.ticket.tag) = (Asker::Look, Probe, tag);
            return Check::Written;
        } else if self.is_holding || open.iter().any(|open| open.ticket.asker == Asker::Look) {
            return Check::Answer;
        } else if !self.look.widen(self.margin(RESPONSE), S::POLISHES) {
            let is_rough = S::POLISHES && self.look.is_rough() && !self.context.is_tracking;
            if is_rough { self.descend_afresh(Phase::Test) } else { self.finish() }
        }
        Check::None
    }

    fn finish(&mut self) {
        self.looks = 0;
        match self.context.aims.stall {
            Stall::Restart => self.restart(),
            Stall::Track => {
                self.context.is_tracking = true;
                self.incumbent.forget_start();
                // What was learned of a flat stretch is of no use after it.
                let is_flat = self.phase == Phase::Look && !self.look.has_responded();
                let outset = if is_flat { Cold(T::ONE) } else { Warm(T::ZERO) };
                self.descend(Phase::Descent, None, outset);
            }
            Stall::Stop => {
                let (has_signal, ties) = (self.has_signal(), self.context.noise.sensor().ties());
                let is_frozen = ties >= 2 * self.context.space.round();
                let is_alive = self.look.has_responded() || (has_signal && !is_frozen);
                (!has_signal).then(|| self.incumbent.fall_back());
                let status = if is_alive { Converged } else { Flat };
                self.status = if self.answer().is_measured() { status } else { NothingMeasured };
            }
        }
    }

    /// Restarts take turns: anywhere in range, for another basin, and near the answer, on a scale that
    /// is drawn anew each time, for ripples.
    fn restart(&mut self) {
        let (mut origin, roams) = (filled(T::ZERO), self.restarts & 1 == 0);
        let draw: T = self.context.random.uniform();
        let scale = if roams { T::ONE } else { draw.squared().squared() };
        self.hop(&mut origin, scale.times(HOP), roams);
        self.restarts = self.restarts.wrapping_add(1);
        self.descend(Phase::Restart, Some(&origin), Cold(scale));
    }

    /// Writes a point up to this many `steps` from the answer; or, if it `roams`, anywhere in range.
    fn hop(&mut self, out: &mut [T; N], steps: T, roams: bool) {
        let Context { space, random, .. } = &mut self.context;
        for ((axis, &at), to) in space.free().iter().zip(self.incumbent.answer().point()).zip(out) {
            let draw = random.uniform();
            let way = if roams && !axis.is_open() { axis.anywhere(at, draw) } else { steps * draw };
            *to = axis.shift(at, way, T::of(LONGEST_TRIP));
        }
    }

    /// Takes an experiment that was not asked for. One that seems better is soon asked for; if it
    /// `is_near` the search, only if its gain is a surprise.
    pub fn tell_unasked(&mut self, point: &[T; N], readings: &Readings<T, R, L>, is_near: bool) {
        let has_answer = self.answer().is_measured();
        let is_part = is_near && self.status == Running;
        let ticket = Ticket::new(if is_part { Asker::Nobody } else { Asker::Lead }, Purpose::Line);
        let mut trial = Trial::new(&ticket, point);
        trial.recall(&self.incumbent, false);
        // What the run has measured itself stands, but the method may learn from it.
        let mut lesson = (*point, *readings);
        let change = self.incumbent.best().value() - readings.total();
        if !readings.has_failed() {
            self.incumbent.note_sample(point, readings);
        }
        if !readings.has_failed() && !trial.record().is_measured() {
            self.context.noise.note_change(change);
            trial.accept(readings);
            let leads = self.incumbent.lead(trial.record(), &self.context.noise) > T::of(2.0);
            if leads && (!is_part || !has_answer || self.is_doubtful(&trial)) {
                self.status = Running;
                if self.hold(&mut trial) {
                    return;
                }
                lesson = (*trial.record().point(), *trial.latest());
            }
            if has_answer && !matches!(trial.ticket().asker, Asker::Lead | Asker::Check) {
                return self.deliver(&trial);
            }
        }
        if is_near {
            let (point, readings, ticket) = (&lesson.0, &lesson.1, &Ticket::EMPTY);
            let seen = Observation { point, readings, ticket, is_verified: false };
            self.search.observe(&seen, &mut self.context);
        }
    }

    /// The record to report: the answer, or a better one that still waits to be confirmed. Under
    /// noise that takes a run that `has_ended`.
    pub fn standing(&self, has_ended: bool) -> &Record<T, N, R, L> {
        let (held, noise) = (self.held.record(), &self.context.noise);
        if !self.is_holding || !self.held.is_sound() {
            return self.answer();
        }
        let is_tie = (held.value() - self.answer().value()).abs() < self.margin(0.0);
        let may_stand = (noise.is_exact() && !is_tie) || (has_ended && noise.disputes() == 0);
        let leads = may_stand && self.incumbent.lead(held, noise) > T::of(CLEAR);
        if leads { held } else { self.answer() }
    }

    pub fn has_signal(&self) -> bool {
        let noise = &self.context.noise;
        let leads = self.incumbent.lead_over_start(noise) > T::of(CLEAR - 1.0);
        let leads = leads || self.search.lead() > T::of(CLEAR);
        // Chance has many tries, so one reading must differ by more than in a look.
        let has_differed = self.widest > self.margin(2.0 * RESPONSE);
        has_differed || self.look.has_responded() || (leads && !noise.is_exact())
    }

    pub fn is_elsewhere(&self) -> bool {
        self.phase == Phase::Restart
    }

    /// Only a reply may end a run. So until one comes, a run that has ended repeats its answer.
    pub fn defer_end(&mut self) {
        self.deferred = core::mem::replace(&mut self.status, Running);
        self.schedule.want(Check::Answer, 1);
    }

    pub fn end_if_deferred(&mut self) {
        if self.deferred != NotConfigured && !self.is_holding {
            self.status = self.deferred;
        }
    }

    /// The status and the count of restarts, for an edit or an old snapshot.
    pub fn status_mut(&mut self) -> (&mut Status, &mut u64) {
        (&mut self.status, &mut self.restarts)
    }

    /// For an edit. If a look no longer holds after it, [`resume`](Self::resume).
    pub const fn parts(&mut self) -> (&mut Incumbent<T, N, R, L>, &mut Context<T, N, L>, &mut S) {
        (&mut self.incumbent, &mut self.context, &mut self.search)
    }

    /// Restates each point. One that has to move, for which `restate` is false, loses its readings.
    pub fn restate(&mut self, restate: &dyn Fn(&mut [T; N]) -> bool) {
        self.is_holding &= self.held.restate(restate);
        self.incumbent.restate(restate);
        self.search.restate(restate);
    }

    /// Whether what is under way can go on in a space that has been edited. A test of the answer
    /// cannot, if a bound that held that `is_wider` now.
    pub fn is_admissible(&self, is_wider: bool) -> bool {
        let held = if self.is_holding { self.held.record() } else { self.answer() };
        let points = [held.point(), self.answer().point(), self.search.centre()];
        (!is_wider || self.phase == Phase::Descent)
            && points.into_iter().all(|point| self.context.space.admits(point))
    }
}
