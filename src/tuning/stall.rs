//! Stalls, looks around, and failures.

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
