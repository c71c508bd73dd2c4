//! The counts of residuals and limits, in front of a snapshot.
//!
//! Without them, a run would take padding for a limit that its answer was measured to meet.

use crate::error::Error;
use crate::tuner::{LABEL_SIZE, MAX_RESIDUALS, Tuner};

// The library sets the same ceiling for limits.
const _: () = assert!(MAX_RESIDUALS >> u16::BITS == 0, "VMRP_MAX_RESIDUALS is over 65,535");

/// The two counts, and then their complement, which tells a label from other bytes.
pub fn of(tuner: &Tuner) -> [u8; LABEL_SIZE] {
    let counts = tuner.residual_count as u32 | (tuner.limit_count as u32) << u16::BITS;
    (u64::from(counts) | u64::from(!counts) << u32::BITS).to_le_bytes()
}

/// The bytes for the optimizer to open. If there is no label it gets them all, to say what they are.
pub fn strip<'a>(bytes: &'a [u8], tuner: &Tuner) -> Result<&'a [u8], Error> {
    match bytes.split_first_chunk() {
        None => Err(Error::Truncated),
        Some((label, run)) if *label == of(tuner) => Ok(run),
        Some((label, _)) if is_label(label) => Err(Error::OtherReadings),
        Some(_) => Ok(bytes),
    }
}

fn is_label(bytes: &[u8; LABEL_SIZE]) -> bool {
    let bits = u64::from_le_bytes(*bytes);
    bits as u32 == !(bits >> u32::BITS) as u32
}
