//! The published methods.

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
