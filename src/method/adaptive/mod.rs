//! A trust-region method on a model of the remembered experiments. After each it fits the model,
//! and then steps to its lowest point, or runs the experiment that teaches it most.

mod border;
mod cholesky;
mod insight;
mod kernel;
mod metric;
mod model;
mod opening;
mod plan;
mod prior;
mod qp;
mod region;
mod samples;

pub use self::{border::*, cholesky::*, insight::*, kernel::*, metric::*, model::*, opening::*};
pub use self::{plan::*, prior::*, qp::*, region::*, samples::*};
use crate::prelude::*;

/// A difference of this many deviations or roundings is no chance.
const SURE: f32 = 3.5;
/// A repeat further off than this many deviations is kept apart.
const DISPUTE: f32 = 8.0;
/// The model may find this many times the noise that repeats show: more would be a kink or a funnel.
const MOST_NOISE: f32 = 1.5;
/// The first trust region, in the opening's radii; twice that for exact residuals.
const FIRST_RADIUS: f32 = 2.0;
/// A step is poor or good if it gains less or more than these shares of its promise. The radius
/// then becomes these multiples of its length, but no less than the last share of itself.
const POOR: f32 = 0.1;
const GOOD: f32 = 0.6;
const SHRINK: f32 = 0.85;
const GROWTH: f32 = 2.5;
const MOST_SHRINK: f32 = 0.27;
/// The model takes a fit's step that loses this many promises for wild, and would try it again.
const BLUNDER: f32 = 10.0;
/// While the step is short beside the radius, a probe shrinks that to this multiple of it.
const CLOSING: f32 = 30.0;
/// The metric follows the Hessian at this rate; in an exact fit; and in a noisy one or in tracking.
const METRIC_RATE: f32 = 0.7;
const FIT_METRIC_RATE: f32 = 0.25;
const SLOW_METRIC_RATE: f32 = 0.1;
/// A move is charged for beyond this share of a step and of the way come. Loud noise allows the
/// second figure, a known metric adds the third, and the radius reaches the last times as far.
const NEAR: f32 = 0.3;
const NEAR_IF_LOUD: f32 = 1.5;
const NEAR_IF_WARM: f32 = 6.0;
const LONGEST_RADIUS: f32 = 1.3;
/// An exact fit knows its flat directions, and pays this share of the charge.
const FIT_CHARGE: f32 = 1e-3;
/// While tracking the radius stays this many steps long, to see the optimum move.
const TRACKING_RADIUS: f32 = 0.003;
/// Under noise the prices follow the multipliers at this rate.
const PRICE_RATE: f32 = 0.18;
/// They follow half as fast once this many times the noise is as large as the slope.
const BLURRED: f32 = 10.0;
/// A tolerance ends the descent once the model has expected less than this share of it for a round.
const OF_TOLERANCE: f32 = 0.1;
/// Limits that leave no room can only be neared, so an excess of this many radii counts as none.
const HAIR: f32 = 0.05;

