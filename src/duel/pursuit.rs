//! Random pursuit by comparisons. `docs/algorithms.md` gives the formulas.

use {super::Winner, crate::prelude::*};

/// The first and largest share of a probe by which one choice moves the centre.
const GAIN: f32 = 0.5;
/// Lengths this many times apart are of another scale. The metric's jitter stays well within it.
const SCALE: f32 = 8.0;
/// One pair in this many is a check, which tells a quarter as much about the slope. The probes'
/// length rests on about as many checks, since it would jitter with fewer.
const PERIOD: u8 = 8;
/// Probes are as long as they should be when the centre beats them two to one.
const EDGE: f32 = 1.0 / 3.0;
/// At this gain, summed over the parameters, the centre's jitter is too small for the chooser to see.
const SETTLED: f32 = 0.15;
/// Standard errors for a verdict. Many, since one is tried after every choice.
const SURE: f32 = 4.0;

stored! {
    /// Lengths are in steps, and the centre is counted from the start, off any grid.
    pub struct Pursuit<T, const N> {
        lasting {
            random: Random,
            status: Status,
            is_tracking: bool,
            until_check: u8,
            column: u16,
            /// The pair, in columns from the centre: mirrored, or for a check a probe and 0.
            sides: [T; 2],
            /// Checks since the gain settled: all, those with a winner, and the centre's lead.
            tally: [T; 3],
            /// The least and the greatest size of the metric at which the gain was renewed.
            sizes: [T; 2],
            centre: [T; N],
            /// The centre's recent moves, in columns.
            path: [T; N],
            metric: [[T; N]; N],
            gain: T,
        }
    }
}

impl<T: Float, const N: usize> Pursuit<T, N> {
    getters! { status: Status }

    pub fn reset(&mut self, space: &Space<T, N>, seed: u64, is_tracking: bool) {
        self.status = if space.dimension() > 0 { Status::Running } else { Status::Converged };
        (self.is_tracking, self.until_check, self.column) = (is_tracking, PERIOD - 1, u16::MAX);
        (self.gain, self.sizes, self.tally) = (T::of(GAIN), [T::ONE; 2], [T::ZERO; 3]);
        (self.random, self.centre, self.path) = (Random::new(seed), [T::ZERO; N], [T::ZERO; N]);
        set_identity(&mut self.metric, space.dimension());
        self.draw(space);
    }

    /// The first or the second of the pair.
    pub fn contender(&self, space: &Space<T, N>, which: usize) -> [T; N] {
        let mut offset = self.centre;
        add_scaled(&mut offset, self.sides[which % 2], &self.metric[self.column()]);
        setting(space, T::ONE, &offset)
    }

    /// The centre, or the start while chance alone may have led from there.
    pub fn estimate(&self, space: &Space<T, N>) -> [T; N] {
        let mut distance = T::ZERO;
        for (way, variance) in self.centre.iter().zip(&diagonal(&self.metric)) {
            distance += way.squared() / variance.at_least(T::TINY);
        }
        let has_left = distance > self.gain.half() * space.count() && self.status != Status::Flat;
        setting(space, T::count(has_left), &self.centre)
    }

    pub fn observe(&mut self, space: &Space<T, N>, winner: Winner, may_stop: bool) {
        let outcome = T::count(winner == Winner::First) - T::count(winner == Winner::Second);
        let ([first, second], column, gain) = (self.sides, self.column(), self.gain);
        // 1 if the first is a check's probe, −1 if the second is, and 0 for a mirrored pair.
        let probe = first.abs() - second.abs();
        let vote = (first - second).half() * (outcome + probe.times(EDGE));
        // Shared among the parameters, or the metric's shape would jitter until it collapsed.
        let rate = T::of(GAIN) / (space.count() + T::ONE);
        let (path, agreement) = (mix(&self.metric, &self.path), vote * self.path[column]);
        add_scaled(&mut self.centre, gain * vote, &self.metric[column]);
        add_scaled(&mut self.metric[column], vote * rate, &path);
        let mut stretch = T::ONE + agreement * rate;
        // Left alone, the gain falls as 2 / sweeps. Votes that agree with the path raise it.
        let growth = T::ONE + (agreement - gain.half()) / space.count();
        let settled = T::of(SETTLED) / space.count();
        let floor = settled * T::count(self.is_tracking);
        self.gain = (gain * growth).within(floor, T::of(GAIN));
        self.path[column] = self.path[column] * (T::ONE - gain / T::of(GAIN)) + gain * vote;

        self.until_check = self.until_check.saturating_sub(1);
        if probe != T::ZERO {
            let [checks, decided, lead] = self.tally;
            self.tally = [checks + T::ONE, decided + outcome.abs(), lead - probe * outcome];
            // A draw was too close, like a probe that wins, and is checked again at once.
            let success = if winner == Winner::Neither { T::ONE } else { probe * outcome };
            let surprise = success + T::of(EDGE);
            stretch += surprise / T::count(PERIOD);
            scale(&mut self.metric[column], T::ONE + surprise * rate.half());
            self.until_check = if winner == Winner::Neither { 0 } else { PERIOD - 1 };
        }
        scale(self.metric.as_flattened_mut(), stretch);
        self.confine(space, floor);
        if may_stop && self.gain < settled {
            self.judge(space);
        } else {
            self.tally = [T::ZERO; 3];
        }
        self.draw(space);
    }

