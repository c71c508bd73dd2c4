//! Noticing noise and wild values.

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
/// A change of this many σ is real.
pub const SIGNIFICANT: f32 = 4.0;
/// A value is measured again if it rises by this many times the recent differences...
pub const WILD_RISE: f32 = 1000.0;
/// ...or falls by this many: a false low does more harm, and true ones are rarer.
pub const WILD_FALL: f32 = 10.0;
