//! A trust-region method on a model of the remembered experiments. After each it fits the model, and
//! then steps to its lowest point, or runs the experiment that teaches it most.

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
mod storage;

pub use self::insight::Insight;
use self::metric::Metric;
use self::model::{Data, Model};
use self::opening::Opening;
use self::plan::{Plan, Planner};
use self::prior::{Prior, Term};
use self::region::{NOISE_MARGIN, Region};
pub use self::samples::Sample;
use self::samples::SampleSet;
use super::search::*;
use crate::Purpose;
use crate::math::*;
use crate::readings::Readings;
use crate::space::Space;

/// A repeat further off than this many deviations is kept apart.
const DISPUTE: f32 = 8.0;
/// The model may find this many times the noise that repeats show. Left free, it takes a funnel or a
/// kink for noise.
const MOST_NOISE: f32 = 3.0;
/// The first trust region, in the opening's radii; twice that for exact residuals.
const FIRST_RADIUS: f32 = 2.0;
/// After single probes, the curvature is guessed to be this share of the slope.
const FIRST_BEND: f32 = 0.15;
/// A step is poor or good if it gains less or more than these shares of its promise, give or take this
/// many deviations. The radius then becomes these multiples of its length, but no less than the last
/// share of itself.
const POOR: f32 = 0.1;
const GOOD: f32 = 0.6;
const SLACK: f32 = 3.5;
const SHRINK: f32 = 0.85;
const GROWTH: f32 = 2.5;
const MOST_SHRINK: f32 = 0.27;
/// While the step is short beside the radius, a probe shrinks that to this multiple of it.
const CLOSING: f32 = 30.0;
/// Under noise the radius spans this many probes.
const RADIUS_IN_PROBES: f32 = 2.4;
/// The metric follows the Hessian at this rate, slower in a fit, and by at most this factor.
const METRIC_RATE: f32 = 0.7;
const FAST: f32 = 0.7;
const SLOW_METRIC_RATE: f32 = 0.1;
const MOST_STRETCH: f32 = 0.47;
/// A curvature counts only beside this share of the slope.
const BLUR: f32 = 0.1;
/// A move is charged for beyond this many steps and this share of the way come; where noise is loud,
/// beyond the third figure. The radius reaches this many times as far, and three times that in a fit.
const NEAR: f32 = 0.33;
const NEAR_OF_WAY: f32 = 0.27;
const NEAR_IF_LOUD: f32 = 1.5;
const LONGEST_RADIUS: f32 = 1.3;
/// While tracking it stays this many steps long, to see the optimum move.
const TRACKING_RADIUS: f32 = 0.003;
/// The prices follow the multipliers at this rate, and under noise at a quarter of it.
const PRICE_RATE: f32 = 0.9;

const FELT: f32 = 4.0;
const NEAR_IF_WARM: f32 = 6.0;
const SPREAD: f32 = 4.0;

const KEEP: f32 = 1.0;
const SQUEEZE: f32 = 0.8;
const FIT_CHARGE: f32 = 1e-3;
const ROUNDS: f32 = 1.0;
const SURE: f32 = 100.0;
/// A tolerance ends the descent once the model has expected less than this share of it for a round.
const OF_TOLERANCE: f32 = 0.1;

stored! {
    pub struct TrustRegion<T, const N, const K, const R, const L> {
        work {
            /// Residuals have been read.
            is_fit: bool,
/// Readings that the model has not learned from.
            news: u8,
            /// Experiments since the last step, and plans running that expected less than the tolerance.
            waited: u16,
            content: u16,
            /// The product of all factors that the trust region has been scaled by, in this descent.
            radius: T,
/// The steps that the descent may move before it is charged for, beside `NEAR`.
leeway: T,
            /// The length of a probe under noise.
            probe: T,
            /// Of the centre over the origin, in standard errors.
            lead: T,
            /// What is left to gain; 0 until that is known.
            remaining: T,
            prior: Prior<T>,
            /// How much each limit changes over the trust region.
            steepness: [T; L],
            origin: [T; N],
            opening: Opening<T, N>,
        }
        lasting {
            prices: [T; L],
            metric: Metric<T, N>,
            samples: SampleSet<T, N, K, R, L>,
        }
        scratch {
            plan: Plan<T, N, L>,
            region: Region<T, N, L>,
            hessian: [[T; N]; N],
            model: Model<T, N, K, R, L>,
        }
    }
}

