//! Releases before format 3 linearized a log scale at the search's centre when they reported a
//! metric, and not at the solution. This finds that centre, so that the metrics can be compared.

use crate::job::N;
use crate::layout::Layout;
use crate::run::Run;

/// The parameter on a log scale, and its place among the free ones.
pub const LOGARITHMIC: usize = 2;
const COORDINATE: usize = 1;

/// That parameter at the centre of the `old` snapshot, which `migrated` has just opened.
pub fn centre(old: &[u8], migrated: &Run) -> f64 {
    let (layout, width) = (Layout::of(migrated), migrated.kind.width);
    let declared = |name| layout.floats(&format!("declared.{name}"))[COORDINATE];
    if old[layout.range("version").start] == 2 {
        return (layout.floats("position")[COORDINATE] * declared("unit")).exp();
    }
    // In format 1, the units follow the fingerprints. From there to the position lie four vectors,
    // three optional floats and 46 bytes of flags and counters.
    let units = layout.range("parameters").end + 4 * N;
    let [unit, position] = [units, units + 4 * N * width + 3 * (1 + width) + 46]
        .map(|vector| layout.float(&old[vector + COORDINATE * width..]));
    let bound = |name| declared(name).ln() / unit;
    (fold(position, bound("lower"), bound("upper")) * unit).exp()
}

/// Format 1's map of the real line into a range: mirrored, with a parabolic turn at each end.
fn fold(position: f64, low: f64, high: f64) -> f64 {
    let (span, period) = (high - low + 1.0, 2.0 * (high - low + 1.0));
    let along = (position - (low - 0.5)).abs() % period;
    match along.min(period - along) {
        along if along < 1.0 => low + along.powi(2) / 2.0,
        along if along > span - 1.0 => high - (span - along).powi(2) / 2.0,
        along => low - 0.5 + along,
    }
}
