//! One parameter: its scale, bounds, grid and move cap.

use crate::prelude::*;

/// Five steps cross a bounded range, so that the first probes see its shape.
const STEP_OF_RANGE: f32 = 0.2;
/// A range this many times the start's size means "no limit", and is no hint of scale.
const WIDEST_TELLING_RANGE: f32 = 1e6;
/// A step of fewer roundings than this could not be divided further.
const STEP_ROUNDINGS: f32 = 16.0;
/// A multiple of the resolution, typed or computed, is off by no more roundings than this.
const GRID_ROUNDINGS: f32 = 4.0;
/// Rounding is reckoned as if no value were nearer to 0 than this share of a step, or of the start.
/// Otherwise an optimum at 0 is polished down to the subnormals.
pub const NEAR_ZERO: f32 = 0.01;
/// A value has run off once a rounding is this many steps, or it is this many times from overflow.
pub const FAR: f32 = 1000.0;

/// How a [`Param`] becomes an axis.
pub type Declare<T> = fn(&mut Axis<T>, &Param<T>) -> Result<(), ParamProblem>;

/// The call that an axis which is not plain answers, for a start and two more numbers.
type Refined<T> = Option<fn(&Axis<T>, Call, T, T, T) -> T>;

enum Call {
    Offset,
    Shift,
    Approach,
}

stored! {
    /// Values are in the user's units, and offsets between them in `unit`s.
    #[derive(Copy)]
    pub struct Axis<T> {
        fields {
            /// Of the declaration, as [`Param::fingerprint`] gives it.
            fingerprint: u32,
            is_log: bool,
            start: T,
            /// As declared: a difference of values or of their logarithms. 0 if it is fixed.
            step: T,
            /// The step that the search works in. It outlasts small edits, and grows on a long way.
            unit: T,
            /// Finite and on the grid.
            lower: T,
            upper: T,
            /// 0 without a grid.
            cell: T,
            /// Infinite for none. On a grid, whole cells and a quarter, to be safe from rounding.
            cap: T,
        }
        scratch {
            refined: Refined<T>,
        }
    }
}

impl<T: Float> Axis<T> {
    getters! { fingerprint: u32, start: T, unit: T }

    /// Becomes the axis of `param`, which has no log scale, grid or move cap unless it is `FULL`.
    pub fn declare<const FULL: bool>(&mut self, param: &Param<T>) -> Result<(), ParamProblem> {
        let is_length = |length: T| length > T::ZERO && length <= T::HUGE;
        let [start, step, lower, upper, cell, cap] = param.numbers;
        let is_log = FULL && param.has(Setting::LogScale);
        let has_lower = !is_log || param.has(Setting::Lower);
        let lower = if has_lower { lower } else { T::TINY.at_most(start) };
        require(start.is_finite(), ParamProblem::StartNotFinite)?;
        require(lower <= upper, ParamProblem::InvalidBounds)?;
        require(lower <= start && start <= upper, ParamProblem::StartOutOfBounds)?;
        require(!is_log || lower > T::ZERO, ParamProblem::LogScaleReachesZero)?;
        require(is_length(step), ParamProblem::InvalidStep)?;
        (self.is_log, self.start, self.cell, self.cap) = (is_log, start, cell, cap);
        (self.lower, self.upper) = (lower.at_least(T::LOWEST), upper.at_most(T::HUGE));
        (self.step, self.unit) = (T::ZERO, T::ONE);
        (self.fingerprint, self.refined) = (param.fingerprint(), None);
        let mut finest = (start.abs() * T::EPSILON.times(STEP_ROUNDINGS)).at_least(T::TINY);
        if FULL {
            let has_grid = param.has(Setting::Resolution);
            require(!has_grid || is_length(cell), ParamProblem::InvalidResolution)?;
            require(is_multiple(start, cell), ParamProblem::StartOffGrid)?;
            require(cap > T::ZERO, ParamProblem::InvalidMaxMove)?;
            require(cap >= cell && cap >= finest, ParamProblem::MaxMoveTooSmall)?;
            // Subtracted, since negating would turn a bound of 0 into −0.
            self.lower = (T::ZERO - floor_to(-self.lower, cell)).at_most(start);
            self.upper = floor_to(self.upper, cell).at_least(start);
            let whole_cells = (floor_to(cap, cell) + cell.times(0.25)).at_most(T::HUGE);
            self.cap = if cap.is_finite() { whole_cells } else { cap };
            self.refined = Some(Self::refined);
        }
        let (size, range) = (start.abs().at_least(T::ONE), self.upper - self.lower);
        let step = match () {
            _ if param.has(Setting::Step) => step,
            _ if is_log => start,
            _ if range < size.times(WIDEST_TELLING_RANGE) => range.times(STEP_OF_RANGE),
            _ => size.half(),
        };
        if range.half() >= finest {
            // Below two cells, the grid's staircase hides the slope.
            finest = if FULL { finest.at_least((cell + cell).at_most(T::HUGE)) } else { finest };
            let step = step.at_least(finest);
            let step = if is_log { (T::ONE + step / start).ln() } else { step };
            let width = if is_log { self.offset(self.lower, self.upper) } else { range };
            self.step = step.at_most(width.half());
            self.unit = self.step;
        } else {
            (self.lower, self.upper, self.cap) = (start, start, T::INFINITY);
        }
        Ok(())
    }