/// Taking readings.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    TrustRegion<T, N, K, R, L>
{
    fn is_fit(&self) -> bool {
        R > 0 && self.is_fit
    }

    /// The noise that repeats have shown in a total, unless that is only its rounding.
    #[inline(never)]
    fn measured(&self, context: &Context<T, N, L>) -> T {
        let rounding = self.samples.centre().readings.total().abs() * T::EPSILON;
        if context.noise.blur() > rounding + rounding { context.noise.blur() } else { T::ZERO }
    }

    /// The deviation of one total at the centre.
    #[inline(never)]
    fn noise(&self, context: &Context<T, N, L>) -> T {
        let (measured, learned) = (self.measured(context), self.prior.size(Term::Noise));
        if self.is_fit() || learned == T::ZERO || measured == T::ZERO { measured } else { learned }
    }

    /// How far beyond the limits, by this many deviations, in radii.
    fn excess(&self, readings: &Readings<T, R, L>, errors: f32, context: &Context<T, N, L>) -> T {
        let mut sum = T::ZERO;
        for (i, &steepness) in self.steepness.iter().enumerate() {
            let beyond = readings.limits[i] + context.noise.of_limits()[i].times(errors);
            let own = self.samples.centre().readings.limits[i].abs();
            if beyond > T::ZERO {
                let unit = if steepness > T::ZERO { steepness } else { own };
                sum += (beyond / unit).within(T::TINY, T::of(1e20));
            }
        }
        sum
    }

    /// Makes a sample the centre if its own readings are better by this many deviations.
    #[inline(never)]
    fn prefer(&mut self, index: usize, deviations: f32, context: &Context<T, N, L>) {
        let (centre, own) = (&self.samples.centre().readings, self.samples.at(index));
        let (was, now) =
            (self.excess(centre, 0.0, context), self.excess(&own.readings, 0.0, context));
        let is_lower =
            own.readings.total() < centre.total() - self.noise(context).times(deviations);
        if own.is_sound() && (now < was || (now == was && is_lower)) {
            self.samples.set_centre(index);
        }
    }

    #[inline(never)]
    fn prefer_any(&mut self, deviations: f32, context: &Context<T, N, L>) {
        (0..self.samples.len()).for_each(|index| self.prefer(index, deviations, context));
    }

    /// Scales the trust region, and restates what was learned over it.
    #[inline(never)]
    fn resize(&mut self, factor: T) {
        (0..N).for_each(|column| self.metric.stretch(column, factor));
        self.prior.resize(factor);
        self.steepness.iter_mut().for_each(|steepness| *steepness *= factor);
        (self.probe, self.radius) =
            (self.probe / factor, (self.radius * factor).within(T::TINY, T::HUGE));
    }

    /// Adjusts the radius by what a step gained, beside what it promised.
    fn judge(&mut self, new: &Readings<T, R, L>, ticket: &Ticket<T>, context: &Context<T, N, L>) {
        if ticket.purpose != Purpose::Step {
            if new.has_failed() {
                self.resize(T::of(SHRINK));
            }
            return;
        }
        let was = self.excess(&self.samples.centre().readings, -3.0, context);
        let (now, length) = (self.excess(new, -3.0, context), ticket.length / self.radius);
        let factor = match ticket.base - new.total() {
            _ if L > 0 && new.has_failed() => SHRINK,
            _ if L > 0 && was - now > was.at_most(length).half() => GROWTH,
            _ if L > 0 && now < was => 1.0,
            _ if now > T::ZERO => SHRINK,
            gain if gain > ticket.promise.times(GOOD) => GROWTH,
            gain if gain + self.noise(context).times(SLACK) > ticket.promise.times(POOR) => 1.0,
            _ => SHRINK,
        };
        self.waited = 0;
        self.resize(length.times(factor).within(T::of(MOST_SHRINK), T::of(1.1 * GROWTH)));
    }

    fn take_opening(&mut self, seen: &Observation<'_, T, N, R, L>, context: &Context<T, N, L>) {
        let centre = self.samples.centre();
        if !centre.is_sound() {
            return;
        }
        let base =
            if seen.ticket.base.is_finite() { seen.ticket.base } else { centre.readings.total() };
        let (change, rise) = (seen.readings.minus(&centre.readings), seen.readings.total() - base);
        if let Some((axis, bend)) =
            self.opening.take(seen.ticket, &change, rise, context.noise.blur())
        {
            self.metric.set_bend(axis, bend);
            if !self.is_fit() {
                self.prefer_any(1.0, context);
            }
        }
    }
}

