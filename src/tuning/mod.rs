//! Every tuning constant, with its reason.
//!
//! ε is the float's epsilon, f the current value, σ the noise, h the probe length and c₀ the
//! curvature that the method expects. "Steps" are the user's steps.
//!
//! `STEP_ROUNDINGS`, `GRID_ROUNDINGS` and `far` decide which snapshots are valid, so they are part of
//! the format. The rest may change in any release.

#[cfg(vmrp_without = "fixed-constants")]
pub fn k(i: usize, default: f32) -> f32 {
    extern crate std;
    static K: std::sync::OnceLock<[Option<f32>; 160]> = std::sync::OnceLock::new();
    K.get_or_init(|| {
        core::array::from_fn(|i| {
            std::env::var(std::format!("K{i}")).ok().map(|v| v.parse().unwrap())
        })
    })[i]
        .unwrap_or(default)
}

#[cfg(not(vmrp_without = "fixed-constants"))]
#[inline(always)]
pub fn k(_: usize, default: f32) -> f32 {
    default
}

pub mod space {
    use crate::math::float::Float;

    /// The least move that counts, in roundings of a coordinate and in cells of its grid.
    #[derive(Clone, Copy)]
    pub struct Span {
        pub roundings: f32,
        pub cells: f32,
    }

    /// A bound's coordinate lies this many roundings out, so that it gives the very bound.
    pub const BOUND_ROUNDINGS: f32 = 2.0;
    /// A move that ends within this many of its own roundings of a bound was aimed at it.
    pub const LANDING_ROUNDINGS: f32 = 8.0;
    /// While the cost responds, no probe is longer than this many steps...
    pub const NEAREST_HORIZON: f32 = 4.0;
    /// ...or this many times the way come so far, so that divergence shows soon.
    pub const HORIZON_OF_TRAVEL: f32 = 2.0;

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
    /// A parabola is false if its vertex changed the cost by less than this share of its promise.
    pub const FALSE_PARABOLA: f32 = 0.1;
}

pub mod probe {
    use super::space::Span;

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
    /// Lines slide along a bound that is within this share of a probe: they could hardly cross it.
    pub const NEAR_ROW: f32 = 0.25;
}

pub mod sweep {
    /// In the first sweep a step may be off by any factor whose square still fits a float.
    pub const FIRST_CURVATURE_RANGE: f32 = 1e30;
    /// It leaves no column longer than this many steps, however short another has become.
    pub const LONGEST_COLUMN: f32 = 32.0;
    /// A line that bounds have pushed aside speaks for its column only if it has this much of it.
    pub const OWN_SHARE: f32 = 0.7;
    /// Curvatures within this factor of c₀ say less than the steps do: they were measured far away.
    pub const TRUSTED_RATIO: f32 = 1.5;
    /// A column along which nothing could be measured shrinks by this much.
    pub const BLOCKED_SHRINK: f32 = 0.5;
    /// The factor is rescaled when its largest entry is further than this from 1, so that h stays
    /// roughly in steps and nothing overflows.
    pub const SCALE_RANGE: f32 = 4.0;
}

pub mod sprint {
    use super::space::Span;

