//! What looks wrong with a run.

use crate::{Status::*, prelude::*};

/// A residual is wild at this many times the median: six deviations of normal ones.
const WILD: f32 = 9.0;

pub fn of_parameter<T: Float, const N: usize, const R: usize, const L: usize>(
    index: usize,
    supervisor: &Supervisor<T, N, R, L, impl Search<T, N, R, L>>,
    bars: Option<&[T; N]>,
) -> Option<Finding> {
    let (space, answer) = (&supervisor.context().space, supervisor.answer());
    let (slot, axis) = (space.slot(index), space.declared(index));
    let is_unresolved = bars.is_some_and(|bars| bars[slot] > axis.step());
    match () {
        _ if !axis.is_free() || !answer.is_measured() => None,
        _ if supervisor.look().is_idle(slot) => Some(Finding::NoEffect { index }),
        _ if axis.is_on_bound(answer.point()[slot]) => Some(Finding::OnBound { index }),
        _ => is_unresolved.then_some(Finding::Unresolved { index }),
    }
}

pub fn of_run<T: Float, const N: usize, const R: usize, const L: usize>(
    supervisor: &Supervisor<T, N, R, L, impl Search<T, N, R, L>>,
    status: Status,
    used: usize,
) -> [Option<Finding>; 6] {
    let (context, answer) = (supervisor.context(), supervisor.answer());
    let (noise, round) = (&context.noise, 2 * context.space.round());
    let has_signal = supervisor.has_signal() || matches!(status, Converged | TargetReached);
    // An exact cost may have ties, so only the widest probes can show that it has frozen.
    let is_frozen = noise.sensor().ties() > round && (noise.is_stuck() || status == Flat);
    let gap = answer.value() - context.aims.target - noise.claimed_error(answer).times(2.0);
    // Noise hides what is left to gain, and that is far less than the gap.
    let (gain, deviation) = (supervisor.search().outlook().0, noise.deviation());
    let is_at_floor = gain.is_some_and(|gain| gain < deviation && gap > deviation.times(WILD));
    let is_settled = status == Converged || (status.is_done() && is_at_floor);
    let is_out_of_reach = context.aims.has_target() && gap > T::ZERO && is_settled;
    let start = supervisor.incumbent().start().readings().squares();
    let wild = answer.readings().residuals.get(..used).and_then(|own| wild_residual(own, start));
    let is_silent = !has_signal && context.clock > round && answer.is_measured();
    [
        (is_frozen && has_signal).then_some(Finding::Frozen),
        is_silent.then_some(Finding::NoSignal),
        noise.sensor().lags().then_some(Finding::Lag),
        (noise.drifts() && !noise.sensor().lags()).then_some(Finding::Drift),
        is_out_of_reach.then_some(Finding::TargetOutOfReach),
        wild.filter(|_| status == Converged).map(|index| Finding::WildResiduals { index }),
    ]
}

/// The largest of a few `residuals` that are far off the rest, and far above the rounding of the
/// `first` sum of squares.
fn wild_residual<T: Float>(residuals: &[T], first: T) -> Option<usize> {
    let (sizes, count) = (|| residuals.iter().map(|residual| residual.abs()), residuals.len());
    let largest = sizes().fold(T::ZERO, |most, size| size.at_least(most));
    let above = |share: f32| sizes().filter(|&size| size > largest.times(share)).count();
    let is_few = count >= 8 && 2 * above(1.0 / WILD) < count && 5 * above(1.0 / 3.0) <= count;
    sizes().position(|size| is_few && size == largest && size.squared() > first * T::EPSILON)
}
