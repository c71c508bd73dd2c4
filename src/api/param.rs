//! What the user declares about one parameter.

use crate::{math::Float, space::Declare};

/// One parameter to tune: where it starts, and what values it may take.
///
/// Everything is in your own units, and the settings combine freely.
/// [`Optimizer::new`](crate::Optimizer::new) checks them.
///
/// ```
/// use vmrp::Param;
///
/// let gain = Param::new(2.0).step(1.5).bounds(0.0, 200.0);
/// let cutoff_hz = Param::new(100.0).log_scale().bounds(1.0, 20e3);
/// let dac_code = Param::new(2048.0).bounds(0.0, 4095.0).resolution(1.0).max_move(64.0);
/// let fixed = Param::new(0.5).bounds(0.5, 0.5);
/// # vmrp::Optimizer::<f32, 4>::new(vmrp::Config::new([gain, cutoff_hz, dac_code, fixed])).unwrap();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Param<T> {
    pub(crate) start: T,
    pub(crate) step: Option<T>,
    pub(crate) bounds: Option<(T, T)>,
    pub(crate) resolution: Option<T>,
    pub(crate) max_move: Option<T>,
    pub(crate) log_scale: bool,
    pub(crate) declare: Declare<T>,
}

impl<T: Float> Param<T> {
    /// An unbounded, continuous parameter. `start` must be finite, and is the first value asked.
    pub const fn new(start: T) -> Self {
        let (step, resolution, max_move, declare) = (None, None, None, Declare::PLAIN);
        Self { start, step, bounds: None, resolution, max_move, log_scale: false, declare }
    }

    /// A change that should make a clear difference to the cost. Positive and finite.
    ///
    /// It sets the size of the first probes, and the search adapts from there: a step that is ten
    /// times off costs a few evaluations for each parameter. A step over half the range is
    /// shortened to that.
    ///
    /// Default: a factor of 2 on a log scale; otherwise a fifth of the range if that is under a
    /// million times `max(|start|, 1)`, or else half of `max(|start|, 1)`. On a grid, any step is
    /// at least two cells, unless that is over half the range.
    pub const fn step(mut self, step: T) -> Self {
        self.step = Some(step);
        self
    }

    /// No query or solution leaves `lower..=upper`, which must hold the start.
    ///
    /// Either bound may be infinite. Equal bounds, or bounds only a few roundings apart, fix the
    /// parameter at its start, and it then costs no evaluations. Default: unbounded.
    pub const fn bounds(mut self, lower: T, upper: T) -> Self {
        self.bounds = Some((lower, upper));
        self
    }

    /// Searches by factors instead of differences, for a value that may span decades.
    ///
    /// The start, and the lower bound if there is one, must be positive. The step stays in your
    /// units. It costs one `exp` for each query. Default: linear.
    pub const fn log_scale(mut self) -> Self {
        (self.log_scale, self.declare) = (true, Declare::REFINED);
        self
    }

    /// Keeps the parameter on whole multiples of `resolution`; 1 gives whole numbers.
    ///
    /// Positive and finite, and the start must be such a multiple. The search does not stop
    /// before it has tried the neighbouring multiples. Default: continuous.
    pub const fn resolution(mut self, resolution: T) -> Self {
        (self.resolution, self.declare) = (Some(resolution), Declare::REFINED);
        self
    }

    /// Limits how far the parameter moves from one experiment to the next.
    ///
    /// Positive, and at least the resolution. A far point is reached through intermediate
    /// queries, each of which costs an evaluation. The [solution](crate::Optimizer::solution) is
    /// not an experiment and may lie further from the last one: once the run is done, `ask` and `tell`
    /// ramp to it. Default: no limit.
    pub const fn max_move(mut self, max_move: T) -> Self {
        (self.max_move, self.declare) = (Some(max_move), Declare::REFINED);
        self
    }

    /// Stands for the whole declaration in a snapshot: FNV-1a over the settings that are present.
    pub(crate) fn fingerprint(&self) -> u32 {
        let (lower, upper) = self.bounds.unzip();
        let log_scale = self.log_scale.then_some(T::ONE);
        let settings =
            [Some(self.start), self.step, lower, upper, self.resolution, self.max_move, log_scale];
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        settings.iter().zip(0..).fold(0x811c_9dc5, |hash, (setting, tag)| match setting {
            Some(value) => value.bits().to_le_bytes().into_iter().fold(mix(hash, tag), mix),
            None => hash,
        })
    }
}