    /// A slope probe is this share of the stride: short, so that a wrong c₀ hardly biases it.
    pub const PROBE_OF_STRIDE: f32 = 1e-4;
    /// A slope probe moves some coordinate this far, for a slope good to 1%, or 10% on a grid.
    pub const SLOPE_SPAN: Span = Span { roundings: 100.0, cells: 8.0 };
    /// c₀h² of a slope probe stays above this many σ: a longer one would be biased by more.
    pub const SLOPE_SIGNAL: f32 = 5.0;
    /// c₀ falls to this many times the curvature along a step. A margin keeps it still in a curved
    /// valley, where the curvature comes and goes.
    pub const STIFFNESS: f32 = 2.0;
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
    pub const POOR_STEPS: u8 = 5;
    /// A sprint with fewer good lines did not pay, and the wait for the next one doubles.
    pub const GOOD_STEPS: u8 = 4;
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
    /// One hop in this many stays near the solution in a parameter that has a range. The others
    /// may land anywhere in it.
    pub const NEAR_HOP_PERIOD: u64 = 4;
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
    /// The first repeat is taken for noise if it is within this share of the reading.
    pub const FIRST_SHARE: f32 = 0.1;
    /// Of the two gaps between three noisy values, the wider is rarely this many times the other.
    pub const GAP_RATIO: f32 = 8.0;
    /// A sensor counts as coarse for this many rounds after two points gave the same value...
    pub const TIE_ROUNDS: u8 = 4;
    /// ...and a reading that is off by up to this many of its steps is then noise, and not wild.
    pub const COARSE_GRAINS: f32 = 2.5;
    /// Its noise is at least this share of a step, as for any rounding: 1/√12.
    pub const DEVIATION_OF_GRAIN: f32 = 0.29;
    /// σ for each unit of mean absolute difference between two samples: √π/2.
    pub const DEVIATION_OF_DIFFERENCE: f32 = 0.886;
    /// σ rests on this many repeats while the search moves, since noise varies from place to place...
    pub const SHORTEST_MEMORY: u8 = 3;
    /// ...and on up to this many while it stays, or a σ that is low by chance makes luck look real.
    pub const LONGEST_MEMORY: u8 = 20;
    /// A repeat is calm if it shows at most this share of σ, as one in six does by chance.
    pub const CALM_SHARE: f32 = 0.25;
    /// After this many calm repeats running, σ is out of date, or came from outliers.
    pub const CALM_REPEATS: u8 = 5;
    /// Noise is taken to shrink with the cost while the cost is above this many σ.
    pub const PROPORTIONAL_ABOVE: f32 = 10.0;
    /// After a round that gained this many σ, the noise is too small to spoil a sprint.
    pub const OUTRUN: f32 = 20.0;
    /// A change of this many σ is real.
    pub const SIGNIFICANT: f32 = 4.0;
    /// A value is measured again if it rises by this many times the recent differences...
    pub const WILD_RISE: f32 = 1000.0;
    /// ...or falls by this many: a false low does more harm, and true ones are rarer.
    pub const WILD_FALL: f32 = 10.0;
}

pub mod answer {
    /// A centre that is worse than the answer by this many standard errors is given up.
    pub const REJECTION: f32 = 3.0;
    /// Under noise the answer is inside each limit by this many standard errors.
    pub const LIMIT_ERRORS: f32 = 2.0;
    /// New readings make at least this share of the answer's value, so that old ones fade.
    pub const LEAST_SHARE: f32 = 0.02;
    /// A centre that has risen by this many σ shows a change of the plant, or an earlier false low.
    pub const SHIFT: f32 = 8.0;
    /// Repeats that must all reach the target, where noise or a fault could have done so once.
    pub const CONFIRMATIONS: u8 = 3;
}

pub mod stall {
    use crate::math::float::Float;

    /// A run has stalled after this many quiet rounds running; one or two can be bad luck.
    pub const QUIET_ROUNDS: u8 = 3;
    /// A gainless round is quiet if no probe changed f by this many times its rounding.
    pub const QUIET_SWING: f32 = 1000.0;
    /// On a kink or a stair the probes never fall quiet, so this many gainless rounds count too.
    pub const GAINLESS_ROUNDS: u8 = 25;
    /// From outside a limit, closing this share of the excess is a gain.
    pub const LEAST_APPROACH: f32 = 1e-3;
    /// A search may crawl without ever stalling, so it looks around once in this many rounds. That
    /// costs as much as one or two more.
    pub const LOOK_ROUNDS: u8 = 64;
    /// Until the value rises, a look around goes this many times further.
    pub const NEIGHBOUR_GROWTH: f32 = 8.0;
    /// Under noise it starts this many steps away: the rounds have long since tried anything nearer.
    pub const NOISY_NEIGHBOUR: f32 = 0.25;
    /// What a neighbour gains by using up a limit counts only beyond this many times its price.
    pub const PRICE_DOUBT: f32 = 2.0;
    /// Under noise, a fall of the checked centre by this many σ is progress...
    pub const REAL_PROGRESS: f32 = 2.0;
    /// ...and a run stalls after this many rounds without. By then the averaging has left a gain
    /// of about Nσ/1000.
    pub const NOISY_ROUNDS: u8 = 100;
    /// It is flat if its trials rose above the centre by less than this many σ on average...
    pub const FLAT_RISE: f32 = 0.6;
    /// ...over about this many trials. A stencil aims at 1.5 σ.
    pub const RISE_MEMORY: f32 = 128.0;
    /// A centre that no experiment has tried is given up after this many failures running.
    pub const BLIND_ATTEMPTS: u8 = 2;
    /// Any other point gets this many; fewer happen by chance.
    pub const FIRST_ATTEMPTS: u8 = 3;
    /// The answer gets more: it is measured often, and leaving it loses the run's gains.
    pub const ATTEMPTS: u8 = 8;
    /// Points tried around a start that fails, before nothing can be measured.
    pub const SCATTER_POINTS: u16 = 100;
    /// They lie at 2^k steps, with k alternating out to ± this: the working region may be any size.
    pub const SCATTER_OCTAVES: u16 = 8;
    /// The same around an answer that has worked. The rig is likely to be out, and to come back.
    pub const OUTAGE_POINTS: u16 = 250;
    pub const OUTAGE_OCTAVES: u16 = 2;

