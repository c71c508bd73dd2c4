//! Every tuning constant, with its reason.
//!
//! ε is the float's epsilon, f the current value, σ the noise, h the probe length and c₀ the
//! curvature that the method expects. "Steps" are the user's steps.
//!
//! `STEP_ROUNDINGS`, `GRID_ROUNDINGS` and `far` decide which snapshots are valid, so they are part of
//! the format. The rest may change in any release.

pub mod space {
    use crate::math::float::Float;

    /// Five steps cross a bounded range, so that the first probes see its shape.
    pub const DEFAULT_STEP_OF_RANGE: f32 = 0.2;
    /// Without a range, the start's size is the only hint of scale.
    pub const DEFAULT_STEP_OF_START: f32 = 0.5;
    /// A range this many times the start's size means "no limit", not a scale.
    pub const WIDEST_TELLING_RANGE: f32 = 1e6;
    /// A step of fewer roundings than this could not be divided further.
    pub const STEP_ROUNDINGS: f32 = 16.0;
    /// A multiple of the resolution, typed or computed, is off by no more roundings than this.
    pub const GRID_ROUNDINGS: f32 = 4.0;
    /// Below two cells, the grid's staircase hides the slope.
    pub const SHORTEST_CELLS: f32 = 2.0;
    /// Rounding is reckoned as if no coordinate were nearer to zero than this many steps. Otherwise
    /// an optimum at zero is polished down to the subnormals.
    pub const NEAR_ZERO: f32 = 1.0 / 16.0;
    /// A plateau is probed this many steps wide before it is called flat.
    pub const LONGEST_STEPS: f32 = 1000.0;
    /// Far from zero, probes may grow with the coordinate, so that divergence shows soon.
    pub const LONGEST_SHARE: f32 = 1.0 / 16.0;
    /// A parameter or cost within this share of overflow has run off.
    pub const NEAR_OVERFLOW: f32 = 1.0 / 1024.0;

    /// No coordinate is larger. Here a rounding is a thousand steps, yet squares do not overflow.
    pub fn far<T: Float>() -> T {
        T::of(1024.0) / T::EPSILON
    }
}

pub mod line {
    /// A parabola is trusted this many times as far as its points reach.
    pub const EXTRAPOLATION: f32 = 10.0;
    /// Points closer than this share of the probe would fit a curvature to rounding and ripples.
    pub const SEPARATION: f32 = 0.3;
    /// A vertex within this share of the probe from step 0 is no accident of a ripple or a kink.
    pub const CENTRED: f32 = 1e-3;
    /// A probe that gains this many σ shows which side is downhill.
    pub const CLEAR_GAIN: f32 = 2.0;
    /// Without a vertex to aim at, a good step is stretched by this much.
    pub const EXPANSION: f32 = 3.0;
    /// After a failure, the next try is this much shorter.
    pub const RETREAT: f32 = 0.25;
    /// A third evaluation that promises less than this share of the gain is better spent on a new line.
    pub const WORTHWHILE_SHARE: f32 = 0.3;
    /// A curvature counts as at least this many σ/h², twice its error: a chance low would aim far off.
    pub const LEAST_BEND: f32 = 5.0;
    /// Under noise the vertex pools three values, so it wins unless its own is worse by this many σ.
    pub const VERTEX_BENEFIT: f32 = 3.0;
    /// With a known slope, this share of the parabola's gain ends the line.
    pub const SUFFICIENT_SHARE: f32 = 0.9;
    /// With a known slope, each try stays within these multiples of the last, in case of a kink.
    pub const SHORTEST_RETRY: f32 = 0.2;
    pub const LONGEST_RETRY: f32 = 2.5;
}

pub mod probe {
    use crate::space::Span;

    /// h changes by at most these factors in a round, so that one odd round does no harm.
    pub const FASTEST_SHRINK: f32 = 0.2;
    pub const FASTEST_GROWTH: f32 = 4.0;
    /// Differences under this many ε|f| are rounding. c₀h² stays above it.
    pub const VALUE_ROUNDINGS: f32 = 30.0;
    /// c₀h² stays above this many σ, so that a measured curvature means something.
    pub const CURVATURE_SIGNAL: f32 = 10.0;
    /// A probe moves some coordinate this far, so that it lands about where it was aimed.
    pub const POINT_SPAN: Span = Span { roundings: 4.0, cells: super::space::SHORTEST_CELLS };
    /// A measured curvature is believed up to this factor from c₀: outliers and kinks give any value.
    pub const CURVATURE_RANGE: f32 = 16.0;
}