stored! {
    pub struct TrustRegion<T, const N, const K, const R, const L> {
        work {
            /// Residuals have been read.
            is_fit: bool,
            /// The limits left the last step no room.
            is_pinched: bool,
            /// Readings that the model has not learned from, and probes of the `series` that wait.
            news: u8,
            waiting: u8,
            /// Experiments since the last step, and plans running that found nothing worth having.
            waited: u16,
            content: u16,
            /// The factor by which this descent has scaled the trust region.
            radius: T,
            /// The steps that it may move without a charge, beside `NEAR`.
            leeway: T,
            /// The length of a probe under noise.
            probe: T,
            /// Of the centre over the origin, in standard errors.
            lead: T,
            /// What is left to gain, or 0 until that is known; and what each of the `series` may.
            remaining: T,
            promise: T,
            prior: Prior<T>,
            origin: [T; N],
            /// How much each limit changes over the trust region.
            steepness: [T; L],
            opening: Opening<T, N>,
            /// Probes that were planned with the last one. More would leave the metric stale.
            series: [[T; N]; 3],
        }
        lasting {
            prices: [T; L],
            metric: Metric<T, N>,
            samples: SampleSet<T, N, K, R, L>,
        }
        scratch {
            plan: Plan<T, N, L>,
            region: Region<T, N, K, R, L>,
            hessian: [[T; N]; N],
            model: Model<T, N, K, R, L>,
        }
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    TrustRegion<T, N, K, R, L>
{
    fn is_fit(&self) -> bool {
        R > 0 && self.is_fit
    }

    fn here(&self) -> &Readings<T, R, L> {
        &self.samples.centre().readings
    }

    /// The noise that repeats have shown in a total, unless that is only its rounding.
    #[inline(never)]
    fn measured(&self, context: &Context<T, N, L>) -> T {
        let rounding = self.here().total().abs() * T::EPSILON.times(SURE);
        if context.noise.blur() > rounding { context.noise.blur() } else { T::ZERO }
    }

    /// The deviation of one total at the centre.
    #[inline(never)]
    fn noise(&self, context: &Context<T, N, L>) -> T {
        let (measured, learned) = (self.measured(context), self.prior.size(Term::Noise));
        if self.is_fit() || learned == T::ZERO || measured == T::ZERO { measured } else { learned }
    }

    /// How far beyond the limits, by this many deviations, in radii.
    fn excess(&self, readings: &Readings<T, R, L>, errors: f32, context: &Context<T, N, L>) -> T {
        let hair = T::of(if self.is_pinched { HAIR } else { 0.0 });
        (0..L).fold(T::ZERO, |sum, i| {
            let margin = context.noise.of_limits()[i].times(errors) - hair * self.steepness[i];
            let beyond = readings.limits[i] + margin;
            let is_known = self.steepness[i] > T::ZERO;
            let unit = if is_known { self.steepness[i] } else { self.here().limits[i].abs() };
            if beyond > T::ZERO { sum + (beyond / unit).within(T::TINY, T::of(1e20)) } else { sum }
        })
    }

    /// Makes the centre each of some samples whose own readings are better by this many deviations.
    fn prefer(&mut self, from: usize, to: usize, deviations: f32, context: &Context<T, N, L>) {
        for index in from..to.min(self.samples.len()) {
            let (own, was) = (self.samples.at(index), self.excess(self.here(), 0.0, context));
            let (now, doubt) = (self.excess(&own.readings, 0.0, context), self.noise(context));
            let is_lower = own.readings.total() < self.here().total() - doubt.times(deviations);
            if own.is_sound() && (now < was || (now == was && is_lower)) {
                self.samples.centre = index;
            }
        }
    }

    /// Scales the trust region, and restates what was learned over it.
    fn resize(&mut self, factor: T) {
        (0..N).for_each(|column| self.metric.stretch(column, factor));
        self.prior.resize(factor);
        self.steepness.iter_mut().for_each(|steepness| *steepness *= factor);
        self.probe = self.probe / factor;
        self.radius = (self.radius * factor).within(T::TINY, T::HUGE);
    }

    /// Adjusts the radius by what a step gained, beside what it promised.
    fn judge(&mut self, new: &Readings<T, R, L>, ticket: &Ticket<T>, context: &Context<T, N, L>) {
        let was = self.excess(self.here(), -SURE, context);
        let now = self.excess(new, -SURE, context);
        let (doubt, promise) = (self.noise(context).times(SURE), ticket.promise);
        // A grid may have lengthened a step, which must not keep the radius from shrinking.
        // One that is short since a noisy fit is at its optimum must not make it shrink.
        let is_late = self.is_fit() && promise < doubt.times(SURE);
        let length = if is_late { T::ONE } else { (ticket.length / self.radius).at_most(T::ONE) };
        let factor = match ticket.base - new.total() {
            _ if L > 0 && new.has_failed() => SHRINK,
            _ if L > 0 && was - now > was.at_most(length).half() => GROWTH,
            _ if L > 0 && now < was => 1.0,
            _ if now > T::ZERO => SHRINK,
            gain if gain > promise.times(GOOD) => GROWTH,
            gain if gain + doubt > promise.times(POOR) => 1.0,
            _ if !self.is_fit() || is_late || new.has_failed() => SHRINK,
            gain if gain < promise.times(-BLUNDER) => MOST_SHRINK,
            _ => SHRINK,
        };
        self.waited = 0;
        self.resize(length.times(factor).at_least(T::of(MOST_SHRINK)));
    }

    /// Whether the opening still waits for a bench that is slow.
    fn waits(&self, context: &Context<T, N, L>) -> bool {
        usize::from(self.waited) <= 2 * context.space.dimension() + 2
    }

    /// Ends the opening, unless nothing has responded yet.
    fn settle(&mut self, context: &Context<T, N, L>) -> bool {
        let (dimension, count) = (context.space.dimension(), context.space.count());
        let (mut usual, is_short) = (self.metric.usual_bend(), self.opening.is_short());
        if usual == T::ZERO {
            usual = context.noise.blur();
            for sample in self.samples.iter().filter(|sample| sample.is_sound()) {
                usual = usual.at_least((sample.readings.total() - self.here().total()).abs());
            }
            if usual == T::ZERO && !is_short {
                return false;
            }
            usual = usual.within(T::TINY.sqrt(), T::HUGE);
            (0..dimension).for_each(|column| self.metric.set_bend(column, usual));
        }
        self.opening.finish(usual, &mut self.metric, if context.is_frozen { 0 } else { dimension });
        if self.is_fit() {
            // A plane that is far steeper than the others is no accident.
            usual = dot(self.metric.bends(), &filled(T::ONE)).within(usual, T::HUGE) / count;
        }
        self.prior.guess(usual, count, self.is_fit(), is_short);
        let is_exact_fit = self.is_fit() && context.noise.blur() == T::ZERO;
        (self.waited, self.probe) = (0, T::ONE);
        self.resize(T::of(if is_exact_fit { 2.0 * FIRST_RADIUS } else { FIRST_RADIUS }));
        self.prefer(0, usize::MAX, SURE, context);
        true
    }

    /// Fits the model. If it `believes`, open queries count with the readings imputed to them.
    fn fit(&mut self, believes: bool, context: &mut Context<T, N, L>) {
        if self.prior.is_empty() {
            self.prior.guess(self.metric.usual_bend(), context.space.count(), self.is_fit(), false);
            self.probe = T::ONE;
        }
        let (measured, learned) = (self.measured(context), self.prior.size(Term::Noise));
        // A sum of squares varies by twice its root times the deviation of the residuals.
        let (root, is_fit) = (self.here().squares().sqrt(), self.is_fit());
        self.prior.set_noise(match measured > T::ZERO && learned > T::ZERO {
            true if is_fit => learned,
            true => learned.at_most(measured.times(MOST_NOISE)),
            false if is_fit => (measured / (root + root)).at_most(measured.sqrt()),
            false => measured,
        });
        let Self { samples, metric, prior, prices, .. } = self;
        self.model.fit(&Data { samples, metric, prior, prices, is_fit, believes }, context);
    }

    /// Guesses the prior from the steepest rise among the samples, which have been fitted.
    fn guess_again(&mut self, count: T) {
        let (total, mut usual, mut reach) = (self.here().total(), T::TINY, T::TINY);
        for index in 0..self.samples.len() {
            let (sample, square) = (self.samples.at_mut(index), self.model.node(index).site.square);
            let rise = (sample.readings.total() - total).abs() / (T::ONE + square);
            if sample.is_sound() {
                (usual, reach, sample.wild) = (rise.at_least(usual), reach + square, T::ZERO);
            }
        }
        self.prior.guess(usual / reach.at_most(T::ONE), count, self.is_fit(), false);
    }

    /// Makes the centre the sample that the model puts lowest. False if it was.
    fn recentre(&mut self, context: &Context<T, N, L>) -> bool {
        let (old, doubt) = (self.samples.centre, self.noise(context).times(SURE));
        let (mut best, mut chosen) = ((T::INFINITY, T::INFINITY), old);
        for index in 0..self.samples.len() {
            let (sample, square) = (self.samples.at(index), self.model.node(index).site.square);
            let (clean, least) = match context.is_tracking {
                _ if !sample.is_sound() => continue,
                true if square > T::of(9.0) => continue,
                true => (self.model.renewed(index, self.samples.centre()), -T::INFINITY),
                false => (self.model.denoised(index, sample), sample.readings.total() - doubt),
            };
            let rank = (self.excess(&clean, 0.5 * MARGIN, context), clean.total().at_least(least));
            if rank.0 < best.0 || (rank.0 == best.0 && rank.1 < best.1) {
                (best, chosen) = (rank, index);
            }
        }
        self.samples.centre = chosen;
        chosen != old
    }

    /// Gives the `open` queries the readings that the model expects, and fits it again around the
    /// best: the kriging believer. So the next point goes where they leave most to do.
    fn believe(&mut self, open: &[Open<T, N>], context: &mut Context<T, N, L>) {
        let mut chosen = self.samples.centre;
        let mut best = self.model.renewed(chosen, self.samples.centre()).total();
        for open in open {
            let index = self.samples.find(&open.goal);
            let Some(index) = index.filter(|&i| self.samples.at(i).count == 0) else { continue };
            let own = self.model.renewed(index, self.samples.centre());
            if open.ticket.purpose == Purpose::Step && !own.breaks_limits() && own.total() < best {
                (best, chosen) = (own.total(), index);
            }
            self.samples.at_mut(index).readings = own;
        }
        self.samples.centre = chosen;
        self.fit(true, context);
    }

    /// Turns the metric to the Hessian's eigenvectors, makes a plan, and writes its `point`. More
    /// probes may be planned behind one that `is_alone`.
    fn choose(&mut self, point: &mut [T; N], is_alone: bool, context: &mut Context<T, N, L>) {
        let dimension = context.space.dimension();
        let axes = self.model.hessian(&mut self.hessian, dimension);
        self.metric.diagonalize(&mut self.hessian, axes);
        (0..N).for_each(|i| self.plan.bends[i] = self.hessian[i][i]);
        let priced = if L > 0 { dot(&self.prices, context.noise.of_limits()) } else { T::ZERO };
        self.plan.noise = self.noise(context).at_least(priced) / self.model.unit();
        self.plan.probe = self.probe;
        let is_off = self.is_pinched && self.here().breaks_limits();
        self.plan.is_outside = is_off || self.excess(self.here(), -SURE, context) > T::ZERO;
        let series = &mut self.series[..if is_alone { dimension.min(3) } else { 0 }];
        let Self { samples, metric, model, region, hessian: errors, plan, waited, .. } = self;
        let mut planner = Planner { samples, metric, model, region, errors, context, plan };
        self.waiting = planner.plan(point, T::count(*waited), series);
    }

    /// Notes how the fit stands, for the supervisor and the user, and what the plan promises.
    fn take_stock(&mut self, context: &Context<T, N, L>) -> Ticket<T> {
        let (model, plan, centre) = (&self.model, &self.plan, self.samples.centre());
        let (mut ticket, unit) = (Ticket::new(Asker::Method, plan.purpose), model.unit());
        (ticket.base, ticket.tag) = (centre.readings.total() + model.here() * unit, 1);
        (ticket.promise, ticket.length) = (plan.promise * unit, plan.length * self.radius);
        self.remaining = (plan.remaining * unit).at_least(T::TINY);
        // Residuals are differences of larger numbers, so they are rounded more coarsely.
        let coarse = if R > 0 { self.here().squares() / T::EPSILON.sqrt().sqrt() } else { T::ZERO };
        let rounding = (self.here().total().abs().times(SURE) + coarse) * T::EPSILON;
        let is_still = !plan.is_hazy && centre.time != context.clock;
        let is_spent = is_still && plan.gain * unit < rounding;
        let is_content = is_spent || self.remaining < context.aims.tolerance.times(OF_TOLERANCE);
        self.content = if is_content { self.content.saturating_add(1) } else { 0 };
        for (i, steepness) in self.steepness.iter_mut().enumerate() {
            *steepness = length(&model.limit_slope(i)) * model.limit_scales()[i.min(L - 1)];
        }
        (self.is_pinched, self.lead) = (L > 0 && self.region.is_pinched(), T::ZERO);
        if context.noise.blur() > T::ZERO {
            let back = self.metric.whiten(&context.space.offset(&centre.point, &self.origin));
            let weight = T::ONE + model.centre().squares();
            self.lead =
                -(self.model.doubt(&back).0 * weight).sqrt().inverse() * self.model.gain().0;
        }
        ticket
    }

    /// Lets the prices follow the multipliers. A limit that is out of the step's reach has none.
    fn reprice(&mut self, noise: &[T; L]) {
        let (centre, plan) = (&self.samples.centre().readings, &self.plan);
        let blur = self.model.kernel().variance(Term::Noise) / plan.whole_slope.squared();
        let rate = T::of(if plan.is_hazy { PRICE_RATE } else { 0.9 });
        let rate = (rate / (T::ONE + blur.times(BLURRED * BLURRED))).at_least(T::ZERO);
        for i in (0..L).filter(|_| !centre.breaks_limits()) {
            let reach = self.steepness[i] * plan.length + noise[i].times(MARGIN);
            let is_free = plan.prices[i] == T::ZERO && -centre.limits[i] > reach + reach;
            self.prices[i] = self.prices[i].toward(plan.prices[i], rate) * T::count(!is_free);
        }
    }

    /// Lets the metric, the prior and the radius follow the plan.
    fn follow(&mut self, context: &Context<T, N, L>) {
        let (kernel, plan, is_fit) = (self.model.kernel(), &self.plan, self.is_fit());
        let (most, is_sharp) = (if is_fit { NEAR } else { NEAR_IF_LOUD }, is_fit && !plan.is_hazy);
        // The steps over which the usual curvature rises by two deviations.
        let hidden = (kernel.variance(Term::Noise).sqrt() / kernel.bend()).sqrt().times(2.0);
        let near = (hidden * self.metric.extent()).within(T::of(NEAR), T::of(most));
        let way = length(&context.space.offset(&self.origin, &self.samples.centre().point));
        let far = near + way.times(NEAR) + self.leeway;
        let rate = if is_fit || context.is_tracking { SLOW_METRIC_RATE } else { METRIC_RATE };
        let (share, rate) = if is_sharp { (FIT_CHARGE, FIT_METRIC_RATE) } else { (1.0, rate) };
        let bend = self.metric.follow(plan, self.model.unit(), (far, share), rate, context);
        let root = (bend.abs() * context.space.count()).half().sqrt();
        let slopes = if is_fit { [root; 2] } else { [plan.slope, plan.whole_slope] };
        self.prior.follow(slopes, bend, kernel.scale());
        let closed = plan.length.times(CLOSING).within(T::of(MOST_SHRINK), T::of(SHRINK));
        let factor = match plan.purpose != Purpose::Step {
            true if plan.is_hazy => plan.probe.times(GROWTH).at_least(T::ONE),
            true if plan.length < T::of(0.5) => closed,
            _ => T::ONE,
        };
        let extent = self.metric.extent();
        let longest = (far / extent).times(LONGEST_RADIUS * if is_sharp { 3.0 } else { 1.0 });
        self.probe = if plan.is_hazy { plan.probe.at_most(longest.half()) } else { T::of(0.5) };
        let shortest = T::of(if context.is_tracking { TRACKING_RADIUS } else { 0.0 }) / extent;
        self.resize(factor.at_most(longest).at_least(shortest));
    }

    /// Fits the model, and lets the prior and the centre follow any news. False if there was none.
    fn learn(&mut self, context: &mut Context<T, N, L>) -> bool {
        self.fit(false, context);
        let Some(news) = self.news.checked_sub(1) else { return false };
        let is_misled = self.model.tame(&mut self.samples).unwrap_or_else(|| {
            self.guess_again(context.space.count());
            true
        });
        self.news = news;
        // The prior of a steady plant changes slowly, so every other experiment will do.
        if !is_misled && (context.clock & 1 == 0 || context.is_tracking) {
            self.model.teach(&self.samples, &mut self.prior);
        }
        let is_noisy = !context.noise.is_exact() || self.measured(context) > T::ZERO;
        if is_misled || ((is_noisy || context.is_tracking) && self.recentre(context)) {
            self.fit(false, context);
        }
        true
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for TrustRegion<T, N, K, R, L>
{
    const POLISHES: bool = true;
    const HAS_MODEL: bool = true;
    const PATIENCE: f32 = 1.0;

    fn clear(&mut self, _: usize) {
        (self.is_fit, self.is_pinched, self.prices) = (false, false, [T::ZERO; L]);
        self.samples.clear();
    }

    fn begin(&mut self, origin: &[T; N], outset: Outset<T>, context: &mut Context<T, N, L>) {
        let (dimension, is_new) = (context.space.dimension(), self.metric.usual_bend() == T::ZERO);
        let (Outset::Cold(steps) | Outset::Warm(steps)) = outset;
        let is_cold = is_new || (outset == Outset::Cold(steps) && !context.is_frozen);
        // An exact cost's points crowd where it stalled. Those of a log told beforehand stay.
        let is_useful = self.is_fit() || !context.noise.is_exact();
        let is_stale = is_cold && !(is_useful && self.samples.find(origin).is_some());
        if is_stale && context.clock > 3 {
            self.samples.clear();
        }
        self.leeway = self.leeway.at_least(T::of(NEAR_IF_WARM));
        if is_cold {
            let is_fitted = outset == Outset::Cold(steps) && steps != T::ONE;
            let share = (steps < T::ONE && context.noise.is_exact()).then_some(T::of(OWN_SCALE));
            let radius = |i| context.space.axis(i).fitted(steps, share, origin[i]);
            self.metric.reset(&from_fn(|i| if is_fitted { radius(i) } else { T::ONE }), dimension);
            self.leeway = (self.metric.extent() - T::ONE).at_least(T::ZERO);
        }
        if is_cold || self.metric.widen(steps.at_least(T::of(TRACKING_RADIUS)), dimension) {
            self.steepness = [T::ZERO; L];
            self.prior.clear();
        }
        self.opening.begin(is_cold);
        self.samples.centre = self.samples.reserve(origin, dimension);
        copy(&mut self.origin, origin);
        (self.news, self.waiting, self.waited, self.content, self.radius) = (0, 0, 0, 0, T::ONE);
        (self.lead, self.remaining) = (T::ZERO, T::ZERO);
    }

    #[inline(never)]
    fn propose(&mut self, turn: Turn<T, N>, context: &mut Context<T, N, L>) -> Option<Ticket<T>> {
        let Turn { point, open } = turn;
        let (centre, dimension) = (self.samples.centre(), context.space.dimension());
        let (mut is_blind, metric) = (!centre.is_sound(), &self.metric);
        copy(point, &centre.point);
        if is_blind && !open.iter().any(|open| same(&open.goal, point)) {
            return Some(Ticket::new(Asker::Method, Purpose::Repeat));
        }
        if self.opening.is_on() {
            // A log that was told beforehand has done the opening's work.
            let is_told = self.samples.len() > 2 * dimension + 1 && context.clock <= 3;
            if !is_told && let Some(line) = self.opening.next(point, centre, metric, context) {
                return Some(line);
            }
            let is_open = open.iter().any(|open| open.ticket.purpose == Purpose::Line);
            is_blind = is_blind || (is_open && self.waits(context)) || !self.settle(context);
            if is_blind && open.is_empty() && usize::from(self.waited) > 3 * dimension + 2 {
                return None;
            }
        }
        if is_blind {
            let mut direction = context.random.bells(dimension);
            normalize(&mut direction);
            context.space.shift(point, T::ONE, &self.metric.apply(&direction));
            return Some(Ticket::new(Asker::Nobody, Purpose::Probe));
        }
        self.waiting = self.waiting.wrapping_sub(1);
        let next = self.series.get(usize::from(self.waiting)).filter(|_| open.is_empty());
        if let Some(next) = next.filter(|next| self.samples.find(next).is_none()) {
            copy(point, next);
            let ticket = Ticket::new(Asker::Method, Purpose::Probe);
            return Some(Ticket { promise: self.promise, ..ticket });
        }
        for open in open.iter().filter(|open| open.ticket.asker == Asker::Method) {
            self.samples.reserve(&open.goal, dimension);
        }
        let (has_learned, centre) = (self.learn(context), self.samples.centre);
        if !open.is_empty() {
            self.believe(open, context);
        }
        self.choose(point, open.is_empty() && self.content == 0 && !context.is_tracking, context);
        let ticket = self.take_stock(context);
        (self.samples.centre, self.promise) = (centre, ticket.promise);
        // A metric that is known stands until there are points enough to correct it.
        if has_learned && (self.leeway == T::ZERO || self.samples.len() > 2 * dimension) {
            self.reprice(context.noise.of_limits());
            self.follow(context);
        }
        let is_wanted = usize::from(self.content) <= dimension + 1 || self.here().breaks_limits();
        let goes_on = is_wanted && self.plan.is_new && self.model.grain() < T::of(MOST_SHRINK);
        (goes_on || context.is_tracking).then_some(ticket)
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let (readings, is_opening) = (seen.readings, self.opening.is_on());
        // A look's wide probes would crowd out the points on which an exact fit's error bars rest.
        let is_worse = self.is_fit() && readings.total() > self.here().total();
        if is_worse && seen.ticket.asker == Asker::Look && context.noise.is_exact() {
            return;
        }
        if !self.is_fit && readings.squares() > T::ZERO {
            self.is_fit = true;
            self.prior.clear();
        }
        (self.waited, self.news) = (self.waited.saturating_add(1), self.news.min(3) + 1);
        let purpose = (seen.ticket.asker == Asker::Method).then_some(seen.ticket.purpose);
        if purpose == Some(Purpose::Step) {
            self.judge(readings, seen.ticket, context);
        } else if purpose == Some(Purpose::Probe) && readings.has_failed() {
            self.resize(T::of(SHRINK));
        }
        let rise = (readings.total() - self.here().total()).abs().times(0.1);
        let slack = (self.noise(context).at_least(context.noise.blur()) + rise).times(DISPUTE);
        let had_centre = self.samples.centre().is_sound();
        let index = self.samples.take(seen, slack, context);
        if self.samples.centre().count == 0 && !self.waits(context) && !readings.has_failed() {
            self.samples.centre = index;
        } else if is_opening && had_centre && purpose == Some(Purpose::Line) {
            let (centre, noise) = (&self.samples.centre().readings, context.noise.blur());
            if self.opening.take(seen, centre, noise, &mut self.metric) && !self.is_fit() {
                self.prefer(0, usize::MAX, 1.0, context);
            }
        } else if seen.is_verified && index == self.samples.centre && !is_opening {
            self.prefer(0, usize::MAX, SURE, context);
        } else if !is_opening && had_centre && !context.is_tracking {
            self.prefer(index, index + 1, SURE, context);
        }
        if index == self.samples.centre || readings.has_failed() || readings.breaks_limits() {
            self.waiting = 0;
        }
    }

    fn centre(&self) -> &[T; N] {
        &self.samples.centre().point
    }

    fn lead(&self) -> T {
        self.lead
    }

    fn factor(&self, context: &Context<T, N, L>) -> Option<Matrix<T, N>> {
        self.metric.factor(context.is_frozen)
    }

    fn set_factor(&mut self, factor: Option<&Matrix<T, N>>, dimension: usize) {
        let Some(factor) = factor else { return self.metric.reset(&filled(T::ONE), dimension) };
        let aspect = self.metric.set_factor(factor, dimension);
        // A new run takes a metric at its word on how flat a direction is, and goes far along it.
        self.leeway = aspect.times(if self.samples.len() > 1 { 0.0 } else { 2.0 * NEAR_IF_WARM });
        self.prior.clear();
    }

    fn restate(&mut self, restate: &dyn Fn(&mut [T; N]) -> bool) {
        self.samples.retain(&|sample| restate(&mut sample.point));
        restate(&mut self.origin);
        self.waiting = 0;
    }

    /// Residuals keep their slopes on another plant. One number says nothing of it.
    fn leave_plant(&mut self) {
        let is_kept = self.is_fit();
        self.samples.retain(&|sample| {
            sample.plant = sample.plant.saturating_add(1);
            sample.count > 0 && !sample.readings.has_failed() && is_kept
        });
    }

    fn adopt(&mut self, sample: &Sample<T, N, R, L>, prices: &[T; L], dimension: usize) {
        let index = self.samples.add(&sample.point, dimension);
        *self.samples.at_mut(index) = *sample;
        (self.is_fit, self.prices) = (self.is_fit || sample.readings.squares() > T::ZERO, *prices);
    }

    fn is_near(&self, point: &[T; N], space: &Space<T, N>) -> bool {
        let way = space.offset(&self.samples.centre().point, point);
        length(&way).at_most(length(&self.metric.whiten(&way))) < space.count().sqrt().times(4.0)
    }

    fn uncertainty(&self, answer: &[T; N], context: &Context<T, N, L>) -> Option<[T; N]> {
        Insight::with(self, context, |insight| insight.uncertainty(answer))
    }

    fn outlook(&self) -> (Option<T>, [T; L]) {
        let is_known = self.remaining > T::ZERO && self.remaining.is_finite();
        ((is_known && !self.here().breaks_limits()).then_some(self.remaining), self.prices)
    }
}