    /// A look around starts this many steps away: values cannot place a minimum much better.
    pub fn nearest_neighbour<T: Float>() -> T {
        T::EPSILON.sqrt().times(4.0)
    }
}

pub mod projection {
    /// It gives up after adding this many rows for each column, since rounding could cycle.
    pub const PASSES: usize = 3;
    /// A row that is crossed by fewer roundings of the step than this is met.
    pub const CROSSING_ROUNDINGS: f32 = 8.0;
    /// A row within this many roundings of the span of the active ones depends on them.
    pub const DEPENDENT_ROUNDINGS: f32 = 30.0;
    /// A limit gets a column of its own only if this share of it is outside the rows before.
    pub const APART: f32 = 0.05;
    /// A limit leaves a probe this share of its length, since a shorter one would teach nothing.
    pub const LEAST_ROOM: f32 = 0.25;
}

pub mod limits {
    pub const SAFETY: f32 = 1.3;
    pub const MARGIN: f32 = 2.5;
    pub const EXACT_MARGIN: f32 = 0.01;
    pub const KEPT_SHARES: [f32; 4] = [0.0, 0.5, 0.9, 1.0];
    pub const HALVINGS: u8 = 8;
    pub const SHORTENING: f32 = 0.5;
    pub const CHORD_SHARE: f32 = 0.3;
    pub const DOUBT: f32 = 3.0;
    pub const SHORTEST_SPANS: f32 = 1.0;
    pub const AFTER_FAILURE: f32 = 0.25;
    pub const GROWTH: f32 = 3.0;
    pub const CHORDS: u8 = 3;
    pub const TRIES: u8 = 6;
    pub const MISS_SIGNAL: f32 = 20.0;
    pub const MISS_ERRORS: f32 = 2.0;
    pub const FADE: f32 = 0.3;
    pub const SHORTEST_RETRY: f32 = 0.1;
    pub const LONGEST_RETRY: f32 = 0.6;
    pub const NEARER: f32 = 0.9;
}

