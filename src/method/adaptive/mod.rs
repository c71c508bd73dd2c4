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
use self::plan::{Plan, Planner, Situation};
use self::prior::{Prior, Term};
use self::qp::Projection;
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
const METRIC_RATE_IN_A_FIT: f32 = 0.1;
const MOST_STRETCH: f32 = 1.6;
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
const PRICE_RATE: f32 = 0.7;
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
            hessian: [[T; N]; N],
            projection: Projection<T, N>,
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

    /// The deviation of one total at the centre.
    #[inline(never)]
    fn noise(&self, context: &Context<T, N, L>) -> T {
        let (measured, learned) = (context.noise.blur(), self.prior.size(Term::Noise));
        if self.is_fit() || learned == T::ZERO || measured == T::ZERO { measured } else { learned }
    }

    /// How far beyond the limits, by this many deviations, in radii.
    fn excess(&self, limits: &[T; L], errors: f32, context: &Context<T, N, L>) -> T {
        (0..L).fold(T::ZERO, |sum, i| {
            let beyond = (limits[i] + context.noise.of_limits()[i].times(errors)).at_least(T::ZERO);
            let unit = if self.steepness[i] > T::ZERO {
                self.steepness[i]
            } else {
                self.samples.centre().readings.limits[i].abs()
            };
            sum + if beyond > T::ZERO {
                (beyond / unit).within(T::TINY, T::of(1e20))
            } else {
                T::ZERO
            }
        })
    }

    /// Makes a sample the centre if its own readings are better by this many deviations.
    #[inline(never)]
    fn prefer(&mut self, index: usize, deviations: f32, context: &Context<T, N, L>) {
        let rank = |own: &Readings<T, R, L>| (self.excess(&own.limits, 0.0, context), own.total());
        let ((excess, total), own) =
            (rank(&self.samples.centre().readings), self.samples.at(index));
        if own.is_sound()
            && rank(&own.readings) < (excess, total - self.noise(context).times(deviations))
        {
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
            self.waited = self.waited.saturating_add(1);
            if new.has_failed() {
                self.resize(T::of(SHRINK));
            }
            return;
        }
        let excess = |readings: &Readings<T, R, L>| self.excess(&readings.limits, -3.0, context);
        let (now, was, length) =
            (excess(new), excess(&self.samples.centre().readings), ticket.length / self.radius);
        let factor = match ticket.base - new.total() {
            _ if now < was && !new.has_failed() => {
                if was - now > was.at_most(length).half() {
                    GROWTH
                } else {
                    1.0
                }
            }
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
        self.opening.finish(
            usual,
            &mut self.metric,
            if context.is_frozen { 0 } else { context.space.dimension() },
        );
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
        let (measured, learned) = (context.noise.blur(), self.prior.size(Term::Noise));
        // A sum of squares varies by twice its root times the deviation of the residuals.
        let size = self.samples.centre().readings.squares();
        let own = if self.is_fit() {
            (measured / size.sqrt().times(2.0)).at_most(measured.sqrt())
        } else {
            measured
        };
        let most = if self.is_fit() { T::HUGE } else { measured.times(MOST_NOISE) };
        self.prior.set_noise(if measured == T::ZERO || learned == T::ZERO {
            own
        } else {
            learned.at_most(most)
        });
        let Self { samples, metric, prior, prices, is_fit, .. } = self;
        self.model
            .fit(&Data { samples, metric, prior, prices, is_fit: *is_fit, believes }, context);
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
        let (old, centre) = (self.samples.centre_index(), &self.samples.centre().readings);
        let (mut best, mut chosen) = ((T::INFINITY, T::INFINITY), old);
        for (index, sample) in
            self.samples.iter().enumerate().filter(|(_, sample)| sample.is_sound())
        {
            let (offset, square) = self.model.offset(index);
            let (mut smooth, mut least) =
                (self.model.denoised(index, &sample.readings), -T::INFINITY);
            if context.is_tracking && square < T::of(9.0) {
                smooth = self.model.unscaled(&self.model.mean(offset), centre);
            } else if context.is_tracking {
                continue;
            } else {
                least = sample.readings.total() - self.noise(context).times(4.0);
            }
            let rank = (
                self.excess(&smooth.limits, 0.5 * NOISE_MARGIN, context),
                smooth.total().at_least(least),
            );
            if rank < best {
                (best, chosen) = (rank, index);
            }
        }
        self.samples.set_centre(chosen);
        chosen != old
    }

    /// Gives the `open` queries the readings that the model expects, and fits it again around the best.
    /// So the next point goes where they leave most to gain or to learn.
    #[inline(never)]
    fn believe(&mut self, open: &[Open<T, N>], context: &mut Context<T, N, L>) {
        let (centre, mut best) =
            (self.samples.centre().readings, self.model.total(self.model.level()));
        for index in 0..self.samples.len() {
            let (rise, sample) =
                (self.model.mean(self.model.offset(index).0), self.samples.at_mut(index));
            if sample.count == 0 {
                sample.readings = self.model.unscaled(&rise, &centre);
                let is_step = |open: &Open<T, N>| {
                    open.ticket.purpose == Purpose::Step && same(&open.goal, &sample.point)
                };
                if self.model.total(&rise) < best
                    && !sample.readings.breaks_limits()
                    && open.iter().any(is_step)
                {
                    best = self.model.total(&rise);
                    self.samples.set_centre(index);
                }
            }
        }
        self.fit(true, context);
    }

    /// Turns the metric to the Hessian's eigenvectors, and returns its eigenvalues.
    fn diagonalize(&mut self, dimension: usize) -> [T; N] {
        self.model.hessian(&mut self.hessian, dimension);
        let (turn, mut bends) = (self.projection.clear(), [T::ZERO; N]);
        self.metric.diagonalize(&mut self.hessian, turn, dimension);
        self.model.turn(turn);
        bends
            .iter_mut()
            .zip(&self.hessian)
            .enumerate()
            .for_each(|(i, (bend, row))| *bend = row[i.min(N - 1)]);
        bends
    }

    fn choose(
        &mut self,
        point: &mut [T; N],
        bends: &[T; N],
        context: &mut Context<T, N, L>,
    ) -> Plan<T, N, L> {
        let noise = self.noise(context) / self.model.unit();
        let priced = length(&weighted(&self.prices, context.noise.of_limits())) / self.model.unit();
        let situation = Situation {
            samples: &self.samples,
            metric: &self.metric,
            bends,
            noise,
            priced_noise: if L > 0 { noise.at_least(priced) } else { noise },
            probe: self.probe,
            waited: T::count(self.waited),
            is_outside: self.excess(&self.samples.centre().readings.limits, -3.0, context)
                > T::ZERO,
        };
        let region = Region::new(
            (&mut self.model, &mut self.projection),
            &self.metric,
            &self.samples,
            context,
        );
        Planner::new(situation, region, &mut self.hessian).plan(point, context)
    }

    /// Notes how the fit stands, for the supervisor and the user.
    fn take_stock(&mut self, plan: &Plan<T, N, L>, context: &Context<T, N, L>) {
        let model = &self.model;
        self.remaining = (plan.remaining * model.unit()).at_least(T::TINY);
        let is_content = self.remaining < context.aims.tolerance.times(OF_TOLERANCE);
        self.content = if is_content { self.content.saturating_add(1) } else { 0 };
        for (i, steepness) in self.steepness.iter_mut().enumerate() {
            *steepness = length(&model.slope(&|slopes| slopes.limits[i.min(L - 1)]))
                * model.limit_scales()[i];
        }
        self.lead = T::ZERO;
        if context.noise.blur() > T::ZERO {
            let back = self
                .metric
                .whiten(&context.space.offset(&self.samples.centre().point, &self.origin));
            let doubt = model.slope_doubt(&back)
                + model.kernel().variance(Term::Twist) * dot(&back, &back).squared();
            self.lead =
                (model.total(&model.mean(&back)) - model.total(model.level())) / doubt.sqrt();
        }
    }

    /// Stretches the metric toward the inverse Hessian. A move beyond `far` steps is charged for, so that
    /// a parameter without effect stays near. Returns the mean curvature then.
    fn reshape(&mut self, bends: &[T; N], slope: T, far: T, context: &Context<T, N, L>) -> T {
        let (dimension, count) = (context.space.dimension().min(N), context.space.count());
        let size = bends.iter().fold(T::ZERO, |sum, bend| sum + bend.abs()) / count;
        let (mut logs, mut mean, mut bend) = ([T::ZERO; N], T::ZERO, T::ZERO);
        for ((log, column), bend) in
            logs.iter_mut().zip(self.metric.columns()).zip(bends).take(dimension)
        {
            let charge = (size + slope) * (dot(column, column) / far / far + T::EPSILON);
            *log = (bend.abs() + slope.times(BLUR) + charge).at_least(T::TINY).ln();
            mean += *log / count;
        }
        let rate = match () {
            _ if context.is_frozen => 0.0,
            _ if self.is_fit() || context.is_tracking => METRIC_RATE_IN_A_FIT,
            _ => METRIC_RATE,
        };
        for column in 0..dimension {
            let stretch = (mean - logs[column]).times(0.5 * rate).exp();
            let stretch = stretch.within(T::of(1.0 / MOST_STRETCH), T::of(MOST_STRETCH));
            self.metric.set_bend(
                column,
                bends[column].abs().at_least(size * T::EPSILON) * self.model.unit(),
            );
            self.metric.stretch(column, stretch);
            bend += bends[column] * stretch * stretch / count;
        }
        bend
    }

    /// Lets the prices, the metric, the prior and the radius follow a `plan`.
    #[inline(never)]
    fn follow(&mut self, plan: &Plan<T, N, L>, bends: &[T; N], context: &Context<T, N, L>) {
        if !self.samples.centre().readings.breaks_limits() {
            let rate = T::of(if plan.is_hazy { 0.25 * PRICE_RATE } else { PRICE_RATE });
            self.prices
                .iter_mut()
                .zip(plan.prices)
                .for_each(|(price, new)| *price = price.toward(new, rate));
        }
        let way = length(&context.space.offset(&self.origin, &self.samples.centre().point));
        let (scale, kernel) = (self.model.kernel().scale(), self.model.kernel());
        // The steps over which the usual curvature rises by one deviation.
        let hidden =
            self.metric.extent() * (kernel.variance(Term::Noise).sqrt() / kernel.bend()).sqrt();
        let near = if self.is_fit() {
            T::of(NEAR)
        } else {
            hidden.times(2.0).within(T::of(NEAR), T::of(NEAR_IF_LOUD))
        };
        let far = near + way.times(NEAR_OF_WAY);
        let bend = self.reshape(bends, plan.slope, far, context);
        if self.is_fit() {
            let slope =
                bends.iter().fold(T::ZERO, |sum, bend| sum + bend.abs()).half().sqrt() * scale;
            self.prior.follow(slope, slope, T::ZERO);
        } else {
            self.prior.follow(
                plan.slope.at_most(T::of(30.0)) * scale,
                plan.whole_slope * scale,
                bend * scale,
            );
        }

        let factor = match plan.purpose {
            Some(Purpose::Step) => T::ONE,
            _ if plan.is_hazy => plan.probe.times(RADIUS_IN_PROBES).at_least(T::ONE),
            _ if plan.length < T::of(0.5) => {
                plan.length.times(CLOSING).within(T::of(0.3), T::of(0.8))
            }
            _ => T::ONE,
        };
        let extent = self.metric.extent();
        let longest = (far / extent).times(if self.is_fit() && !plan.is_hazy {
            3.0 * LONGEST_RADIUS
        } else {
            LONGEST_RADIUS
        });
        self.probe = if plan.is_hazy { plan.probe.at_most(longest.half()) } else { T::of(0.5) };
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
        let bends = self.diagonalize(context.space.dimension());
        let plan = self.choose(point, &bends, context);
        let (unit, total) = (self.model.unit(), self.samples.centre().readings.total());
        let ticket = Ticket {
            base: total + self.model.total(self.model.level()) * unit,
            promise: plan.promise * unit,
            length: plan.length * self.radius,
            tag: 1,
            ..Ticket::new(Asker::Method, plan.purpose.unwrap_or(Purpose::Probe))
        };
        self.take_stock(&plan, context);
        self.samples.set_centre(centre);
        self.samples.set_spare(plan.spare);
        if learns {
            self.follow(&plan, &bends, context);
        }
        let is_outside = self.samples.centre().readings.breaks_limits();
        let is_felt = plan.gain.at_least(T::ZERO) + plan.regret > total.abs() / unit * T::EPSILON;
        let is_wanted =
            (plan.is_hazy || is_felt) && usize::from(self.content) <= context.space.dimension();
        let goes_on =
            plan.purpose.is_some() && self.model.grain() < T::of(0.3) && (is_wanted || is_outside);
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
        let is_useful = !context.noise.is_exact() && self.samples.find(origin).is_some();
        if (radii.is_some() && !is_useful && context.clock > 3)
            || (context.is_tracking && steps > T::ZERO)
        {
            self.samples.clear();
        }
        if let Some(radii) = radii {
            self.metric.reset(radii, dimension);
            (self.prices, self.steepness) = ([T::ZERO; L], [T::ZERO; L]);
        }
        if radii.is_some() || self.metric.widen(steps.at_least(T::of(TRACKING_RADIUS)), dimension) {
            self.prior.clear();
        }
        self.opening.begin(radii.is_some());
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
                || open.iter().any(|open| open.ticket.purpose == Purpose::Line)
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
        if seen.is_own() && !is_opening && seen.ticket.purpose != Purpose::Line {
            self.judge(readings, seen.ticket, context);
        }
        let rise = (readings.total() - self.samples.centre().readings.total()).abs().times(0.1);
        let slack = (self.noise(context).at_least(context.noise.blur()) + rise).times(DISPUTE);
        let rule = if context.is_tracking { (-T::ONE, false) } else { (slack, seen.is_verified) };
        let had_centre = self.samples.centre().is_sound();
        let index = self.samples.remember(
            seen.point,
            readings,
            rule,
            (context.clock, context.space.dimension()),
        );
        self.news = self.news.saturating_add(1).min(4);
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
        (
            Some(self.remaining)
                .filter(|_| is_known && !self.samples.centre().readings.breaks_limits()),
            self.prices,
        )
    }
}
