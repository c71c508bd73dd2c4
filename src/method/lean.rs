//! Pursuit with no memory. A round probes along each column of the metric A, which gives the slope,
//! and then searches the line down it.
//!
//! Probes go one way while those lines gain what they promise, as in finite-difference BFGS. Else
//! they go both ways, along columns that are turned at random, and measure the curvatures too. Where
//! noise hides the gain, a falling share of Newton's step is taken, as in stochastic approximation.

use crate::prelude::*;

/// A change of this many deviations is clear.
const CLEAR: f32 = 6.0;
/// A line that gains this share of its promise, and this many deviations for each parameter, shows
/// that the cost is smooth enough for one-sided probes.
const TRUSTED: f32 = 0.006;
const LOUD: f32 = 20.0;
/// Probes are these shares of the last move: two-sided ones see past ripples, and one-sided ones
/// must not feel the curvature. The longest may also be the first share of the way from the start.
const LONG_PROBE: f32 = 0.4;
const SHORT_PROBE: f32 = 0.0007;
/// They are lengthened to span this many roundings, and for a second difference of this many
/// deviations, but not beyond this many steps.
const ROUNDINGS: f32 = 100.0;
const SIGNAL: f32 = 7.0;
const WIDEST: f32 = 1.7;
/// No curvature counts as less than this share of that signal, or this share of the slope. So a
/// flat column stays short.
const SIGNAL_IN_BEND: f32 = 0.17;
const SLOPE_IN_BEND: f32 = 0.01;
/// The expected curvature outweighs a measured one by this many times the noise's square.
const DOUBT: f32 = 50.0;
/// A round changes a length by at most this factor, and the first round by the second.
const MOST_CHANGE: f32 = 3.3;
const FIRST_CHANGE: f32 = 200.0;
/// A probe that rises this many times as far as its mirror has met a wall, not a parabola.
const WALL: f32 = 100.0;
/// BFGS learns from a move whose square is this many times what noise gives a step. It takes a
/// curvature to be at least this share of the expected one: Powell's damping.
const TRAVEL: f32 = 10.0;
const DAMPING: f32 = 0.3;
/// The share of a blind step falls as 1/(this·rounds), but while tracking not below the second.
const COOLING: f32 = 0.22;
const TRACKING_SHARE: f32 = 0.5;