    /// As formats 2 and 3 hold it, after its index. Their unit may have been lengthened.
    pub fn of_format_2(fingerprint: u32, reader: &mut Reader<'_>) -> Self {
        let is_log = reader.take();
        let [start, step, lower, upper, cell, cap, _low, _high] = reader.take();
        let (unit, refined): (T, Refined<T>) = (step, Some(Self::refined));
        Self { fingerprint, is_log, start, step, unit, lower, upper, cell, cap, refined }
    }

    pub fn with_fingerprint(&self, fingerprint: u32) -> Self {
        Self { fingerprint, refined: Some(Self::refined), ..*self }
    }

    /// The bounds as format 1 has them: in units from 0, or from 1 on a log scale.
    pub fn ends(&self) -> [T; 2] {
        let origin = if self.is_log { T::ONE } else { T::ZERO };
        [self.lower, self.upper].map(|end| self.offset(origin, end))
    }

    pub fn is_free(&self) -> bool {
        self.step > T::ZERO
    }

    pub fn has_grid(&self) -> bool {
        self.cell > T::ZERO
    }

    pub fn has_cap(&self) -> bool {
        self.cap <= T::HUGE
    }

    pub fn is_on_bound(&self, value: T) -> bool {
        value <= self.lower || value >= self.upper
    }

    /// Whether moves of this `offset` to both sides keep within the bounds and one trip.
    #[inline(never)]
    pub fn has_room(&self, value: T, offset: T) -> bool {
        let way = offset * self.rate(value);
        value - way >= self.lower && value + way <= self.upper && way <= self.cap.times(super::TRIP)
    }

    pub fn is_open(&self) -> bool {
        !(self.upper - self.lower < T::HUGE.half())
    }

    pub fn set_unit(&mut self, unit: T) {
        self.unit = unit.at_least(T::TINY);
    }

    /// The declared step, in units.
    pub fn step(&self) -> T {
        self.step / self.unit
    }

    /// The change of value for one unit, at `value`.
    pub fn rate(&self, value: T) -> T {
        if self.is_log { self.unit * value } else { self.unit }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn offset(&self, from: T, to: T) -> T {
        self.refined.map_or((to - from) / self.unit, |own| own(self, Call::Offset, from, to, to))
    }

    /// The setting nearest to `offset` from `from`, but no more than `caps` move caps away. An
    /// offset that is NaN moves nothing.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn shift(&self, from: T, offset: T, caps: T) -> T {
        let way = if offset.abs() > T::ZERO { offset * self.unit } else { -T::ZERO };
        let Some(own) = self.refined else { return (from + way).within(self.lower, self.upper) };
        own(self, Call::Shift, from, way, caps)
    }

    fn refined(&self, call: Call, from: T, other: T, caps: T) -> T {
        let to = match call {
            Call::Offset if !self.is_log => return (other - from) / self.unit,
            Call::Offset => {
                // The ratio keeps the digits of a short move, but may overflow.
                let way = (other / from).ln();
                return (if way.is_finite() { way } else { other.ln() - from.ln() }) / self.unit;
            }
            Call::Shift => {
                let to = if self.is_log { from * other.exp() } else { from + other };
                let trip = self.cap * caps;
                if (to - from).abs() > trip { to.within(from - trip, from + trip) } else { to }
            }
            Call::Approach => {
                // Less the rounding of the sum, so that the cap holds exactly.
                let reach = self.cap * (T::ONE - T::EPSILON) - from.abs() * T::EPSILON;
                // From between two cells, as after an edit, the stop could be rounded past the cap.
                let spare = self.cell.times(if is_multiple(from, self.cell) { 0.0 } else { 0.75 });
                let reach = (reach - spare).at_least(T::ZERO);
                let is_cut_off = self.is_log && from + reach <= T::ZERO; // By an edit: count from 0.
                other.within(from - reach, if is_cut_off { reach } else { from + reach })
            }
        };
        // Each cell is one number, which for the start's is the start.
        let nearest = round_to(to, self.cell).within(self.lower, self.upper);
        if (nearest - self.start).abs() < self.cell.half() { self.start } else { nearest }
    }

