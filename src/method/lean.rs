//! Pursuit with no memory. A round probes along each column of the metric A, which gives the slope, and
//! then searches the line down it. The columns are turned at random, so each is a draw from N(0, AAᵀ).
//!
//! Probes go one way while those lines gain what they promise, as in finite-difference BFGS. Else they
//! go both ways, which also measures each column's curvature. Where noise hides the gain the line is left
//! out, and the centre moves by a falling share of Newton's step, as in stochastic approximation.

use super::line::{Line, Stage, probes, reach};
use super::search::*;
use crate::Purpose;
use crate::math::*;
use crate::snapshot::Empty;

/// A line that gains this share of its promise allows one-sided probes, of this share of its length...
const TRUSTED: f32 = 0.043;
const SHORT_PROBE: f32 = 0.0027;
/// ...if it also gains this many deviations for each parameter.
const LOUD_AND_CLEAR: f32 = 14.0;
/// A step that promises fewer deviations than this is taken without a line.
const BLIND: f32 = 2.4;
/// A probe's second difference is at least this many deviations: one-sided, and two-sided.
const SIGNAL_AHEAD: f32 = 2.8;
const SIGNAL: f32 = 15.0;
/// For that, it is no longer than this many steps.
const WIDEST: f32 = 1.9;
/// One measured curvature shrinks its column by at most the first factor, and stretches it by the second.
const MOST_SHRINK: f32 = 0.019;
const MOST_STRETCH: f32 = 2.3;
/// After the first round it counts for this share, and less by this many times its variance.
const SCALING_RATE: f32 = 0.8;
const DOUBT: f32 = 19.0;
/// This share of the slope counts as curvature, which bounds a flat column.
const SLOPE_IN_BEND: f32 = 0.09;
/// Two-sided probes are this share of the moves, and follow them by at most these factors in a round.
const PROBE_OF_MOVE: f32 = 0.35;
const NARROWING: f32 = 0.23;
const WIDENING: f32 = 1.9;
/// A line begins with at most this many times the probes.
const LONGEST_MOVE: f32 = 7.7;
/// BFGS takes a curvature to be at least this share of the expected one: Powell's damping.
const DAMPING: f32 = 0.4;
/// It learns from a move whose change of slope should be this many deviations.
const PAIR_SIGNAL: f32 = 13.0;
/// The share of a blind step falls as 1/(this·rounds), and rises while the mean slope is this many
/// deviations. While tracking it stays above the third figure.
const COOLING: f32 = 0.46;
const PERSISTENCE: f32 = 2.3;
const TRACKING_SHARE: f32 = 0.3;

