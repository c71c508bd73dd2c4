//! What looks wrong with a run.

use crate::math::*;
use crate::method::search::*;
use crate::supervisor::{Record, Supervisor};
use crate::{Finding, Status};

/// A residual is wild at this many times the median: six deviations of normal ones.
const WILD: f32 = 9.0;

/// From the error `bars` in steps, if there are any.
pub fn of_parameter<
    T: Float,
    const N: usize,
    const R: usize,
    const L: usize,
    S: Search<T, N, R, L>,
>(
    index: usize,
    supervisor: &Supervisor<T, N, R, L, S>,
    bars: Option<&[T; N]>,
) -> Option<Finding> {
    let (space, answer) = (&supervisor.context().space, supervisor.incumbent().answer());
    let (slot, axis) = (space.slot(index), space.declared(index));
    match () {
        _ if !axis.is_free() || !answer.is_measured() => None,
        _ if supervisor.is_idle(slot) => Some(Finding::NoEffect { index }),
        _ if axis.is_on_bound(answer.point()[slot]) => Some(Finding::OnBound { index }),
        _ => bars
            .is_some_and(|bars| bars[slot] > axis.step())
            .then_some(Finding::Unresolved { index }),
    }
}

pub fn of_limit<T: Float, const N: usize, const R: usize, const L: usize>(
    index: usize,
    answer: &Record<T, N, R, L>,
    prices: Option<[T; L]>,
) -> Option<Finding> {
    let is_broken = answer.is_measured() && *answer.readings().limits.get(index)? > T::ZERO;
    let has_price =
        prices.is_some_and(|prices| prices.get(index).is_some_and(|&price| price > T::ZERO));
    (is_broken || has_price).then_some(Finding::LimitInTheWay { index })
}

/// For a run with this many `residuals`.
pub fn of_run<T: Float, const N: usize, const R: usize, const L: usize, S>(
    supervisor: &Supervisor<T, N, R, L, S>,
    status: Status,
    residuals: usize,
) -> [Option<Finding>; 6]
where
    S: Search<T, N, R, L> + Editable<T, N, R, L>,
{
    let (context, answer) = (supervisor.context(), supervisor.incumbent().answer());
    let (noise, round) = (&context.noise, 2 * context.space.dimension() + 2);
    let has_signal =
        supervisor.has_signal() || matches!(status, Status::Converged | Status::TargetReached);
    // An exact cost may have ties, so only the widest probes can show that it has frozen.
    let is_frozen =
        noise.sensor().ties() > round && has_signal && (noise.is_stuck() || status == Status::Flat);
    let gap = answer.value() - context.aims.target - noise.claimed_error(answer).times(2.0);
    let is_settled =
        status == Status::Converged || (status.is_done() && is_near_the_floor(supervisor, gap));
    let is_out_of_reach =
        context.aims.has_target() && answer.is_measured() && gap > T::ZERO && is_settled;
    let start = supervisor.incumbent().start().readings().squares();
    let wild =
        wild_residual(answer.readings().residuals.get(..residuals).unwrap_or_default(), start);
    [
        is_frozen.then_some(Finding::Frozen),
        (!has_signal && context.clock as usize > round && answer.is_measured())
            .then_some(Finding::NoSignal),
        noise.sensor().lags().then_some(Finding::Lag),
        (noise.drifts() && !noise.sensor().lags()).then_some(Finding::Drift),
        is_out_of_reach.then_some(Finding::TargetOutOfReach),
        wild.filter(|_| status == Status::Converged).map(|index| Finding::WildResiduals { index }),
    ]
}

/// Whether noise hides what is left to gain, and that is far less than the `gap`.
fn is_near_the_floor<T: Float, const N: usize, const R: usize, const L: usize, S>(
    supervisor: &Supervisor<T, N, R, L, S>,
    gap: T,
) -> bool
where
    S: Search<T, N, R, L> + Editable<T, N, R, L>,
{
    let noise = supervisor.context().noise.deviation();
    supervisor.search().outlook().0.is_some_and(|gain| gain < noise && gap > noise.times(WILD))
}

/// The largest of a few `residuals` that are far off the rest, and far above the rounding of the `first`
/// sum of squares.
fn wild_residual<T: Float>(residuals: &[T], first: T) -> Option<usize> {
    let (index, largest) = residuals.iter().map(|residual| residual.abs()).enumerate().fold(
        (0, T::ZERO),
        |most, own| {
            if own.1 > most.1 { own } else { most }
        },
    );
    let above = |share: f32| {
        residuals.iter().filter(|residual| residual.abs() > largest.times(share)).count()
    };
    let is_few = residuals.len() >= 8
        && 2 * above(1.0 / WILD) < residuals.len()
        && 5 * above(1.0 / 3.0) <= residuals.len();
    (is_few && largest.squared() > first * T::EPSILON).then_some(index)
}
