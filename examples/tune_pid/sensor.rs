//! The noise of the simulated instruments.

use crate::motor::Figures;

/// Standard deviations. The lag's is a share of the lag.
pub const LAG_NOISE: f32 = 0.01;
const OVERSHOOT_NOISE_PERCENT: f32 = 0.1;
const CURRENT_NOISE_AMPS: f32 = 0.01;

/// The noise depends only on the trial's number, so that a resumed run can be compared with an
/// unbroken one.
pub fn read(truth: Figures, trial: u64) -> Figures {
    let noise = |channel| bell(3 * trial as u32 + channel);
    Figures {
        lag_ms: truth.lag_ms * (1.0 + LAG_NOISE * noise(1)),
        overshoot_percent: truth.overshoot_percent + OVERSHOOT_NOISE_PERCENT * noise(2),
        peak_amps: truth.peak_amps + CURRENT_NOISE_AMPS * noise(3),
    }
}

/// Nearly normal, with mean 0 and deviation 1: the sum of the four bytes of a hash.
fn bell(key: u32) -> f32 {
    const MEAN: f32 = 510.0;
    const DEVIATION: f32 = 147.8;
    let mix = |bits: u32, factor| (bits ^ (bits >> 16)).wrapping_mul(factor);
    let hash = [0x9e37_79b9, 0x85eb_ca6b, 0xc2b2_ae35].into_iter().fold(key, mix);
    (hash.to_le_bytes().into_iter().map(f32::from).sum::<f32>() - MEAN) / DEVIATION
}
