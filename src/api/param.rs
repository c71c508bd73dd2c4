//! What the user declares about one parameter.

use {crate::prelude::*, core::fmt, core::fmt::Formatter};

/// In the order of their tags in the fingerprint.
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Start,
    Step,
    Lower,
    Upper,
    Resolution,
    MaxMove,
    LogScale,
}

/// One parameter to tune: where it starts, and what values it may take.
///
/// Everything is in your own units, and the settings combine freely.
/// [`Optimizer::new`](crate::Optimizer::new) checks them.
#[derive(Clone, Copy)]
#[must_use]
pub struct Param<T> {
    /// By `Setting`. One that was not given passes every check, and has no effect.
    pub(crate) numbers: [T; 6],
    /// A bit for each `Setting` that was given.
    given: u8,
    /// Only a program with a log scale, a grid or a move cap names the way that holds their code.
    pub(crate) declare: Declare<T>,
}

impl<T: Float> Param<T> {
    /// An unbounded, continuous parameter. `start` must be finite, and is the first value asked.
    pub const fn new(start: T) -> Self {
        let numbers = [start, T::ONE, T::LOWEST, T::HUGE, T::ZERO, T::INFINITY];
        Self { numbers, given: 1 << Setting::Start as u8, declare: Axis::declare::<false> }
    }

    /// A change that should make a clear difference to the cost. Positive and finite.
    ///
    /// It sets the size of the first probes, and the search adapts from there: a step that is ten
    /// times off costs a few evaluations for each parameter. It is at most half the range.
    ///
    /// Default: a factor of 2 on a log scale; otherwise a fifth of the range if that is under a
    /// million times `max(|start|, 1)`, or else half of `max(|start|, 1)`. On a grid, any step is
    /// at least two cells, unless that is over half the range.
    pub const fn step(self, step: T) -> Self {
        self.with(Setting::Step, step)
    }

    /// No query or solution leaves `lower..=upper`, which must hold the start.
    ///
    /// Either bound may be infinite. Equal bounds, or bounds only a few roundings apart, fix the
    /// parameter at its start, and it then costs no evaluations. Default: unbounded.
    pub const fn bounds(self, lower: T, upper: T) -> Self {
        self.with(Setting::Lower, lower).with(Setting::Upper, upper)
    }

    /// Searches by factors instead of differences, for a value that may span decades.
    ///
    /// The start, and the lower bound if there is one, must be positive. The step stays in your
    /// units. It costs one `exp` for each query. Default: linear.
    pub const fn log_scale(self) -> Self {
        let given = self.given | 1 << Setting::LogScale as u8;
        Self { given, declare: Axis::declare::<true>, ..self }
    }

    /// Keeps the parameter on whole multiples of `resolution`; 1 gives whole numbers.
    ///
    /// Positive and finite, and the start must be such a multiple. The search does not stop
    /// before it has tried the neighbouring multiples. Default: continuous.
    pub const fn resolution(self, resolution: T) -> Self {
        Self { declare: Axis::declare::<true>, ..self.with(Setting::Resolution, resolution) }
    }

    /// Limits how far the parameter moves from one experiment to the next.
    ///
    /// Positive, and at least the resolution. A far point is reached through intermediate queries,
    /// each of which costs an evaluation. The [solution](crate::Optimizer::solution) is not an
    /// experiment and may lie further from the last one: once the run is done, `ask` and `tell`
    /// ramp to it. Default: no limit.
    pub const fn max_move(self, max_move: T) -> Self {
        Self { declare: Axis::declare::<true>, ..self.with(Setting::MaxMove, max_move) }
    }

    const fn with(mut self, setting: Setting, number: T) -> Self {
        self.numbers[setting as usize] = number;
        Self { given: self.given | 1 << setting as u8, ..self }
    }

    /// Stands for the whole declaration in a snapshot: FNV-1a over the settings that are given.
    pub(crate) fn fingerprint(&self) -> u32 {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        (0..7).filter(|tag| self.given >> tag & 1 == 1).fold(0x811c_9dc5, |hash, tag| {
            let number = self.numbers.get(usize::from(tag)).map_or(T::ONE, |&number| number);
            number.bits().to_le_bytes().into_iter().fold(mix(hash, tag), mix)
        })
    }
}

impl<T> Param<T> {
    pub(crate) fn has(&self, setting: Setting) -> bool {
        self.given >> setting as u8 & 1 == 1
    }

    /// The numbers that were given, with their names.
    fn named(&self) -> impl Iterator<Item = (&str, &T)> {
        let names = ["start", "step", "lower", "upper", "resolution", "max_move"];
        let all = names.into_iter().zip(&self.numbers).enumerate();
        all.filter(|(tag, _)| self.given >> tag & 1 == 1).map(|(_, named)| named)
    }
}

impl<T: PartialEq> PartialEq for Param<T> {
    fn eq(&self, other: &Self) -> bool {
        self.given == other.given && self.numbers == other.numbers
    }
}

impl<T: Debug> Debug for Param<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Param");
        self.named().for_each(|(name, number)| _ = fields.field(name, number));
        fields.field("log_scale", &self.has(Setting::LogScale)).finish()
    }
}

#[cfg(feature = "defmt")]
impl<T: defmt::Format> defmt::Format for Param<T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Param {{ ");
        self.named().for_each(|(name, number)| defmt::write!(f, "{=str}: {}, ", name, number));
        defmt::write!(f, "log_scale: {} }}", self.has(Setting::LogScale));
    }
}
