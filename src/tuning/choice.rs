//! The model's steps, probes and metric. A round is n + 1 experiments.

/// A step is poor or good if it gains less or more than these shares of its promise...
pub const POOR: f32 = 0.1;
pub const GOOD: f32 = 0.6;
/// ...and the radius then becomes these multiples of its length, but no less than this of itself.
pub const SHRINK: f32 = 0.8;
pub const GROWTH: f32 = 2.5;
pub const MOST_SHRINK: f32 = 0.27;
/// While the step is short beside the radius, that falls to this multiple of it, by at most this factor.
pub const CLOSING: f32 = 30.0;
pub const FASTEST_CLOSING: f32 = 0.4;
/// A step is excused this many σ.
pub const SLACK: f32 = 3.5;
/// A gain beyond this many times the promise and the noise is measured again.
pub const LUCKY: f32 = 4.5;
/// Noise below this share of the rise over the trust region changes no choice.
pub const FAINT: f32 = 1e-3;
/// Under noise a bend counts as at least this share of c₀: a chance low would aim far off.
pub const CONVEX: f32 = 0.55;
/// A step is tried this much shorter, up to this many times, while the whole model prefers that.
pub const BACKTRACK: f32 = 0.7;
pub const BACKTRACKS: usize = 4;
/// The damping is found by this many bisections of its logarithm...
pub const BISECTIONS: usize = 7;
/// ...from this share of the Lagrangian's slope over the radius, and this many roundings of the cost's.
pub const LEAST_DAMPING: f32 = 1e-4;
pub const DAMPING_ROUNDINGS: f32 = 30.0;
/// The metric keeps the Hessian nearly diagonal, so this many of Jacobi's sweeps do, without the pairs
/// that are coupled by less than this.
pub const SWEEPS: usize = 3;
pub const SLIGHT_COUPLING: f32 = 1e-3;

/// A step keeps inside a limit by this many deviations of the model, and this many of a reading...
pub const MARGIN: f32 = 2.3;
pub const NOISE_MARGIN: f32 = 1.0;
/// ...unless the limit is further than this many times the step could change it.
pub const FAR_INSIDE: f32 = 3.0;
/// The centre is inside by this many deviations, and is outside if beyond by this many σ.
pub const SURE: f32 = 2.0;
pub const CLEAR_BREACH: f32 = 3.0;
/// Up to this share of a step is spent on getting back inside.
pub const RESTORE: f32 = 0.7;
/// A limit keeps some of its price while it is within this many σ and this share of its rise over a span.
pub const NEAR_LIMIT_NOISE: f32 = 6.0;
pub const NEAR_LIMIT_RISE: f32 = 0.02;
/// Under noise the prices follow the step's multipliers at this rate, which damps their noise.
pub const PRICE_RATE: f32 = 0.7;
/// Those that are reported follow at this one, and only the steps that reach the limit: most stop short.
pub const QUOTE_RATE: f32 = 0.4;

/// A failure counts for this many rounds, in case it was chance; and where failures are known to
/// come by chance, only if it came this many times.
pub const WALL_ROUNDS: usize = 12;
pub const FLAKY_FAILURES: u16 = 2;
/// A border is found in this many of Newton's steps, with a ridge that lets it be this sharp.
pub const BORDER_PASSES: usize = 10;
pub const BORDER_RIDGE: f32 = 1e-4;
/// Steps keep this share of the way from the border to the last good points...
pub const BORDER_MARGIN: f32 = 0.3;
/// ...but go back by at most this many spans for it.
pub const BORDER_RETREAT: f32 = 0.1;
/// On grids the model looks at up to this many cells around the centre, within this many spans.
pub const NEIGHBOURS: usize = 81;
pub const NEIGHBOUR_SPANS: f32 = 30.0;

/// Step if the gain is this share of what a wrong slope would cost...
pub const BOLDNESS: f32 = 0.37;
/// ...less so by this much for each round without a step...
pub const RESTLESSNESS: f32 = 1.0;
/// ...or after this many probes for each parameter, if it is this many σ.
pub const PATIENCE: f32 = 0.6;
pub const STRONG: f32 = 5.0;
/// A step is not asked for while one is open that differs from it by less than this share.
pub const SAME_STEP: f32 = 0.5;
/// What an error in the residuals' slopes counts for, beside its worst case.
pub const RESIDUAL_WEIGHT: f32 = 0.2;
/// An error in the slope across a wall counts for this share, since the wall may give way.
pub const ACROSS_A_ROW: f32 = 0.15;
/// In the regret no direction is flatter than this share of the mean.
pub const LEAST_BEND: f32 = 0.004;
/// Power iterations that turn a random direction toward what is least known.
pub const LEANINGS: usize = 8;
/// A probe's length in radii: for a cost, for residuals, and at least under noise.
pub const PROBE: f32 = 0.9;
pub const PROBE_IN_A_FIT: f32 = 0.3;
pub const NOISY_PROBE: f32 = 0.1;
/// Under noise the next probe is the better of this many times shorter and longer than the last...
pub const PROBE_CHOICE: f32 = 1.5;
/// ...but rises by at most this many σ; in a fit this many variances more, and while tracking this many σ.
pub const WIDEST: f32 = 6.5;
pub const WIDEST_IN_A_FIT: f32 = 30.0;
pub const WIDEST_TRACKING: f32 = 1.5;
/// The trust region then spans this many probes.
pub const RADIUS_IN_PROBES: f32 = 2.4;
/// A probe goes uphill only if that is worth this many times as much.
pub const DOWNHILL: f32 = 1.3;
/// A repeat within this many spans counts for this many times its worth, since it also shows the noise.
pub const REPEAT_SPANS: f32 = 2.0;
pub const REUSE: f32 = 2.4;
/// While tracking, no probe is shorter than this many steps, so that a drift that begins is seen.
pub const SHORTEST_TRACKING: f32 = 0.035;
/// A moving plant always shows a gain, so a step waits for this many probes for each parameter, and for
/// this share of the regret.
pub const TRACKING_PATIENCE: f32 = 0.5;
pub const TRACKING_BOLDNESS: f32 = 0.02;
/// The centre moves only for a gain of this many σ for each span, or it would chase noise.
pub const TRACKING_MARGIN: f32 = 1.0;
/// The metric learns only over spans of this many steps. Over shorter ones a moving optimum looks like
/// curvature, and the metric would wander until it is blind to some direction.
pub const TRACKING_LEARNING_SPAN: f32 = 0.5;

