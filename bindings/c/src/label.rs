//! The counts of residuals and limits, beside a snapshot.
//!
//! Padding hides them from the optimizer. Without them, a run would take padding for a limit that
//! its answer was measured to meet. The label follows the snapshot, where Rust ignores it.

use crate::error::Error;
use crate::tuner::{LABEL_SIZE, MAX_RESIDUALS, Tuner};

// The library sets the same ceiling for limits.
const _: () = assert!(MAX_RESIDUALS >> u16::BITS == 0, "VMRP_MAX_RESIDUALS is over 65,535");

/// Where every format's header has the snapshot's length.
const LENGTH_OFFSET: usize = 8;

/// The two counts, and then their complement xor the snapshot's checksum. That tells a label from
/// other bytes, and from the label of a snapshot that lay there before.
pub fn after(run: &[u8], tuner: &Tuner) -> [u8; LABEL_SIZE] {
    let counts = counts_of(tuner);
    (u64::from(counts) | u64::from(!counts ^ checksum_of(run)) << u32::BITS).to_le_bytes()
}

/// Gives the bytes for the optimizer to open, unless a label has other counts than `tuner`.
pub fn check<'a>(bytes: &'a [u8], tuner: &Tuner) -> Result<&'a [u8], Error> {
    // Release 0.1 put the label in front, with no checksum in it.
    let (counts, run) = match counts_in(bytes, 0) {
        Some(counts) => (Some(counts), bytes.get(LABEL_SIZE..).unwrap_or_default()),
        None => (counts_after(bytes), bytes),
    };
    match counts {
        Some(counts) if counts != counts_of(tuner) => Err(Error::OtherReadings),
        _ => Ok(run),
    }
}

fn counts_of(tuner: &Tuner) -> u32 {
    tuner.residual_count as u32 | (tuner.limit_count as u32) << u16::BITS
}

fn checksum_of(run: &[u8]) -> u32 {
    run.last_chunk().copied().map_or(0, u32::from_le_bytes)
}

fn counts_after(bytes: &[u8]) -> Option<u32> {
    let length = u32::from_le_bytes(*bytes.get(LENGTH_OFFSET..)?.first_chunk()?);
    let (run, rest) = bytes.split_at_checked(length as usize)?;
    counts_in(rest, checksum_of(run))
}

fn counts_in(label: &[u8], checksum: u32) -> Option<u32> {
    let bits = u64::from_le_bytes(*label.first_chunk()?);
    let counts = bits as u32;
    ((bits >> u32::BITS) as u32 == !counts ^ checksum).then_some(counts)
}
