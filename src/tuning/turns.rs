//! Between the model and the lines. A round is n + 1 experiments.

/// The first probes along the axes, in steps: for exact residuals, whose planes want short ones, and
/// with limits, which a whole step would often cross.
pub const FIT_PROBE: f32 = 0.15;
pub const LIMIT_PROBE: f32 = 0.4;
/// Their slopes are evened out by this power, and no column grows by more than this.
pub const FIRST_EVENING: f32 = 0.3;
pub const LONGEST_FIRST_COLUMN: f32 = 2.5;
/// The model begins with probes of at least this share of the opening's, and a radius of this many.
pub const LEAST_FIRST_PROBE: f32 = 0.2;
pub const FIRST_RADIUS: f32 = 2.0;
/// After probes along the axes it is one step with limits, and this many for exact residuals.
pub const FIRST_RADIUS_IN_A_FIT: f32 = 4.0;
/// After other lines, its radius is this many times their reach.
pub const RADIUS_OF_REACH: f32 = 2.0;
/// A first sweep takes no more than this many rounds.
pub const FIRST_SWEEP_ROUNDS: usize = 4;
/// Lines get stints only after a gain of this many σ: at the floor of the noise they would be waste.
pub const SLIGHT_NOISE: f32 = 300.0;
/// A stint lasts this many rounds, over which gains are no longer luck.
pub const STINT_ROUNDS: usize = 2;
/// The model has this many stints before the lines first try one. The wait doubles with each trial
/// that is lost, up to this many.
pub const FIRST_WAIT: u8 = 4;
pub const LONGEST_WAIT: u8 = 2;
/// A trial is won with this share of the gain of the stint before it.
pub const HANDICAP: f32 = 0.7;
/// With a tolerance, the last lines get at most this many rounds.
pub const TOLERANT_CLOSING: usize = 10;
/// The last lines have found something if they gain this many σ.
pub const CLEAR_GAIN: f32 = 4.0;
/// A point from outside is remembered if it lies within this many spans, or this many steps.
pub const HEARSAY_SPANS: f32 = 4.0;
pub const HEARSAY_STEPS: f32 = 10.0;
/// The next unit starts at the mean of about this many, so that it follows a change of the parts.
pub const UNITS_IN_A_MEAN: u8 = 32;
/// A run that is interrupted needs no opening if it has this many points beyond this share of the radius.
pub const POINTS_TO_GO_ON: usize = 3;
pub const TOO_NEAR: f32 = 0.05;
/// An axis along which the residuals change by this many times their size is run again.
pub const WILD_MISFITS: f32 = 30.0;
/// A cost is rough if a round of steps, since the last progress, have risen by this many roundings.
pub const MISSED_ROUNDINGS: f32 = 10.0;
/// Before a stall earlier ones count too, by this share for each progress since: a model that closes
/// in on a kink gains a little now and then.
pub const ROUGHNESS_KEPT: f32 = 0.9;
/// Those count that moved by this many roundings of the point, and a stair is this many of the value.
pub const MISSED_GRAINS: f32 = 1000.0;
pub const STAIR_ROUNDINGS: f32 = 1000.0;
/// A surface that is this many times as steep as its points show was sized by a false reading.
pub const MISLED: f32 = 30.0;