stored! {
    pub struct QuasiNewton<T, const N> {
        lasting {
            /// The curvature that every column is scaled to; 0 until one is measured.
            bend: T,
        }
        work {
            /// The column that is probed; after the last comes the line down the slope.
            column: u16,
            /// This many columns, at the front, have `owners`, which no other column moves.
            aligned: u16,
            is_two_sided: bool,
            /// The first round goes along the axes, and moves after each line.
            is_first: bool,
            has_value: bool,
            is_spent: bool,
            /// The next column has yet to be aimed along, or the next round to begin.
            is_due: bool,
            /// The centre's latest reading, and the one that the line began with.
            value: T,
            base: T,
            /// Lengths in the metric: of the probes, and of the last move for each parameter.
            probe: T,
            radius: T,
            /// The longest probe, in steps.
            horizon: T,
            /// Of Newton's step.
            share: T,
            line: Line<T>,
            centre: [T; N],
            /// Of the line, in steps. After a blind step, the point where that began.
            direction: [T; N],
            /// In the metric: Newton's step, an earlier one, and the move since that.
            step: [T; N],
            old_step: [T; N],
            moved: [T; N],
            owners: [u16; N],
        }
        lasting {
            columns: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> QuasiNewton<T, N> {
    /// A ← A(I + `factor`·`left`·`right`ᵀ), and the steps with it.
    fn transform(&mut self, factor: T, left: &[T; N], right: &[T; N]) {
        let image = mix(&self.columns, left);
        add_outer(&mut self.columns, factor, &image, right);
        for vector in [&mut self.step, &mut self.old_step, &mut self.moved] {
            add_scaled(vector, factor * dot(vector, left), right);
        }
    }

    /// Householder's reflection, which leaves AAᵀ as it is.
    fn reflect(&mut self, normal: &[T; N]) {
        let square = dot(normal, normal);
        if square > T::TINY {
            self.transform(T::of(-2.0) / square, normal, normal);
        }
    }

    /// The least difference of values that means something.
    #[inline(never)]
    fn blur<const L: usize>(&self, context: &Context<T, N, L>) -> T {
        context.noise.blur() + self.value.abs() * T::EPSILON.times(CLEAR)
    }

    /// While tracking, every probe costs, and a short round has little drift to see through.
    fn signal<const L: usize>(context: &Context<T, N, L>) -> T {
        let drift = context.space.count().squared().half();
        if context.is_tracking { drift.at_most(T::of(SIGNAL)) } else { T::of(SIGNAL) }
    }

    /// Sizes the probes, and gives a column to each parameter that a bound or a grid would hinder.
    fn begin_round<const L: usize>(&mut self, context: &Context<T, N, L>) {
        let (mut squares, mut least) = (filled::<T, N>(T::ZERO), T::HUGE);
        let floor = T::of(if context.is_tracking { LEAST_TRACKING } else { 0.0 });
        for (i, (axis, &at)) in context.space.free().iter().zip(&self.centre).enumerate() {
            squares[i] = self.columns.iter().fold(T::ZERO, |sum, column| sum + column[i].squared());
            let finest = axis.grain(at).times(if axis.has_grid() { 1.0 } else { ROUNDINGS });
            least = least.at_most((finest + floor).squared() / squares[i]);
            let way = axis.offset(axis.start(), at).abs();
            self.horizon = self.horizon.at_least(way.times(LONG_PROBE));
        }
        let telling = self.blur(context) * Self::signal(context) / self.bend;
        let least = if self.bend > T::ZERO { least.at_least(telling) } else { least };
        let wish = self.radius.times(if self.is_two_sided { LONG_PROBE } else { SHORT_PROBE });
        let size = wish.at_least(least.rough_sqrt());
        self.is_spent = self.is_two_sided && wish.times(ROUNDINGS) < size && !self.is_first;
        // While tracking, the sides take turns to come first, which cancels a trend.
        self.probe = if context.is_tracking && self.probe > T::ZERO { -size } else { size };
        (self.column, self.aligned) = (0, 0);
        for (i, axis) in context.space.free().iter().enumerate() {
            let span = (squares[i].rough_sqrt() * size).at_most(self.horizon);
            let is_coarse = axis.has_grid() && span.half() < axis.grain(self.centre[i]);
            if self.is_first || is_coarse || !axis.has_room(self.centre[i], span) {
                self.align(i);
            }
        }
    }

    /// Turns the columns that have no owner, so that only the first of them moves this parameter.
    fn align(&mut self, owner: usize) {
        let (own, mut normal) = (usize::from(self.aligned).min(N - 1), filled(T::ZERO));
        (own..N).for_each(|j| normal[j] = self.columns[j][owner]);
        let (mut entry, square) = (normal[own], dot(&normal, &normal));
        if square > entry.squared() {
            entry = square.fine_sqrt().times(if entry < T::ZERO { 1.0 } else { -1.0 });
            normal[own] -= entry;
            self.reflect(&normal);
        }
        self.columns.iter_mut().for_each(|column| column[owner] = T::ZERO);
        (self.columns[own][owner], self.owners[own]) = (entry, owner as u16);
        self.aligned += 1;
    }

    /// The present column's owner: its axis, its value, and the steps that a length of 1 moves it.
    fn owner<'a>(&self, space: &'a Space<T, N>) -> Option<(&'a Axis<T>, T, T)> {
        let i = usize::from(*self.owners.get(usize::from(self.column))?).min(N - 1);
        (self.column < self.aligned).then(|| (space.axis(i), self.centre[i], self.direction[i]))
    }

    /// The length that the present column's owner admits for this `wish`.
    fn admitted(&self, wish: T, space: &Space<T, N>) -> T {
        self.owner(space).map_or(wish, |(axis, at, own)| reach(axis, at, wish * own) / own)
    }

    fn begin_probe<const L: usize>(&mut self, context: &mut Context<T, N, L>) {
        let (j, dimension) = (usize::from(self.column).min(N - 1), context.space.dimension());
        if self.is_two_sided && self.column >= self.aligned && j + 1 < dimension {
            let mut normal = context.random.bells(dimension);
            scale(&mut normal[..j], T::ZERO);
            self.reflect(&normal);
        }
        copy(&mut self.direction, &self.columns[j]);
        let (square, mut ahead) = (dot(&self.direction, &self.direction), self.probe);
        if square * ahead.squared() > self.horizon.squared() {
            ahead *= self.horizon / (square.rough_sqrt() * ahead.abs());
        }
        let mut back = -ahead;
        if let Some((axis, at, own)) = self.owner(&context.space) {
            let lengths = probes(axis, at, ahead * own);
            (ahead, back) = (lengths.0 / own, lengths.1 / own);
        }
        self.line.begin_across(ahead, back);
        self.base = self.value;
    }

    #[inline(never)]
    fn take_probe<const L: usize>(&mut self, rise: T, context: &Context<T, N, L>) {
        let (luck, length) = (context.noise.blur().times(LUCK), self.line.length());
        if self.is_first && self.line.stage() == Stage::Probe && rise < -luck {
            // Downhill, the second probe goes on, if there is room.
            let further = self.admitted(length + length, &context.space);
            if further / length > T::of(1.5) {
                self.line.begin_across(length, further);
            }
        }
        self.line.tell(rise);
        let (first, gain) = (self.line.first()[1], -self.line.best()[1]);
        let (low, high) = (first.at_most(rise).abs() + luck, first.at_least(rise));
        let (is_wall, goes_on) = match self.line.stage() {
            Stage::Mirror => (false, self.is_two_sided || !rise.is_finite()),
            Stage::Vertex if low.times(WALL) < high => (true, false),
            Stage::Vertex => (false, self.is_first && self.line.promise().half() > gain + luck),
            _ => (false, false),
        };
        if !goes_on {
            self.end_probe(is_wall, low, context);
        }
    }

    /// The factor that gives the present column the curvature of the others.
    fn stretch<const L: usize>(&mut self, context: &Context<T, N, L>) -> T {
        let length = self.line.first()[0].abs();
        let seen = self.line.bend().abs() + self.line.slope().abs().times(SLOPE_IN_BEND) / length;
        let doubt = context.noise.blur() / length.squared();
        let least = doubt * Self::signal(context).times(SIGNAL_IN_BEND);
        self.bend = if self.bend > T::ZERO { self.bend } else { seen.at_least(least) };
        // While tracking, a trend in the readings looks like curvature.
        let may_be_trend = context.is_tracking && (seen - self.bend).abs() < doubt.times(LOUD);
        if seen == self.bend || may_be_trend {
            return T::ONE;
        }
        let trust = (T::ONE + (doubt / self.bend).squared().times(DOUBT)).inverse();
        let wish = (self.bend / self.bend.toward(seen, trust).at_least(least)).rough_sqrt();
        let most = T::of(if self.is_first { FIRST_CHANGE } else { MOST_CHANGE });
        // A column whose probes are cut short gains nothing by growing.
        wish.within(most.inverse(), (most * length / self.probe.abs()).within(T::ONE, most))
    }

    /// Takes Newton's step along a column, and scales that; by half if even its `low` probe failed.
    fn end_probe<const L: usize>(&mut self, is_wall: bool, low: T, context: &Context<T, N, L>) {
        let j = usize::from(self.column).min(N - 1);
        let ([length, rise], [best_length, best_rise]) = (self.line.first(), self.line.best());
        let (slope, mut stretch) = match self.line.stage() {
            Stage::Mirror => (rise / length - (self.bend * length).half(), T::ONE),
            _ if low == T::INFINITY => (T::ZERO, T::of(0.5)),
            _ if is_wall || !self.line.bend().is_finite() => (best_rise / best_length, T::ONE),
            _ => (self.line.slope(), self.stretch(context)),
        };
        if context.is_frozen {
            self.bend = self.bend / T::ONE.toward(stretch, context.space.count().inverse());
            stretch = T::ONE;
        }
        if self.is_first && best_rise < -context.noise.blur().times(LUCK) {
            context.space.shift(&mut self.centre, best_length, &self.direction);
            (self.value, self.moved[j]) = (self.base + best_rise, best_length);
        }
        let wish = -slope / self.bend * stretch.squared();
        let step = if wish.is_finite() { self.admitted(wish, &context.space) } else { T::ZERO };
        (self.step[j], self.old_step[j]) = (step / stretch, self.old_step[j] * stretch);
        self.moved[j] = self.moved[j] / stretch;
        scale(&mut self.columns[j], stretch);
        (self.column, self.is_due) = (self.column + 1, true);
        let is_last = j + 1 >= context.space.dimension();
        if is_last && self.is_first {
            copy(&mut self.step, &self.moved);
            clear(&mut self.moved);
            self.end_round(self.bend * dot(&self.step, &self.step).half(), context);
        } else if is_last {
            self.begin_descent(context);
        }
    }

    /// Self-scaling BFGS in product form, for a move of this `square`.
    fn learn(&mut self, square: T) {
        let (mut change, moved) = (self.step, self.moved);
        add_scaled(&mut change, -T::ONE, &self.old_step);
        // Curvatures along the move, over the expected one.
        let seen = -dot(&moved, &change) / square;
        let ratio = seen.at_least(T::of(DAMPING));
        let mixing = ((T::ONE - ratio) / (T::ONE - seen)).at_most(T::ONE);
        let fall = ratio.at_most(T::ONE);
        if seen.is_finite() {
            scale(&mut change, mixing);
            add_scaled(&mut change, mixing - T::ONE + (ratio * fall).fine_sqrt(), &moved);
            self.transform((ratio * square).inverse(), &moved, &change);
            scale(&mut self.step, fall.inverse());
            self.bend *= fall;
        }
    }

    /// Aims down the slope: with a line, or with a blind step if noise hides the gain.
    fn begin_descent<const L: usize>(&mut self, context: &Context<T, N, L>) {
        let (count, travel) = (context.space.count(), dot(&self.moved, &self.moved));
        // The square that noise alone gives Newton's step.
        let chance = count * (self.blur(context) / self.bend / self.probe).squared();
        let has_travelled = travel > chance.times(TRAVEL);
        if has_travelled && !context.is_frozen && !context.is_tracking {
            self.learn(travel);
        }
        if has_travelled || travel == T::ZERO {
            copy(&mut self.old_step, &self.step);
            clear(&mut self.moved);
        }
        let rounds = self.share.inverse().times(if has_travelled { 0.5 } else { 1.0 });
        let least = T::of(if context.is_tracking { TRACKING_SHARE } else { 0.0 });
        self.share = (rounds + T::of(COOLING)).inverse().within(least, T::ONE);
        let mut direction = mix(&self.columns, &self.step);
        let steps = dot(&direction, &direction).rough_sqrt();
        let mut share = (self.horizon.times(EXTRAPOLATION) / steps).at_most(T::ONE);
        let (fall, noise) = (self.bend * dot(&self.step, &self.step), context.noise.blur());
        let hidden = noise.times(CLEAR) + chance * self.bend;
        let is_blind = noise > T::ZERO && (fall * share).half() < hidden;
        share *= if is_blind { self.share } else { T::ONE };
        scale(&mut self.step, share);
        scale(&mut direction, share);
        copy(&mut self.direction, if is_blind { &self.centre } else { &direction });
        self.line.begin_down(-fall * share);
        self.base = self.value;
        if is_blind {
            context.space.shift(&mut self.centre, T::ONE, &direction);
            (self.has_value, self.is_two_sided) = (false, true);
            self.radius = self.radius.times(1.0 / MOST_CHANGE);
        } else if fall > T::ZERO {
            self.is_due = false;
        } else {
            self.end_descent(context);
        }
    }

    fn end_descent<const L: usize>(&mut self, context: &Context<T, N, L>) {
        let [factor, rise] = self.line.best();
        context.space.shift(&mut self.centre, factor, &self.direction);
        scale(&mut self.step, factor);
        add_scaled(&mut self.moved, T::ONE, &self.step);
        self.value = if rise < T::ZERO { self.base + rise } else { self.value };
        let is_as_promised = rise < self.line.slope().times(TRUSTED);
        self.end_round(if is_as_promised { -rise } else { T::ZERO }, context);
    }

    /// Chooses the next round's kind and radius, after a `step` that has made this `gain`.
    fn end_round<const L: usize>(&mut self, gain: T, context: &Context<T, N, L>) {
        let count = context.space.count();
        let is_trusted = gain > self.blur(context) * count.times(LOUD);
        if is_trusted || self.is_two_sided {
            let longest = self.radius.at_least(self.probe.abs()).times(MOST_CHANGE);
            let moved = (dot(&self.step, &self.step) / count).rough_sqrt();
            self.radius = moved.within(self.radius.times(1.0 / MOST_CHANGE), longest);
        }
        (self.is_two_sided, self.is_first) = (!is_trusted || context.is_tracking, false);
        (self.has_value, self.is_due) = (!context.is_tracking, true);
        self.line.end();
    }

    /// Takes a reading of the centre. A blind step that has clearly done harm is taken back.
    fn take_centre<const L: usize>(&mut self, value: T, context: &Context<T, N, L>) {
        if !self.has_value && self.line.stage() == Stage::Descent {
            if !(value < self.value + context.noise.blur().times(CLEAR)) {
                self.line.end();
                return copy(&mut self.centre, &self.direction);
            }
            add_scaled(&mut self.moved, T::ONE, &self.step);
        }
        if value.is_finite() {
            (self.value, self.has_value) = (value, true);
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for QuasiNewton<T, N>
{
    const PATIENCE: f32 = 2.0;
    const POLISHES: bool = true;

    fn begin(&mut self, origin: &[T; N], outset: Outset<T>, context: &mut Context<T, N, L>) {
        let (Outset::Cold(steps) | Outset::Warm(steps)) = outset;
        let is_cold = matches!(outset, Outset::Cold(_));
        self.is_first = (is_cold && !context.is_frozen) || self.bend == T::ZERO;
        if self.is_first {
            set_identity(&mut self.columns, context.space.dimension());
            self.bend = T::ZERO;
        }
        let square = self.columns.iter().fold(T::TINY, |most, own| most.at_least(dot(own, own)));
        self.radius = (steps / square.rough_sqrt()).times(1.0 / LONG_PROBE);
        self.horizon = steps.at_least(T::ONE).times(WIDEST);
        clear(&mut self.step);
        clear(&mut self.old_step);
        clear(&mut self.moved);
        copy(&mut self.centre, origin);
        self.line.end();
        (self.share, self.probe, self.column) = (T::ONE, T::ZERO, u16::MAX);
        (self.is_two_sided, self.is_due) = (true, true);
        (self.has_value, self.is_spent) = (false, false);
    }

    fn propose(&mut self, turn: Turn<T, N>, context: &mut Context<T, N, L>) -> Option<Ticket<T>> {
        if self.has_value && core::mem::take(&mut self.is_due) {
            if usize::from(self.column) >= context.space.dimension() {
                self.begin_round(context);
            }
            self.begin_probe(context);
        }
        let mut ticket = centre_or_line(self.has_value, self.line.stage() == Stage::Descent);
        copy(turn.point, &self.centre);
        if self.has_value {
            context.space.shift(turn.point, self.line.length(), &self.direction);
            ticket.promise = self.line.promise();
        }
        (!self.is_spent || context.is_tracking || context.noise.blur() > T::ZERO).then_some(ticket)
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let rise = seen.readings.cost - self.base;
        if (seen.ticket.asker, seen.ticket.purpose) != (Asker::Method, Purpose::Line) {
            if same(seen.point, &self.centre) {
                self.take_centre(seen.readings.cost, context);
            }
        } else if usize::from(self.column) < context.space.dimension() {
            self.take_probe(rise, context);
        } else if !self.line.descend(rise) {
            self.end_descent(context);
        }
    }

    fn centre(&self) -> &[T; N] {
        &self.centre
    }

    fn factor(&self, _: &Context<T, N, L>) -> Option<Matrix<T, N>> {
        let root = self.bend.sqrt();
        (root > T::ZERO).then(|| self.columns.map(|column| column.map(|entry| entry / root)))
    }

    fn set_factor(&mut self, factor: Option<&Matrix<T, N>>, _: usize) {
        let Some(factor) = factor else { return self.bend = T::ZERO };
        let (columns, peak) = with_unit_peak(factor);
        (self.columns, self.bend) = (columns, peak.inverse().squared());
    }
}