pub mod sweep {
    /// In the first sweep the user's steps may be off by a thousand, so curvatures by a million.
    pub const FIRST_CURVATURE_RANGE: f32 = 1e6;
    /// Curvatures within this factor of c₀ say less than the steps do: they were measured far away.
    pub const TRUSTED_RATIO: f32 = 1.5;
    /// A column along which nothing could be measured shrinks by this much.
    pub const BLOCKED_SHRINK: f32 = 0.5;
    /// The factor is rescaled when its largest entry is further than this from 1, so that h stays
    /// roughly in steps and nothing overflows.
    pub const SCALE_RANGE: f32 = 4.0;
}

pub mod sprint {
    use crate::space::Span;

    /// A slope probe is this share of the stride: short, so that a wrong c₀ hardly biases it.
    pub const PROBE_OF_STRIDE: f32 = 1e-4;
    /// A slope probe moves some coordinate this far, for a slope good to 1%, or 10% on a grid.
    pub const SLOPE_SPAN: Span = Span { roundings: 100.0, cells: 8.0 };
    /// c₀h² of a slope probe stays above this many σ: a longer one would be biased by more.
    pub const SLOPE_SIGNAL: f32 = 5.0;
    /// c₀ falls to this many times the curvature along a step. A margin keeps it still in a curved
    /// valley, where the curvature comes and goes.
    pub const STIFFNESS: f32 = 1.5;
    /// It falls to no less than this share in one step: a lower curvature is an inflection.
    pub const FLATTEST: f32 = 0.05;
    /// Powell's damping: the curvature learned along a step is at least this share of c₀.
    pub const DAMPING: f32 = 0.5;
    /// A larger change of slope than this many strides is an outlier or a cliff, not a curvature.
    pub const LARGEST_BEND: f32 = 1e5;
    /// A line starts at most this many strides out.
    pub const LONGEST_STRIDE: f32 = 2.0;
    /// A line is poor if it gains less than this share of what the slopes promised.
    pub const POOR_SHARE: f32 = 0.1;
    /// This many poor lines running show that the slopes mislead.
    pub const POOR_LINES: u8 = 5;
    /// A sprint with fewer good lines did not pay, and the wait for the next one doubles.
    pub const GOOD_LINES: u8 = 4;
    /// Sweeps between sprints that paid: enough to form a momentum line.
    pub const WAIT: u8 = 2;
}

/// A line's tilt and bend are the odd and even parts of its two rises. The lean is the RMS tilt over
/// the mean bend.
pub mod survey {
    /// h shrinks by this share in a round, over the patience: slowly enough to average the ripples.
    pub const NARROWING: f32 = 0.05;
    /// The bend counts as at least this many times the spread of the rises. Among ripples it is
    /// mostly chance, and a small one would throw the point far.
    pub const BEND_OF_SPREAD: f32 = 1.5;
    /// A column shrinks by this share of its excess bend: about five rounds outvote a ripple.
    pub const LEARNING_RATE: f32 = 0.2;
    /// Below this lean the point is well centred at this width...
    pub const CALM_LEAN: f32 = 0.5;
    /// ...so h also shrinks by this power of the shortfall.
    pub const HASTE: f32 = 0.05;
    /// Below this lean no ripples are left, and sweeps and sprints finish sooner.
    pub const SMOOTH_LEAN: f32 = 0.03;
    /// A round with no rise above this many σ saw only noise.
    pub const LEAST_SIGNAL: f32 = 4.0;
}

pub mod restart {
    /// A hop moves each parameter up to this many steps: one rarely leaves the basin.
    pub const HOP_STEPS: f32 = 2.0;
    /// Restarts for each unit of a survey's patience, so that hops get about half of the evaluations.
    pub const HOPS: u8 = 8;
    /// A survey's first probes move each parameter by about this many steps, which spans the ripples.
    pub const SURVEY_WIDTH: f32 = 0.45;
    /// A restart lags if a round closes less than this share of its gap to the solution...
    pub const LAGGING_SHARE: f32 = 0.03;
    /// ...and is given up after this many such rounds running: polishing a worse minimum is waste.
    pub const LAGGING_ROUNDS: u8 = 3;
}

