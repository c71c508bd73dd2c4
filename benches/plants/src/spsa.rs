//! The peer for wins, losses and choices.

use std::array::from_fn;

use crate::dice::Dice;

/// Of every parameter, in a range from 0 to 1.
pub const START: f32 = 0.5;

/// SPSA on signs alone, in the unit box. `compare` is 1 if its first point is the better, -1 if its second is, or 0.
/// The gain is in steps of 0.2, and falls to a fifth over the run.
pub fn spsa<const N: usize>(
    pairs: u64,
    gain: f32,
    dice: &mut Dice,
    mut compare: impl FnMut(&[f32; N], &[f32; N]) -> f32,
) -> [f32; N] {
    let mut point = [START; N];
    for pair in 0..pairs {
        let step: [f32; N] = from_fn(|_| 0.2 * dice.sign());
        let moved = |steps: f32| from_fn(|i| (point[i] + steps * step[i]).clamp(0.0, 1.0));
        point = moved(
            compare(&moved(0.7), &moved(-0.7)) * gain / (1.0 + 4.0 * pair as f32 / pairs as f32),
        );
    }
    point
}
