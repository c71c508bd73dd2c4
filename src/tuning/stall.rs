//! Stalls, looks around, and failures.

use crate::math::float::Float;

/// A gainless round is quiet if no probe changed f by this many times its rounding.
pub const QUIET_SWING: f32 = 1000.0;
/// A neighbour that is lower by this many is worth going on for, if the run would otherwise end.
pub const LAST_SWING: f32 = 20.0;
/// Residuals may be differences of far larger terms, so a change below this share of their squares
/// may be rounding, and is no fault of the metric.
pub const BLUR_OF_MISFIT: f32 = 1e-6;
/// From outside a limit, closing this share of the excess is a gain.
pub const LEAST_APPROACH: f32 = 1e-3;
/// A search may crawl without ever stalling, so it looks around once in this many rounds. That
/// costs as much as one or two more.
pub const LOOK_ROUNDS: u8 = 64;
/// Until the value rises, a look around goes this many times further.
pub const NEIGHBOUR_GROWTH: f32 = 8.0;
/// The last look also goes this many steps, past a dip that is narrower than the user cares for.
pub const FAR_NEIGHBOUR: f32 = 0.5;
/// Under noise it starts this many steps away: the rounds have long since tried anything nearer.
pub const NOISY_NEIGHBOUR: f32 = 0.25;
/// What a neighbour gains by using up a limit counts only beyond this many times its price.
pub const PRICE_DOUBT: f32 = 2.0;
/// Without noise that excuses at most this share of the whole gain, since a price may be wrong.
pub const SLIGHT_TOLL: f32 = 1e-3;
/// With a tolerance it starts this many away, since nothing nearer would gain as much.
pub const TOLERANT_NEIGHBOUR: f32 = 1.0 / 32.0;
/// If noise hides every neighbour, it goes up to this many steps, which may have been far too short.
pub const WIDEST_NOISY_LOOK: f32 = 300.0;
/// The sensor responds if a neighbour differs by this many significant changes: chance has many tries.
pub const RESPONSE: f32 = 1.5;
/// Under noise, a fall of the centre by this many σ is progress.
pub const REAL_PROGRESS: f32 = 2.0;
/// After this many failures running, the answer shows whether the rig is out.
pub const OUTAGE_FAILURES: u16 = 4;
/// A point is given up after this many failures running; fewer happen by chance.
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
