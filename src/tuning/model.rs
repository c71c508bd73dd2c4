//! The regression. Sizes are deviations over one span, beside a surface's scale unless stated.

/// The covariances' diagonal is raised by this many roundings, which their factorization needs...
pub const JITTER_ROUNDINGS: f32 = 25.0;
/// ...and by at least this share, beyond which more digits only fit the rounding of the readings.
pub const LEAST_JITTER: f32 = 1e-10;
/// Points further than this many spans are left out, since their eighth powers would overflow.
pub const FURTHEST: f32 = 2000.0;
/// Likewise a reading counts as at most this many scales, and a term as at most this many.
pub const LARGEST_READING: f32 = 1e9;
pub const LARGEST_TERM: f32 = 1e3;
/// Sizes stay below this share of the largest float, so that they can be added.
pub const LARGEST_SHARE: f32 = 1.0 / 1024.0;
/// Ages count up to this many experiments, since their cubes enter the kernel.
pub const OLDEST: usize = 1000;

/// The slope's prior is wide, so that the points decide it.
pub const SLOPE_PRIOR: f32 = 12.0;
/// A limit's is less so, since the jitter grows with it, and would become a margin.
pub const LIMIT_SLOPE_PRIOR: f32 = 3.0;
/// A residual or a limit is taken to round by this share of what a rounding of the point changes it by.
pub const NOISE_OF_GRAIN: f32 = 0.5;
/// The scale includes this share of the noise, so that a slope which noise hides is still expected.
pub const NOISE_IN_SCALE: f32 = 0.2;
/// The true level is within this many σ of the centre's reading, and at least this share of the scale.
pub const LEVEL_PRIOR: f32 = 1.6;
pub const LEAST_LEVEL: f32 = 1e-3;
/// The Hessian is never surer than this, beside c₀: as a whole, and in each entry.
pub const ROUND_FLOOR: f32 = 0.44;
pub const TWIST_FLOOR: f32 = 0.33;
/// Each higher term is at least this share of the one before.
pub const CUBIC_FLOOR: f32 = 0.09;
pub const TAIL_FLOOR: f32 = 0.02;
/// The first sizes, beside the first bend; for a reading that has shown none, that is this share of its slope.
pub const FIRST_TWIST: f32 = 0.12;
pub const FIRST_TAIL: f32 = 3e-4;
pub const FIRST_BEND: f32 = 0.15;
/// A limit is taken to bend more, since a margin that is too thin ends in a breach.
pub const FIRST_LIMIT_BEND: f32 = 0.5;
/// Noise grows with the rise above the centre by this share at first, and at most by this.
pub const FIRST_RISE: f32 = 0.02;
pub const MOST_RISE: f32 = 0.1;
/// A learned variance is held back as if by this many points; less for noise and drift.
pub const INERTIA: f32 = 10.0;
pub const NOISE_INERTIA: f32 = 3.0;
/// It stays above this share of the one in use, so that it can rise again from its floor...
pub const LEAK: f32 = 0.35;
/// ...and changes by at most this factor, so that one odd reading does no harm.
pub const MOST_CHANGE: f32 = 3.5;
/// A point counts for at most this many deviations of what the others predict.
pub const WILD: f32 = 10.0;
/// The model takes no spot to be lower than it read by more than this many σ.
pub const MOST_SMOOTHING: f32 = 4.0;
/// A repeat further off than this many σ is kept apart.
pub const DISPUTE: f32 = 8.0;

/// A reading with steps has a noise of this share of one, since neighbours err alike.
pub const QUANTUM: f32 = 0.6;
/// A tie outweighs this many readings without, up to this many in all.
pub const TIE_WEIGHT: u8 = 4;
pub const MOST_TIES: u8 = 12;

/// Repeats show a drift if they are higher, or lower, by this many σ on average over this many.
pub const TRENDING: f32 = 1.5;
pub const TREND_REPEATS: f32 = 16.0;

/// While tracking, the level and the slope are taken to move by at least this much in an experiment...
pub const DRIFT_FLOOR: f32 = 0.01;
pub const SWAY_FLOOR: f32 = 0.03;
/// ...and by this share of that in any other run whose readings drift.
pub const SLIGHT_UNREST: f32 = 0.1;
/// A point keeps inside a moving limit by its change in this many experiments.
pub const LEEWAY: f32 = 16.0;
/// A steady trend has a wide prior, or a moving centre would take it for a slope.
pub const TREND: f32 = 0.5;
/// The level of another time or plant is off by this much, and an earlier plant's slope by this share.
pub const OTHER_LEVEL: f32 = 10.0;
pub const OTHER_SLOPE: f32 = 0.03;