/// Choosing points.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    TrustRegion<T, N, K, R, L>
{
    /// Whether the opening still waits for a bench that is slow.
fn waits(&self, context: &Context<T, N, L>) -> bool { usize::from(self.waited) <= 2 * context.space.dimension() + 2 }

/// Ends the opening, unless nothing has responded yet.
    fn finish_opening(&mut self, context: &Context<T, N, L>) -> bool {
        let total = self.samples.centre().readings.total();
        let mut usual = self.metric.usual_bend();
        if usual == T::ZERO {
            let sound = self.samples.iter().filter(|sample| sample.is_sound());
            usual = sound.fold(context.noise.blur(), |most, sample| {
                most.at_least((sample.readings.total() - total).abs())
            });
            if usual == T::ZERO && !self.opening.is_short() {
                return false;
            }
            usual = usual.within(T::TINY.sqrt(), T::HUGE);
            (0..context.space.dimension()).for_each(|column| self.metric.set_bend(column, usual));
        }
        let columns = if context.is_frozen { 0 } else { context.space.dimension() };
        self.opening.finish(usual, &mut self.metric, columns);
self.waited = 0;
        if self.is_fit() {
            usual = dot(self.metric.bends(), &[T::ONE; N]).within(usual, T::HUGE)
                / context.space.count();
        }
        self.guess_prior(usual, if self.opening.is_short() { FIRST_BEND } else { 1.0 }, context);
        let is_exact_fit = self.is_fit() && context.noise.blur() == T::ZERO;
        self.resize(T::of(if is_exact_fit { 2.0 * FIRST_RADIUS } else { FIRST_RADIUS }));
        for index in (0..self.samples.len()).filter(|_| !self.opening.is_short()) {
            // A probe beyond a cliff would otherwise set the scale of all.
            let sample = self.samples.at_mut(index);
            let wild = (sample.readings.total() - total).times(0.1) - self.prior.slope().times(5.0);
            sample.wild = wild.within(T::ZERO, T::HUGE);
        }
        self.prefer_any(3.0, context);
        true
    }

    /// From the `usual` curvature of the total, of which this `share` is expected to be a true one.
    fn guess_prior(&mut self, usual: T, share: f32, context: &Context<T, N, L>) {
        let size = if self.is_fit() { usual.half().sqrt() } else { usual };
        let curving = size.times(if self.is_fit() { FIRST_BEND } else { share });
        let bend = if self.is_fit() { T::ZERO } else { curving };

        (self.prior, self.probe) =
            (Prior::new(size * context.space.count().sqrt(), bend, curving), T::ONE);
    }

    /// A probe in any direction, while there is no model to aim one.
    fn probe_at_random(&mut self, point: &mut [T; N], context: &mut Context<T, N, L>) -> Ticket<T> {
        let mut direction = context.random.bells(context.space.dimension());
        normalize(&mut direction);
        context.space.shift(point, T::ONE, &self.metric.apply(&direction));
        Ticket::new(Asker::Nobody, Purpose::Probe)
    }

    #[inline(never)]
    fn fit(&mut self, believes: bool, context: &mut Context<T, N, L>) {
        let (measured, learned) = (self.measured(context), self.prior.size(Term::Noise));
        // A sum of squares varies by twice its root times the deviation of the residuals.
        let root = self.samples.centre().readings.squares().sqrt();
        self.prior.set_noise(match measured > T::ZERO && learned > T::ZERO {
            true if self.is_fit() => learned,
            true => learned.at_most(measured.times(MOST_NOISE)),
            false if self.is_fit() => (measured / (root + root)).at_most(measured.sqrt()),
            false => measured,
        });
        let Self { samples, metric, prior, prices, is_fit, .. } = self;
        let data = Data { samples, metric, prior, prices, is_fit: *is_fit, believes };
        self.model.fit(&data, context);
    }

    /// Fits the model, and lets the prior and the centre follow it.
    fn learn(&mut self, context: &mut Context<T, N, L>) {
        let is_misled = self.model.tame(&mut self.samples);
        if !is_misled {
            self.model.teach(&self.samples, &mut self.prior);
        }
        let is_noisy =
            !context.noise.is_exact() || context.noise.blur() > T::ZERO || context.is_tracking;
        if is_misled || (is_noisy && self.recentre(context)) {
            self.fit(false, context);
        }
    }

    /// Makes the centre the sample that the model puts lowest. False if it was.
    fn recentre(&mut self, context: &Context<T, N, L>) -> bool {
        let old = self.samples.centre_index();
        let (mut best, mut chosen) = ((T::INFINITY, T::INFINITY), old);
        for index in 0..self.samples.len() {
            let (sample, site) = (self.samples.at(index), &self.model.node(index).site);
            if !sample.is_sound() || (context.is_tracking && site.square > T::of(9.0)) {
                continue;
            }
            let (smooth, least) = if context.is_tracking {
                (self.expected(index), -T::INFINITY)
            } else {
                let least = sample.readings.total() - self.noise(context).times(4.0);
                (self.model.above(&sample.readings, &self.model.denoising(index)), least)
            };
            let excess = self.excess(&smooth, 0.5 * NOISE_MARGIN, context);
            let total = smooth.total().at_least(least);
            if excess < best.0 || (excess == best.0 && total < best.1) {
                (best, chosen) = ((excess, total), index);
            }
        }
        self.samples.set_centre(chosen);
        chosen != old
    }

    /// The readings that a sample's point would give now.
    #[inline(never)]
    fn expected(&self, index: usize) -> Readings<T, R, L> {
        let now = self.model.site(&self.model.node(index).site.offset);
        self.model.above(&self.samples.centre().readings, &self.model.expect(&now, T::ONE).readings)
    }

    /// Gives the `open` queries the readings that the model expects, and fits it again around the best.
    /// So the next point goes where they leave most to gain or to learn.
    #[inline(never)]
    fn believe(&mut self, open: &[Open<T, N>], context: &mut Context<T, N, L>) {
        let mut chosen = self.samples.centre_index();
        let mut best = self.expected(chosen).total();
        for open in open {
            let Some(index) = self.samples.find(&open.goal) else { continue };
            if self.samples.at(index).count == 0 {
                let readings = self.expected(index);
                let is_step = open.ticket.purpose == Purpose::Step && !readings.breaks_limits();
                if is_step && readings.total() < best {
                    (best, chosen) = (readings.total(), index);
                }
                self.samples.at_mut(index).readings = readings;
            }
        }
        self.samples.set_centre(chosen);
        self.fit(true, context);
    }

    /// Turns the metric to the Hessian's eigenvectors, makes a plan, and writes its `point`.
    fn choose(&mut self, point: &mut [T; N], context: &mut Context<T, N, L>) {
        let axes = self.model.hessian(&mut self.hessian, context.space.dimension());
        self.metric.diagonalize(&mut self.hessian, axes);
        (0..N).for_each(|i| self.plan.bends[i] = self.hessian[i][i]);
        self.plan.probe = self.probe;
        let priced = if L > 0 { dot(&self.prices, context.noise.of_limits()) } else { T::ZERO };
        let noise = self.noise(context).at_least(priced) / self.model.unit();
        let is_outside = self.excess(&self.samples.centre().readings, -3.0, context) > T::ZERO;
        let Self { samples, metric, model, region, hessian: errors, plan, waited, .. } = self;
        let waited = T::count(*waited);
        Planner {
            noise,
            waited,
            is_outside,
            samples,
            metric,
            model,
            region,
            errors,
            context,
            plan,
        }
        .plan(point);
    }

    /// Notes how the fit stands, for the supervisor and the user.
    fn take_stock(&mut self, context: &Context<T, N, L>) {
        let model = &self.model;
        self.remaining = (self.plan.remaining * model.unit()).at_least(T::TINY);
        let (centre, plan) = (&self.samples.centre().readings, &self.plan);
        // Residuals are differences of larger numbers, so they are rounded more coarsely.
        let rounding = (centre.total().abs().times(FELT)
            + centre.squares() / T::EPSILON.sqrt().sqrt())
            * T::EPSILON;
        let has_moved = self.samples.centre().time == context.clock;
let is_spent = !plan.is_hazy && !has_moved && plan.gain * model.unit() < rounding;
        let is_content = is_spent || self.remaining < context.aims.tolerance.times(OF_TOLERANCE);
        self.content = if is_content { self.content.saturating_add(1) } else { 0 };
        for (i, steepness) in self.steepness.iter_mut().enumerate() {
            let slope = model.slope(&|row| row.readings.limits[i.min(L - 1)]);
            *steepness = length(&slope) * model.limit_scales()[i];
        }
        self.lead = T::ZERO;
        if context.noise.blur() > T::ZERO {
            let way = context.space.offset(&self.samples.centre().point, &self.origin);
            let back = self.metric.whiten(&way);
            let doubt = self.model.doubt(&self.model.site(&back)).0;
            self.lead = -self.model.gain(&back) / doubt.sqrt();
        }
    }

    /// Stretches the metric toward the inverse Hessian. A move beyond `far` steps is charged for, so that
    /// a parameter without effect stays near. Returns the mean curvature then.
    fn reshape(&mut self, far: T, context: &Context<T, N, L>) -> T {
        let (dimension, count) = (context.space.dimension().min(N), context.space.count());
        let Plan { ref bends, slope, .. } = self.plan;
        let size = bends.iter().fold(T::ZERO, |sum, bend| sum + bend.abs()) / count;
        let (mut logs, mut mean, mut bend) = ([T::ZERO; N], T::ZERO, T::ZERO);
        for (i, column) in self.metric.columns()[..dimension].iter().enumerate() {
            let charge =
                (size.times(if self.is_fit() && !self.plan.is_hazy { FIT_CHARGE } else { 1.0 })
                    + slope)
                    * (dot(column, column) / far / far + T::EPSILON);
            logs[i] = (bends[i].abs() + slope.times(BLUR) + charge).at_least(T::TINY).ln();
            mean += logs[i] / count;
        }
        let rate =
            if self.is_fit() || context.is_tracking { SLOW_METRIC_RATE } else { METRIC_RATE };
        for column in 0..dimension {
            let gap = if context.is_frozen { T::ZERO } else { mean - logs[column] };
            let slow = gap.within(-T::of(SPREAD), T::of(SPREAD));
            let stretch =
                (slow.times(0.5 * rate).within(T::of(-MOST_STRETCH), T::of(MOST_STRETCH))
                    + (gap - slow).times(0.5 * FAST))
                .exp();
            let own = bends[column].abs().at_least(size * T::EPSILON);
            self.metric.set_bend(column, own * self.model.unit());
            self.metric.stretch(column, stretch);
            bend += bends[column] * stretch * stretch / count;
        }
        bend
    }

    /// Lets the prices follow the multipliers, as far as the slope is sure. A limit that is out of the
    /// step's reach has none.
    fn reprice(&mut self, context: &Context<T, N, L>) {
        let (centre, plan) = (&self.samples.centre().readings, &self.plan);
        let doubt = self.model.kernel().variance(Term::Noise) / plan.whole_slope.squared();
        let rate = T::of(if plan.is_hazy { 0.2 * PRICE_RATE } else { PRICE_RATE })
            / (T::ONE + doubt.times(SURE));
        for (i, price) in self.prices.iter_mut().enumerate().filter(|_| !centre.breaks_limits()) {
            let reach = self.steepness[i] * plan.length + context.noise.of_limits()[i].times(2.0);
            let is_free = plan.prices[i] == T::ZERO && -centre.limits[i] > reach + reach;
            let moved = price.toward(plan.prices[i], rate).at_least(T::ZERO);
            *price = if is_free { T::ZERO } else { moved };
        }
    }

    /// Lets the metric, the prior and the radius follow the plan.
    #[inline(never)]
    fn follow(&mut self, context: &Context<T, N, L>) {
        let way = length(&context.space.offset(&self.origin, &self.samples.centre().point));
        let (kernel, is_fit) = (self.model.kernel(), self.is_fit());
        // The steps over which the usual curvature rises by one deviation.
        let hidden =
            self.metric.extent() * (kernel.variance(Term::Noise).sqrt() / kernel.bend()).sqrt();
        let near =
            hidden.times(2.0).within(T::of(NEAR), T::of(if is_fit { NEAR } else { NEAR_IF_LOUD }));
        let (far, scale) = (
            near + way.times(NEAR_OF_WAY) + self.leeway,
            kernel.scale(),
        );
        if length(&self.plan.border) > T::ZERO && !context.is_frozen {
            self.metric.squeeze(&self.plan.border, T::of(SQUEEZE));
        }
        let bend = self.reshape(far, context);
        let Plan { purpose, is_hazy, length, probe, mut slope, mut whole_slope, .. } = self.plan;
        if is_fit {
            slope = (bend.abs() * context.space.count()).half().sqrt();
            whole_slope = slope;
        }
        self.prior.follow(slope.at_most(T::of(30.0)) * scale, whole_slope * scale, bend * scale);

        let factor = match purpose {
            Purpose::Step => T::ONE,
            _ if is_hazy => probe.times(RADIUS_IN_PROBES).at_least(T::ONE),
            _ if length < T::of(0.5) => length.times(CLOSING).within(T::of(0.3), T::of(0.8)),
            _ => T::ONE,
        };
        let extent = self.metric.extent();
        let longest =
            (far / extent).times(LONGEST_RADIUS * if is_fit && !is_hazy { 3.0 } else { 1.0 });
        self.probe = if is_hazy { probe.at_most(longest.half()) } else { T::of(0.5) };
        let shortest = T::of(if context.is_tracking { TRACKING_RADIUS } else { 0.0 }) / extent;
        self.resize(factor.at_most(longest).at_least(shortest));
    }

    /// Fits the model, and writes the next point. `None` if the model has nothing more to offer.
    #[inline(never)]
    fn plan(
        &mut self,
        point: &mut [T; N],
        open: &[Open<T, N>],
        context: &mut Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        if self.prior.is_empty() {
            self.guess_prior(self.metric.usual_bend(), 1.0, context);
        }
        self.fit(false, context);
        let learns = self.news > 0;
        if learns {
            self.news -= 1;
            self.learn(context);
        }
        let centre = self.samples.centre_index();
        if !open.is_empty() {
            self.believe(open, context);
        }
        self.choose(point, context);
        let (unit, total) = (self.model.unit(), self.samples.centre().readings.total());
        let Plan { purpose, is_new, promise, length, .. } = self.plan;
        let mut ticket = Ticket::new(Asker::Method, purpose);
        (ticket.base, ticket.promise) = (total + self.model.here() * unit, promise * unit);
        (ticket.length, ticket.tag) = (length * self.radius, 1);
        self.take_stock(context);
        self.samples.set_centre(centre);
        self.samples.set_spare(self.plan.spare as usize);
        // A metric that is known stands until there are points enough to correct it.
        if learns && (self.leeway == T::ZERO || self.samples.len() > 2 * context.space.dimension()) {
            self.reprice(context);
            self.follow(context);
        }
        let is_outside = self.samples.centre().readings.breaks_limits();
        let is_wanted = usize::from(self.content) <= context.space.dimension() + ROUNDS as usize;
        let goes_on = is_new && self.model.grain() < T::of(0.3) && (is_wanted || is_outside);
        (goes_on || context.is_tracking).then_some(ticket)
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for TrustRegion<T, N, K, R, L>
{
    fn clear(&mut self, _: usize) {
        (self.is_fit, self.prices) = (false, [T::ZERO; L]);
        self.samples.clear();
    }

    fn begin(&mut self, origin: &[T; N], outset: Outset<'_, T, N>, context: &mut Context<T, N, L>) {
        let (dimension, is_learned) =
            (context.space.dimension(), self.metric.usual_bend() > T::ZERO);
        let ones = [T::ONE; N];
        let (radii, steps) = match outset {
            Outset::Cold(radii) => {
                (Some(radii).filter(|_| !context.is_frozen || !is_learned), radii[0])
            }
            Outset::Warm(steps) => (Some(&ones).filter(|_| !is_learned), steps),
        };
        // Exact points crowd where the last descent stalled. A moving plant has left its points behind.
        let is_useful = (!context.noise.is_exact() || (self.is_fit() && KEEP > 0.0))
            && self.samples.find(origin).is_some();
        if (radii.is_some() && !is_useful && context.clock > 3)
            || (context.is_tracking && steps > T::ZERO)
        {
            self.samples.clear();
        }
        if let Some(radii) = radii {
            self.metric.reset(radii, dimension);
            self.steepness = [T::ZERO; L];
        }
        if radii.is_some() || self.metric.widen(steps.at_least(T::of(TRACKING_RADIUS)), dimension) {
            self.prior.clear();
        }
        self.opening.begin(radii.is_some());
        self.leeway = match radii { Some(_) => (self.metric.extent() - T::ONE).at_least(T::ZERO), None => T::of(NEAR_IF_WARM) };
        let index = self.samples.reserve(origin, dimension);
        self.samples.set_centre(index);
        copy(&mut self.origin, origin);
        (self.waited, self.content, self.radius, self.lead, self.remaining) =
            (0, 0, T::ONE, T::ZERO, T::ZERO);
    }

    fn propose(
        &mut self,
        point: &mut [T; N],
        open: &[Open<T, N>],
        context: &mut Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        let (centre, dimension) = (self.samples.centre(), context.space.dimension());
        copy(point, &centre.point);
        if !centre.is_sound() && !open.iter().any(|open| same(&open.goal, point)) {
            return Some(Ticket::new(Asker::Method, Purpose::Repeat));
        }
        let mut is_blind = !centre.is_sound();
        if self.opening.is_on() {
            if self.opening.count() == 0
                && self.samples.len() > 2 * dimension + 1
                && context.clock <= 3
            {
                // A log that was told beforehand has done the opening's work.
                self.opening.skip_to(2 * dimension);
            }
            if let Some(ticket) =
                self.opening.propose(point, &centre.readings, &self.metric, context)
            {
                return Some(Ticket {
                    base: if is_blind { T::INFINITY } else { centre.readings.total() },
                    ..ticket
                });
            }
            is_blind = is_blind
                || (self.waits(context) && open.iter().any(|open| open.ticket.purpose == Purpose::Line))
                || !self.finish_opening(context);
            if is_blind && open.is_empty() {
                self.opening.skip_to(self.opening.count() + 1);
                (self.opening.count() < 3 * dimension + 2).then_some(())?;
            }
        }
        if is_blind {
            return Some(self.probe_at_random(point, context));
        }
        for open in open.iter().filter(|open| open.ticket.asker == Asker::Method) {
            self.samples.reserve(&open.goal, dimension);
        }
        self.plan(point, open, context)
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let (readings, is_opening) = (seen.readings, self.opening.is_on());
        if !self.is_fit && readings.squares() > T::ZERO {
            self.is_fit = true;
            self.prior.clear();
        }
        self.waited = self.waited.saturating_add(1);
if seen.is_own() && !is_opening && seen.ticket.purpose != Purpose::Line {
self.judge(readings, seen.ticket, context);
        }
        let rise = (readings.total() - self.samples.centre().readings.total()).abs().times(0.1);
        let slack = (self.noise(context).at_least(context.noise.blur()) + rise).times(DISPUTE);
        let rule = if context.is_tracking { (-T::ONE, false) } else { (slack, seen.is_verified) };
        let had_centre = self.samples.centre().is_sound();
        let when = (context.clock, context.space.dimension());
        let index = self.samples.remember((seen.point, readings), rule, when);
        self.news = self.news.saturating_add(1).min(4);
if self.samples.centre().count == 0 && !self.waits(context) && !readings.has_failed() { self.samples.set_centre(index); }
        if is_opening && seen.is_own() && seen.ticket.purpose == Purpose::Line {
            self.take_opening(seen, context);
        } else if seen.is_verified && index == self.samples.centre_index() && !is_opening {
            self.prefer_any(3.0, context);
        } else if !is_opening && had_centre && !context.is_tracking {
            self.prefer(index, 3.0, context);
        }
    }

    fn centre(&self) -> &[T; N] {
        &self.samples.centre().point
    }

    fn lead(&self) -> T {
        self.lead
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> Editable<T, N, R, L>
    for TrustRegion<T, N, K, R, L>
{
    fn factor(&self, context: &Context<T, N, L>) -> Option<Matrix<T, N>> {
        self.metric.factor(context.is_frozen)
    }

    fn forget_metric(&mut self, dimension: usize) {
        self.metric.reset(&[T::ONE; N], dimension);
    }

    fn set_factor(&mut self, factor: &Matrix<T, N>, dimension: usize) {
        self.metric.set_factor(factor, dimension);
        self.prior.clear();
    }

    fn restate(&mut self, restate: &dyn Fn(&mut [T; N]) -> bool) {
        self.samples.retain(&|sample| restate(&mut sample.point));
        restate(&mut self.origin);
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
        self.samples.adopt(sample, dimension);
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
        let is_inside = !self.samples.centre().readings.breaks_limits();
        ((is_known && is_inside).then_some(self.remaining), self.prices)
    }
}