    /// Keeps the centre within the bounds, and each parameter's spread between its grain and its room.
    #[inline(never)]
    fn confine(&mut self, space: &Space<T, N>, floor: T) {
        let (values, variances) = (setting(space, T::ONE, &self.centre), diagonal(&self.metric));
        let (mut factors, mut logs) = ([T::ZERO; N], T::ZERO);
        for (i, axis) in (0..N).zip(space.free()) {
            let end = |value| axis.offset(axis.start(), axis.admissible(value));
            let (lower, upper) = (end(-T::HUGE), end(T::HUGE));
            // `ln` and `exp` are linked anyway, and a square root would cost 500 bytes.
            let (way, mut spread) = (self.centre[i].within(lower, upper), variances[i].power(0.5));
            let inverse = spread.inverse();
            if way != self.centre[i] {
                // A slope across a bound would hide those along it, so the metric turns along it.
                spread *= T::ONE - self.gain / space.count();
                self.path[self.column()] = T::ZERO;
            }
            let mut room = (way - lower).at_most(upper - way) + T::ONE;
            if axis.is_open() {
                room = room.at_most(way.abs() + T::of(SCALE));
                if way.abs() * T::EPSILON.squared() > T::ONE || values[i].abs() > T::HUGE.half() {
                    self.status = Status::Diverging;
                }
            }
            // Any shorter, and the centre's moves would be lost in rounding.
            let least = way.abs() * T::EPSILON * space.count() / self.gain + floor;
            let spread = spread.at_most(room).at_least(axis.grain(values[i]).half() + least);
            (self.centre[i], factors[i], logs) = (way, spread * inverse, logs + spread.ln());
        }
        self.metric.iter_mut().for_each(|column| *column = weighted(column, &factors));
        // What was learned on another scale is no reason for a low gain on this one.
        let (size, [least, most]) = ((logs / space.count()).exp(), self.sizes);
        if size.times(SCALE) < least || size > most.times(SCALE) {
            (self.gain, self.sizes) = (T::of(GAIN), [least.at_most(size), most.at_least(size)]);
        }
    }

    /// The centre is still. What that means depends on whether it beats its probes.
    fn judge(&mut self, space: &Space<T, N>) {
        let [checks, decided, lead] = self.tally;
        let doubt = (decided + T::ONE).power(0.5).times(SURE);
        if lead > doubt * (space.count() + T::ONE).power(0.5) {
            self.status = Status::Converged;
        } else if lead.abs() < doubt && lead + doubt < checks.times(EDGE * EDGE) {
            self.status = Status::Flat;
        }
        self.until_check = self.until_check.min(1);
    }

    /// Chooses the next pair: on the next column, lengthened until rounding lets the two differ.
    #[inline(never)]
    fn draw(&mut self, space: &Space<T, N>) {
        self.column = self.column.saturating_add(1);
        if usize::from(self.column) >= space.dimension() {
            // A random reflection gives the same metric new columns.
            let normal = self.random.bells(space.dimension());
            let factor = T::of(-2.0) / dot(&normal, &normal);
            let (image, part) = (mix(&self.metric, &normal), dot(&self.path, &normal));
            add_outer(&mut self.metric, factor, &image, &normal);
            add_scaled(&mut self.path, factor * part, &normal);
            self.column = 0;
        }
        let mut side = if self.random.bell::<T>() < T::ZERO { -T::ONE } else { T::ONE };
        let (column, is_first) = (self.column(), self.random.bell::<T>() < T::ZERO);
        for attempt in 0..PERIOD {
            let other = -side * T::count(self.until_check > 0);
            self.sides = if is_first { [side, other] } else { [other, side] };
            if !same(&self.contender(space, 0), &self.contender(space, 1)) {
                break;
            }
            // A bound may stop one side alone, so both are tried at each length.
            side = -side;
            scale(&mut self.metric[column], T::count(1 + attempt % 2));
        }
    }

    fn column(&self) -> usize {
        usize::from(self.column).min(N - 1)
    }
}

/// The setting at this `share` of an `offset` from the start.
#[inline(never)]
fn setting<T: Float, const N: usize>(space: &Space<T, N>, share: T, offset: &[T; N]) -> [T; N] {
    let mut point = space.start();
    space.shift(&mut point, share, offset);
    point
}