pub mod noise {
    /// Values of one point that differ by fewer ε|f| than this are the same.
    pub const SAME_ROUNDINGS: f32 = 4.0;
    /// A search that keeps gaining looks for noise again after this many rounds: until then, any
    /// noise that it missed has done no harm.
    pub const FIRST_REPEAT_ROUND: u8 = 16;
    /// A repeat further off than this many σ is not ordinary noise, and a third value decides.
    pub const DISAGREEMENT: f32 = 5.0;
    /// Of the two gaps between three noisy values, the wider is rarely this many times the other.
    pub const FIRST_GAP_RATIO: f32 = 8.0;
    /// σ for each unit of mean absolute difference between two samples: √π/2.
    pub const DEVIATION_OF_DIFFERENCE: f32 = 0.886;
    /// σ rests on this many repeats while the search moves, since noise varies from place to place...
    pub const SHORTEST_MEMORY: u16 = 3;
    /// ...and on up to this many while it stays, or a σ that is low by chance makes luck look real.
    pub const LONGEST_MEMORY: u16 = 16;
    /// A repeat is calm if it shows at most this share of σ, as one in six does by chance.
    pub const CALM_SHARE: f32 = 0.25;
    /// After this many calm repeats running, σ is out of date, or came from outliers.
    pub const CALM_REPEATS: u8 = 5;
    /// Noise is taken to shrink with the cost while the cost is above this many σ.
    pub const PROPORTIONAL_ABOVE: f32 = 10.0;
    /// After a round that gained this many σ, the noise is too small to spoil a sprint or to
    /// be worth a repeat.
    pub const OUTRUN: f32 = 20.0;
    /// A change of this many σ is real.
    pub const SIGNIFICANT: f32 = 4.0;
    /// The k-th point of an average weighs w/(k + w), which forgets the way there as k^−w.
    pub const AVERAGE_FORGETTING: f32 = 3.0;
    /// A moving optimum is averaged over no more rounds than this, or the average would lag.
    pub const TRACKING_ROUNDS: u16 = 3;
    /// Drift recurs and a jump does not, so one round of it raises σ by at most this factor.
    pub const DRIFT_GROWTH: f32 = 100.0;
    /// A value is measured again if it rises by this many times the recent differences...
    pub const WILD_RISE: f32 = 1000.0;
    /// ...or falls by this many: a false low does more harm, and true ones are rarer.
    pub const WILD_FALL: f32 = 10.0;
}

pub mod stall {
    use crate::math::float::Float;

    /// A run has stalled after this many quiet rounds running; one or two can be bad luck.
    pub const QUIET_ROUNDS: u8 = 3;
    /// A gainless round is quiet if no probe changed f by this many times its rounding.
    pub const QUIET_SWING: f32 = 1000.0;
    /// On a kink or a stair the probes never fall quiet, so this many gainless rounds count too.
    pub const GAINLESS_ROUNDS: u8 = 25;
    /// A search may crawl without ever stalling, so it looks around once in this many rounds. That
    /// costs as much as one or two more.
    pub const LOOK_ROUNDS: u8 = 64;
    /// Until the value rises, a look around goes this many times further.
    pub const NEIGHBOUR_GROWTH: f32 = 8.0;
    /// Under noise, a run has stalled after averaging this many rounds without real progress.
    pub const NOISY_ROUNDS: u16 = 100;
    /// A start is given up after this many failures running; fewer happen by chance.
    pub const FIRST_ATTEMPTS: u16 = 3;
    /// A point that has worked gets more: it is measured often, and leaving it loses the run's gains.
    pub const ATTEMPTS: u16 = 8;
    /// Points tried around one that fails, before nothing can be measured.
    pub const SCATTER_POINTS: u16 = 100;
    /// They lie at 2^k steps, with k alternating out to ± this: the working region may be any size.
    pub const SCATTER_OCTAVES: u16 = 8;
    /// While nothing moves, tracking probes are this many steps long: too small to disturb the
    /// plant, and long enough to rise above rounding.
    pub const WATCH_STEPS: f32 = 1e-3;

    /// A look around starts this many steps away: values cannot place a minimum much better.
    pub fn nearest_neighbour<T: Float>() -> T {
        T::EPSILON.sqrt().times(4.0)
    }
}

pub mod published {
    /// The ES lengthens σ by e^(1/3) on a success...
    pub const SUCCESS_GROWTH: f32 = 1.395_612_4;
    /// ...and shortens it by e^(−1/12) otherwise, which balances at one success in five.
    pub const FAILURE_SHRINK: f32 = 0.920_044_4;
    /// A trial within this many deviations of the noise is a tie. The current value is a lucky one,
    /// so successes alone would shrink σ to nothing.
    pub const TIE: f32 = 2.0;
    /// A round is this many trials of the ES for each parameter: it expects two successes.
    pub const TRIALS_PER_PARAMETER: usize = 10;
    /// A round of pursuit is N lines and this many more, so that it rarely gains nothing by chance.
    pub const SPARE_LINES: usize = 4;
    /// No pivot is below this many ε of the largest diagonal entry: smaller ones are rounding.
    pub const PIVOT_ROUNDINGS: f32 = 4.0;
    /// A curvature within this factor of the estimate agrees with it. One overrated direction
    /// shifts a curvature by only about 1/N, so a wider factor stops the learning too soon.
    pub const AGREEMENT: f32 = 1.2;
}