stored! {
    pub struct QuasiNewton<T, const N> {
        work {
            /// The column that is probed; after the last comes the line down the slope.
            column: u16,
            /// This many columns, at the front, each move one parameter alone.
            aligned: u16,
            best_column: u16,
            is_two_sided: bool,
            /// The first round goes along the axes, and moves after each line.
            is_first: bool,
            has_value: bool,
            is_spent: bool,
            value: T,
            /// Lengths in the metric: of this round's probes, and of two-sided ones.
            probe: T,
            radius: T,
            /// Of Newton's step.
            share: T,
            /// The sum of squares of the first round's moves.
            swept: T,
            /// The best probe of this round.
            best_length: T,
            best_rise: T,
            line: Line<T>,
            centre: [T; N],
            /// The line's direction, in steps, and what a grid has swallowed of the blind steps.
            direction: [T; N],
            rest: [T; N],
            /// In the metric: the slope, the one before or their running mean, and the last move.
            slope: [T; N],
            old_slope: [T; N],
            moved: [T; N],
        }
        lasting {
            /// The curvature that every column is scaled to; 0 until one is measured.
            bend: T,
            columns: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> QuasiNewton<T, N> {
    /// A ← A(I + `factor`·`left`·`right`ᵀ), and the slopes with it.
    #[inline(never)]
    fn transform(&mut self, factor: T, left: &[T; N], right: &[T; N]) {
        let image = mix(&self.columns, left);
        add_outer(&mut self.columns, factor, &image, right);
        for vector in [&mut self.slope, &mut self.old_slope, &mut self.moved] {
            add_scaled(vector, factor * dot(vector, left), right);
        }
    }

    #[inline(never)]
    fn reflect(&mut self, normal: &[T; N]) {
        let square = dot(normal, normal);
        if square > T::TINY {
            self.transform(T::of(-2.0) / square, normal, normal);
        }
    }

    /// The least difference of values that means something.
    #[inline(never)]
    fn blur<const L: usize>(&self, context: &Context<T, N, L>) -> T {
        context.noise.blur() + self.value.abs() * T::EPSILON.times(4.0)
    }

    /// Turns the columns, and sizes the probes.
    #[inline(never)]
    fn begin_round<const L: usize>(&mut self, context: &mut Context<T, N, L>) {
        if self.is_two_sided && !self.is_first {
            self.reflect(&context.random.bells(context.space.dimension()));
        }
        // Each parameter's share of the columns.
        let (mut squares, mut sum) = ([T::ZERO; N], T::ZERO);
        for column in &self.columns {
            squares.iter_mut().zip(column).for_each(|(square, &entry)| *square += entry * entry);
        }
        squares.iter().for_each(|&square| sum += square);
        let widest = context.space.count().times(WIDEST * WIDEST) / sum;
        let signal =
            self.blur(context).times(if self.is_two_sided { SIGNAL } else { SIGNAL_AHEAD });
        let mut telling = (signal / self.bend).at_most(widest);
        if context.is_tracking {
            telling = telling.at_least(widest.times(SHORT_PROBE * SHORT_PROBE));
            self.radius = self.radius.at_least(telling.rough_sqrt());
        }
        if !self.is_first {
            let usual = self.radius.times(if self.is_two_sided { 1.0 } else { SHORT_PROBE });
            self.probe = usual.squared().at_least(telling).rough_sqrt();
        }
        let finest = self.align(&squares, context);
        let is_hidden =
            self.radius.squared() < telling.times(1e-4) && context.noise.blur() == T::ZERO;
        self.is_spent = (is_hidden || (finest < T::ONE && self.is_two_sided)) && !self.is_first;
        self.probe = self.probe / finest.within(T::EPSILON, T::ONE);
        (self.column, self.best_rise, self.swept) = (0, T::ZERO, T::ZERO);
        self.begin_probe(context);
    }

    /// Gives each parameter that a bound or a grid would hinder a column of its own. Returns the most
    /// grains that any parameter's probes span.
    fn align<const L: usize>(&mut self, squares: &[T; N], context: &Context<T, N, L>) -> T {
        let (mut aligned, mut finest) = (0, T::ZERO);
        for (i, axis) in context.space.free().iter().enumerate() {
            let (size, at) = (squares[i].rough_sqrt(), self.centre[i]);
            let (wish, grain) = (size * self.probe, axis.grain(at).times(3.0));
            finest = finest.at_least(wish / grain);
            let is_hindered = || !axis.has_room(at, wish.times(0.9));
            let needs_column = if wish < grain { axis.has_grid() } else { is_hindered() };
            if (needs_column || self.is_first) && aligned < N {
                let mut normal = [T::ZERO; N];
                (aligned..N).for_each(|j| normal[j] = self.columns[j][i]);
                let own = dot(&normal, &normal).sqrt();
                let own = if normal[aligned] < T::ZERO { own } else { -own };
                normal[aligned] -= own;
                self.reflect(&normal);
                self.columns[aligned].fill(T::ZERO);
                self.columns.iter_mut().for_each(|column| column[i] = T::ZERO);
                self.columns[aligned][i] = own;
                aligned += 1;
            }
        }
        self.aligned = aligned as u16;
        finest
    }

    /// The one parameter that an aligned column moves, and by how many steps.
    #[inline(never)]
    fn owner(&self, column: usize) -> Option<(usize, T)> {
        let entries = self.columns.get(column).filter(|_| column < self.aligned.into())?;
        entries.iter().copied().enumerate().find(|&(_, entry)| entry != T::ZERO)
    }

    #[inline(never)]
    fn begin_probe<const L: usize>(&mut self, context: &Context<T, N, L>) {
        let column = usize::from(self.column).min(N - 1);
        copy(&mut self.direction, &self.columns[column]);
        self.line = Line::across(self.probe, -self.probe);
        if let Some((i, own)) = self.owner(column) {
            // While tracking, the sides take turns to come first, which cancels a trend.
            let side = if context.is_tracking { own } else { own.abs() };
            let (ahead, back) =
                probes(context.space.axis(i), self.centre[i.min(N - 1)], self.probe * side);
            self.line = Line::across(ahead / own, back / own);
        }
    }

    /// Whether the probes along a column go on, after one that gave this `value`.
    fn probes_on(&self, value: T, noise: T) -> bool {
        match self.line.stage() {
            Stage::Mirror => self.is_two_sided || !value.is_finite(),
            Stage::Vertex => {
                let gain = -self.line.best().1;
                self.is_first && self.line.promise().half() > gain.times(1.25) + noise.times(BLIND)
            }
            _ => false,
        }
    }

    /// Takes the slope along a column, and scales that to its curvature.
    fn end_probe<const L: usize>(&mut self, context: &Context<T, N, L>) {
        let (j, line) = (usize::from(self.column).min(N - 1), self.line);
        let ((length, rise), (best_length, mut best_rise)) = (line.first(), line.best());
        let (mut slope, mut stretch, bend) = (line.slope(), T::ONE, line.bend());
        if self.is_two_sided && bend.is_finite() {
            // The expected curvature stands in for what noise hides.
            let doubt = self.blur(context) / length.squared();
            let seen = bend.abs() + (slope / length).abs().times(SLOPE_IN_BEND);
            if self.bend == T::ZERO {
                self.bend = seen + doubt + doubt;
            }
            let rate = T::of(if self.is_first { 1.0 } else { SCALING_RATE });
            let trust = rate / (T::ONE + (doubt / seen.at_least(self.bend)).squared().times(DOUBT));
            let wish = (self.bend / self.bend.toward(seen, trust)).rough_sqrt();
            stretch = wish.within(T::of(MOST_SHRINK), T::of(MOST_STRETCH));
        } else if rise.is_finite() {
            slope = rise / length - (self.bend * length).half();
        } else {
            (slope, stretch) = ((self.bend * length).half(), T::of(0.5));
        }
        if self.bend == T::ZERO && rise.is_finite() {
            stretch = T::ONE;
        } else if context.is_frozen {
            (self.bend, stretch) =
                (self.bend.toward(self.bend / stretch.squared(), T::of(0.1)), T::ONE);
        }
        if self.is_first && best_rise < -context.noise.blur().times(BLIND) {
            context.space.shift(&mut self.centre, best_length, &self.direction);
            slope += if bend.is_finite() { bend.at_least(T::ZERO) * best_length } else { T::ZERO };
            self.swept += (best_length / stretch).squared();
            (self.value, best_rise) = (self.value + best_rise, T::ZERO);
        }
        self.slope[j] = if slope.is_finite() { slope * stretch } else { T::ZERO };
        if stretch != T::ONE {
            (self.old_slope[j], self.moved[j]) =
                (self.old_slope[j] * stretch, self.moved[j] / stretch);
            scale(&mut self.columns[j], stretch);
        }
        if best_rise < self.best_rise {
            (self.best_column, self.best_length, self.best_rise) =
                (self.column, best_length / stretch, best_rise);
        }
    }

    /// Self-scaling BFGS in product form, if the slope has changed by more than its `doubt`.
    fn learn(&mut self, doubt: T) {
        let (mut change, moved) = (self.slope, self.moved);
        add_scaled(&mut change, -T::ONE, &self.old_slope);
        let (square, rise) = (dot(&moved, &moved), dot(&moved, &change));
        if square.rough_sqrt() * self.bend > doubt.times(PAIR_SIGNAL) && rise.is_finite() {
            let (expected, old) = (self.bend * square, self.bend);
            let mixing = (expected.times(1.0 - DAMPING) / (expected - rise).at_least(T::ZERO))
                .at_most(T::ONE);
            let rise = expected.toward(rise, mixing);
            self.bend *= (rise / expected).at_most(T::ONE);
            scale(&mut change, -mixing);
            let root = old * (rise / expected * (self.bend / old)).sqrt();
            add_scaled(&mut change, (mixing - T::ONE) * old + root, &moved);
            scale(&mut change, rise.inverse());
            self.transform(T::ONE, &moved, &change);
        }
    }

    /// Aims down the slope. False if noise hides the gain, so that the step is to be taken blind.
    fn begin_descent<const L: usize>(&mut self, context: &Context<T, N, L>) -> bool {
        let (count, noise) = (context.space.count(), context.noise.blur());
        let doubt = self.blur(context) / self.probe;
        if !context.is_frozen {
            self.learn(doubt);
        }
        let mut step = self.slope;
        scale(&mut step, -self.bend.at_least(T::TINY).inverse());
        // A parameter on its bound takes no part.
        for (column, entry) in step.iter_mut().enumerate().take(self.aligned.into()) {
            if let Some((i, own)) = self.owner(column) {
                let (axis, at) = (context.space.axis(i), self.centre[i.min(N - 1)]);
                let made = reach(axis, at, *entry * own) / own;
                *entry = if made == T::ZERO && !axis.is_on_bound(at) { *entry } else { made };
            }
        }
        let size = dot(&step, &step).rough_sqrt();
        let longest = self.radius.at_least(self.probe) * count.rough_sqrt().times(LONGEST_MOVE);
        // In units of the bend: the gain, and what noise alone would seem to offer.
        let (promise, chance) =
            ((size * size.at_most(longest)).half(), count * (doubt / self.bend).squared());
        let is_clear = promise
            > if noise > T::ZERO { noise.times(BLIND) / self.bend + chance } else { T::ZERO };
        if is_clear {
            (self.old_slope, self.share) = (self.slope, T::ONE);
        } else {
            self.cool(&step, chance.half(), context);
        }
        scale(&mut step, (longest / size).at_most(T::ONE) * self.share);
        (self.direction, self.moved) = (mix(&self.columns, &step), step);
        self.line = Line::down(dot(&step, &self.slope));
        is_clear
    }

    /// Lowers the share of a blind `step`, unless the steps keep pointing one way by more than their
    /// `chance` square would explain.
    fn cool<const L: usize>(&mut self, step: &[T; N], chance: T, context: &Context<T, N, L>) {
        let (share, mut mean) = (self.share, self.old_slope);
        scale(&mut mean, (T::ONE - share) / self.bend);
        add_scaled(&mut mean, -share, step);
        let spread = T::ONE + (T::of(2.0) / context.space.count()).rough_sqrt().times(PERSISTENCE);
        let persists = dot(&mean, &mean) > chance * share / (T::of(2.0) - share) * spread;
        let least = T::of(if context.is_tracking { TRACKING_SHARE } else { 0.0 });
        let wish =
            if persists { share.times(1.3) } else { (share.inverse() + T::of(COOLING)).inverse() };
        self.share = wish.within(least, T::of(0.7));
        scale(&mut mean, self.bend);
        self.old_slope = mean;
    }

    fn step_blind<const L: usize>(&mut self, context: &Context<T, N, L>) {
        let from = self.centre;
        add_scaled(&mut self.direction, T::ONE - self.share, &self.rest);
        context.space.shift(&mut self.centre, T::ONE, &self.direction);
        self.rest = self.direction;
        add_scaled(&mut self.rest, -T::ONE, &context.space.offset(&from, &self.centre));
        (self.has_value, self.is_two_sided, self.is_first) = (false, true, false);
        self.radius = self.radius.times(0.6);
    }

    /// Moves to the best point of the round, and chooses the next round's kind and radius.
    fn end_round<const L: usize>(&mut self, context: &mut Context<T, N, L>) {
        let (count, (length, line_rise)) = (context.space.count(), self.line.best());
        let (mut rise, mut factor) = (line_rise, length);
        if self.best_rise < rise - context.noise.blur().times(3.0) {
            let column = usize::from(self.best_column).min(N - 1);
            (self.moved, self.direction) = ([T::ZERO; N], self.columns[column]);
            (self.moved[column], factor, rise) = (T::ONE, self.best_length, self.best_rise);
        }
        scale(&mut self.moved, factor);
        context.space.shift(&mut self.centre, factor, &self.direction);
        self.value += rise;
        let is_trusted = line_rise
            < (self.line.slope() * length.at_least(T::of(0.1))).times(TRUSTED)
            && -line_rise > self.blur(context) * count.times(LOUD_AND_CLEAR);
        let moved = ((dot(&self.moved, &self.moved) + self.swept) / count)
            .rough_sqrt()
            .times(PROBE_OF_MOVE);
        if self.is_two_sided {
            self.radius = moved.within(self.radius.times(NARROWING), self.radius.times(WIDENING));
        } else if is_trusted {
            self.radius = moved.at_least(self.radius.times(0.1));
        }
        (self.is_two_sided, self.is_first) = (!is_trusted || context.is_tracking, false);
        self.has_value = !context.is_tracking;
        if self.has_value {
            self.begin_round(context);
        }
    }

    /// Takes a reading of the centre. If it fails, a blind step is taken back by half.
    fn take_centre<const L: usize>(&mut self, value: T, context: &mut Context<T, N, L>) {
        if value.is_finite() {
            self.value = value;
            if !core::mem::replace(&mut self.has_value, true) {
                self.begin_round(context);
            }
        } else if !self.has_value {
            context.space.shift(&mut self.centre, T::of(-0.5), &self.direction);
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for QuasiNewton<T, N>
{
    fn begin(&mut self, origin: &[T; N], outset: Outset<'_, T, N>, context: &mut Context<T, N, L>) {
        let (bend, is_kept) = (self.bend, context.is_frozen);
        let ones = [T::ONE; N];
        let (radii, steps) = match outset {
            Outset::Cold(radii) => (Some(radii).filter(|_| !is_kept), radii[0]),
            Outset::Warm(steps) => (Some(&ones).filter(|_| bend == T::ZERO), steps),
        };
        for vector in [&mut self.direction, &mut self.rest, &mut self.old_slope, &mut self.moved] {
            vector.fill(T::ZERO);
        }
        if let Some(radii) = radii {
            set_diagonal(&mut self.columns, context.space.dimension(), radii);
            (self.bend, self.radius) = (T::ZERO, T::ONE);
        } else {
            let square = self.columns.iter().fold(T::ZERO, |sum, column| sum + dot(column, column));
            self.radius = steps / square.rough_sqrt();
        }
        copy(&mut self.centre, origin);
        (self.probe, self.share, self.line) = (T::ONE, T::of(0.5), Line::EMPTY);
        (self.is_two_sided, self.is_first, self.has_value) = (true, radii.is_some(), false);
    }

    fn propose(
        &mut self,
        point: &mut [T; N],
        _: &[Open<T, N>],
        context: &mut Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        copy(point, &self.centre);
        if !self.has_value {
            let has_moved = self.line.stage() == Stage::Descent;
            return Some(Ticket::new(
                Asker::Method,
                if has_moved { Purpose::Step } else { Purpose::Repeat },
            ));
        }
        context.space.shift(point, self.line.length(), &self.direction);
        let ticket =
            Ticket { promise: self.line.promise(), ..Ticket::new(Asker::Method, Purpose::Line) };
        (!self.is_spent || context.is_tracking).then_some(ticket)
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let (value, dimension) = (seen.readings.cost, context.space.dimension());
        if !seen.is_own() || seen.ticket.purpose != Purpose::Line {
            if same(seen.point, &self.centre) {
                self.take_centre(value, context);
            }
            return;
        }
        self.line.tell(value - self.value);
        if usize::from(self.column) >= dimension {
            if self.line.stage() == Stage::Done {
                self.end_round(context);
            }
        } else if !self.probes_on(value, context.noise.blur()) {
            self.end_probe(context);
            self.column += 1;
            if usize::from(self.column) < dimension {
                self.begin_probe(context);
            } else if self.begin_descent(context) {
                // The line down the slope comes next.
            } else if context.noise.blur() > T::ZERO {
                self.step_blind(context);
            } else {
                self.end_round(context);
            }
        }
    }

    fn centre(&self) -> &[T; N] {
        &self.centre
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Editable<T, N, R, L>
    for QuasiNewton<T, N>
{
    fn factor(&self, _: &Context<T, N, L>) -> Option<Matrix<T, N>> {
        let mut factor = self.columns;
        scale(factor.as_flattened_mut(), self.bend.sqrt().inverse());
        (self.bend > T::ZERO).then_some(factor)
    }

    fn forget_metric(&mut self, _: usize) {
        self.bend = T::ZERO;
    }

    fn set_factor(&mut self, factor: &Matrix<T, N>, _: usize) {
        let size =
            factor.as_flattened().iter().fold(T::TINY, |most, entry| most.at_least(entry.abs()));
        (self.columns, self.bend) = (*factor, size.inverse().squared());
        scale(self.columns.as_flattened_mut(), size.inverse());
    }
}