    /// The last gate: whatever comes in, NaN too, leaves finite, in bounds and on the grid.
    pub fn admissible(&self, value: T) -> T {
        self.shift(value, T::ZERO, T::ONE)
    }

    /// The least move at `value` that rounding or the grid does not swallow, in units.
    pub fn grain(&self, value: T) -> T {
        let start = if self.start == T::ZERO { self.unit } else { self.start.abs() };
        let least = if self.is_log { T::ZERO } else { start.at_most(self.unit).times(NEAR_ZERO) };
        self.cell.at_least((value.abs() + least) * T::EPSILON.times(2.0)) / self.rate(value)
    }

    /// A probe of about this `radius` at `value`, which rounding and the grid do not swallow. A value
    /// far below its step may matter on its own scale, so it is at most this `share` of that.
    pub fn fitted(&self, radius: T, share: Option<T>, value: T) -> T {
        let size = || self.offset(self.start, value).abs().at_least(value.abs() / self.rate(value));
        let most = share.map_or(T::ZERO, |share| size() * share);
        let radius = if most > T::ZERO { radius.at_most(most) } else { radius };
        radius.at_least(self.grain(value).times(if self.has_grid() { 1.0 } else { 6.0 }))
    }

    pub fn anywhere(&self, value: T, draw: T) -> T {
        let (down, up) = (self.offset(value, self.lower), self.offset(value, self.upper));
        down.toward(up, (draw + T::ONE).half())
    }

    /// Lengthens the unit if `value` is too far from the start to work with, and says so.
    pub fn outgrow(&mut self, value: T) -> bool {
        let is_far = self.offset(self.start, value).abs() > T::of(FAR) / T::EPSILON;
        if is_far {
            self.unit *= T::EPSILON.inverse();
        }
        is_far
    }

    /// Whether `value` is near an end of the floats.
    pub fn is_extreme(&self, value: T) -> bool {
        value.abs() > T::HUGE.times(1.0 / FAR) || (self.is_log && value < T::TINY.times(FAR))
    }

    pub fn approach(&self, from: T, goal: T) -> T {
        self.refined.map_or(goal, |refined| refined(self, Call::Approach, from, goal, goal))
    }

    pub fn check(&self, value: T, index: usize) -> Result<(), PointError> {
        require(value.is_finite(), PointError::NotFinite { index })?;
        require(self.lower <= value && value <= self.upper, PointError::OutOfBounds { index })?;
        require(is_multiple(value, self.cell), PointError::OffGrid { index })
    }

    /// Whether a search in `old` can go on here undisturbed, in the same unit.
    pub fn is_like(&self, old: &Self) -> bool {
        /// Default steps move with their bounds, which may be edited after every experiment.
        const LIKE_STEPS: f32 = 2.5;
        let (shorter, longer) = (self.step.at_most(old.unit), self.step.at_least(old.unit));
        let has_like_step = self.step == old.step || longer < shorter.times(LIKE_STEPS);
        (self.is_free(), self.is_log, self.cell) == (old.is_free(), old.is_log, old.cell)
            && if self.is_free() { has_like_step } else { self.start == old.start }
    }

    /// Whether a search that has ended in `old` might find more here.
    pub fn offers_more_than(&self, old: &Self) -> bool {
        let is_wider = self.lower < old.lower || self.upper > old.upper || self.step > old.step;
        self.is_free() && (is_wider || (self.cell, self.is_log) != (old.cell, old.is_log))
    }
}

/// The multiple of `cell` nearest to `value`; `value` itself where the grid is too fine to matter.
fn round_to<T: Float>(value: T, cell: T) -> T {
    if value.abs() * T::EPSILON < cell { (value / cell + T::of(0.5)).floor() * cell } else { value }
}

fn is_multiple<T: Float>(value: T, cell: T) -> bool {
    (round_to(value, cell) - value).abs() <= value.abs() * T::EPSILON.times(GRID_ROUNDINGS)
}

/// The largest finite multiple that is at most `limit`; `limit` itself if only rounding parts them.
fn floor_to<T: Float>(limit: T, cell: T) -> T {
    match round_to(limit, cell) {
        nearest if nearest <= limit => nearest,
        _ if is_multiple(limit, cell) => limit,
        nearest => round_to(nearest.at_most(T::HUGE) - cell, cell),
    }
}