/// The metric follows the Hessian at this rate, and at this one in a fit, whose planes need it less.
pub const METRIC_RATE: f32 = 0.7;
pub const METRIC_RATE_IN_A_FIT: f32 = 0.1;
/// Each earlier unit slows the former by this much, so that it averages what they all showed.
pub const UNIT_INERTIA: f32 = 4.0;
/// The logarithm of its largest stretch for one reading.
pub const MOST_STRETCH: f32 = 0.5;
/// A bend counts only beside this share of the slope, with this share of the slope against the walls.
pub const BLUR: f32 = 0.1;
pub const SLOPE_IN_BLUR: f32 = 0.03;
/// c₀ changes by at most these factors for one reading, and stays above this share of the slope.
pub const FASTEST_SOFTENING: f32 = 0.3;
pub const FASTEST_STIFFENING: f32 = 10.0;
pub const LEAST_BEND_OF_SLOPE: f32 = 1e-3;
/// No curvature of the metric is below this many nε of the mean, so that it can be inverted.
pub const FLATTEST: f32 = 8.0;
/// A move is charged for beyond this many steps and this share of the way come; more so in a fit.
pub const NEAR: f32 = 0.33;
pub const NEAR_OF_WAY: f32 = 0.27;
pub const CHARGE_IN_A_FIT: f32 = 5.0;
/// Under noise, ties for the centre go to the spot nearer the start: this many σ times the logarithm of
/// a Cauchy prior of this width, whose heavy tail lets a run with short steps go far.
pub const HOMING: f32 = 0.17;
pub const HOME_STEPS: f32 = 3.0;
/// A moving optimum may leave the centre on a plateau, which probes must then cross.
pub const NEAR_WHILE_TRACKING: f32 = 2.0;
/// A parameter's way counts for at least this share, and in full with this share of the largest curvature.
pub const LEAST_WAY: f32 = 0.3;
pub const TELLING_WAY: f32 = 0.1;
/// The radius and a probe reach at most this many times as far; further in an exact fit.
pub const LONGEST_RADIUS_IN_A_FIT: f32 = 4.0;
pub const LONGEST_RADIUS: f32 = 1.3;
pub const LONGEST_PROBE: f32 = 0.7;

/// The model is spent once its gain is below this share of σ, or the tolerance over this, which
/// allows for its error.
pub const LEAST_GAIN_OF_NOISE: f32 = 1.0 / 300.0;
pub const TOLERANCE_SAFETY: f32 = 8.0;
/// Without noise the priors' floors overstate the regret, so it counts for this share in the gain left.
pub const EXACT_REGRET: f32 = 0.2;
/// Noise is judged too low early on, so its share counts only after this many rounds without progress.
pub const NOISY_QUIET_ROUNDS: usize = 20;
/// For a tolerance, this many rounds must also have gained less than half of it.
pub const TOLERANT_ROUNDS: usize = 2;
/// No gain counts that is below this many jitters of a fit's squares, which its slopes cannot resolve, or
/// this share of the rise over one cell if every parameter has a grid.
pub const MISFIT_JITTERS: f32 = 1.0;
pub const SHARE_OF_A_CELL: f32 = 0.01;
/// The radius stays so long that the total rises by this many of its roundings, and spans this many of
/// the point's, or the model would learn from rounding alone.
pub const TELLING_ROUNDINGS: f32 = 4.0;
pub const TELLING_GRAINS: f32 = 10.0;
/// At a limit, a border or a kink, the model tries again from this radius before a stall.
pub const FRESH_RADIUS: f32 = 0.1;
/// It is also spent after this many rounds without progress, or this many under noise, and this many
/// experiments more.
pub const IDLE_ROUNDS: usize = 5;
pub const NOISY_IDLE_ROUNDS: usize = 200;
pub const IDLE_BASE: usize = 10;
/// Noise counts for that while the whole gain is below this many σ.
pub const LOUD: f32 = 30.0;