pub mod fit {
    use super::space::Span;
    pub const FORESEEN_HAZES: f32 = 3.0;
    pub const FIT_SPAN: Span = Span { roundings: 1.0, cells: 0.5 };
    pub const BEND: f32 = 0.3;
    pub const UNKNOWN_PROBE: f32 = 10.0;
    pub const MOST_BLUR: f32 = 100.0;
    pub const SURPRISE: f32 = 6.0;
    pub const SURPRISES: u8 = 4;
    pub const DOUBT_ROUNDINGS: f32 = 8.0;
    pub const POWER_ITERATIONS: usize = 4;
    pub const LEAST_DAMPING: f32 = 10.0;
    pub const NOISE_DAMPING: f32 = 0.1;
    pub const PASSES: usize = 6;
    pub const DAMPING_GROWTH: f32 = 100.0;
    pub const LONGEST_WALK: f32 = 4.0;
    pub const REACH_SLACK: f32 = 1.1;
    pub const NOISE_RATE: f32 = 0.3;
    pub const NOISE_EXCESS: f32 = 3.0;
    pub const FIRST_PROBE: f32 = 0.1;
    pub const NOISY_FIRST_PROBE: f32 = 1.0;
    pub const PATIENCE: f32 = 8.0;
    pub const SETTLED_ROUNDING: f32 = 0.2;
    pub const FOREIGN_NOISE: f32 = 2.0;
    pub const PROBE_OF_STEP: f32 = 0.1;
    pub const PROBE_ROUNDINGS: f32 = 10.0;
    pub const PROBE_OF_BLUR: f32 = 3.0;
    pub const LONGEST_NOISY_PROBE: f32 = 2.0;
    pub const ROOMY_SIDE: f32 = 0.7;
    pub const RETRY: f32 = 0.3;
    pub const SHORTEST_RETRY: f32 = 0.01;
    pub const FIRST_REACH: f32 = 2.0;
    pub const AFTER_WILD: f32 = 0.25;
    pub const AFTER_POOR: f32 = 0.5;
    pub const WILD: f32 = 2.25;
    pub const PROGRESS: f32 = 0.01;
    pub const GOOD_SHARE: f32 = 0.7;
    pub const POOR_SHARE: f32 = 0.1;
    pub const GROWTH: f32 = 2.0;
    pub const STALE: f32 = 0.7;
    pub const RETURN_SHARE: f32 = 0.5;
    pub const UNSEEN_ERROR: f32 = 15.0;
    pub const UNSEEN_SLOPE: f32 = 3.0;
    pub const FLATTEST_DIRECTION: f32 = 8.0;
}

pub mod stencil {
    use super::space::Span;
    pub const PAIR_SPAN: Span = Span { roundings: 4.0, cells: 1.0 };
    pub const UNSEEN_WIDTHS: f32 = 10.0;
    pub const SHORTEST_SIDE: f32 = 0.3;
    pub const PINNED: f32 = 3.0;
    pub const FAILURE_RISE: f32 = 3.0;
    pub const ONE_SIDED_ERROR: f32 = 20.0;
    pub const BEND_ERRORS: f32 = 3.0;
    pub const BEND_KEPT: f32 = 0.7;
    pub const WANTED_BEND: f32 = 3.0;
    pub const TRACKING_BEND: f32 = 2.0;
    pub const TRACKING_IDLE: f32 = 3.0;
    pub const WATCH_STEPS: f32 = 1e-3;
    pub const GAIN_FALL: f32 = 0.5;
    pub const SETTLED_ROUNDS: f32 = 3.0;
    pub const RETREAT: f32 = 0.8;
    pub const BLIND_ROUNDS: u8 = 4;
    pub const BLIND_GROWTH: f32 = 0.25;
    pub const WIDEST: f32 = 1.5;
    pub const WIDEST_OF_TRAVEL: f32 = 0.25;
    pub const WIDEST_BLIND: f32 = 16.0;
    pub const FASTEST_NARROWING: f32 = 0.5;
    pub const OVERWIDTH: f32 = 1.5;
    pub const FASTEST_GROWTH: f32 = 4.0;
    pub const FASTEST_SHRINK: f32 = 0.1;
    pub const STEEPEST: f32 = 6.0;
    pub const BELIEVED_BEND: f32 = 4.0;
    pub const SLOWEST_LEARNING: f32 = 0.2;
    pub const FLATTEST_BEND: f32 = 0.2;
    pub const FLATTEST_OF_RISE: f32 = 0.05;
    pub const LEAST_BEND: f32 = 2.0;
    pub const SIGNAL: f32 = 2.0;
    pub const SHAPE_POWER: f32 = 0.3;
    pub const SECANT_SIGNAL: f32 = 5.0;
    pub const SECANT_WIDTHS: f32 = 0.5;
    pub const STRONG_STEP: f32 = 30.0;
    pub const STRONG_WIDTHS: f32 = 1.0;
    pub const LONGEST_BLIND: f32 = 1.0;
    pub const PATH_ROUNDS: f32 = 3.0;
    pub const CLEAR_STEP: f32 = 9.0;
    pub const AGREEMENT: f32 = 2.0;
    pub const IDLE_KEPT: f32 = 0.7;
    pub const WIDTH_OF_STEP: f32 = 1.5;
    pub const WIDENING: f32 = 0.2;
    pub const NARROWING: f32 = 0.5;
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
