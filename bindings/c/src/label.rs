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
const FORMAT_3: &[u8] = b"VMRP\x03\x00";
/// Where that format has the counts of residuals and of limits that were ever more than padding.
const LIVE_COUNTS_OFFSET: usize = 24;

/// The two counts, and then their complement xor the snapshot's checksum. That tells a label from
/// other bytes, and from the label of a snapshot that lay there before.
pub fn after(run: &[u8], tuner: &Tuner) -> [u8; LABEL_SIZE] {
    let counts = counts_of(tuner);
    (u64::from(counts) | u64::from(!counts ^ checksum_of(run)) << u32::BITS).to_le_bytes()
}

/// Gives the bytes for the optimizer to open, unless they have other counts than `tuner`.
pub fn check<'a>(bytes: &'a [u8], tuner: &Tuner) -> Result<&'a [u8], Error> {
    // Release 0.1 put the label in front, with no checksum in it.
    let (counts, run) = match counts_in(bytes, 0) {
        Some(counts) => (Some(counts), bytes.get(LABEL_SIZE..).unwrap_or_default()),
        None => (counts_after(bytes), bytes),
    };
    let fits = match counts {
        Some(counts) => counts == counts_of(tuner),
        None => !has_more_readings(run, tuner),
    };
    if fits { Ok(run) } else { Err(Error::OtherReadings) }
}

/// The optimizer can only compare them with its capacities.
fn has_more_readings(run: &[u8], tuner: &Tuner) -> bool {
    let exceeds = |offset, declared| word_at(run, offset).is_some_and(|live| live > declared);
    run.starts_with(FORMAT_3)
        && (exceeds(LIVE_COUNTS_OFFSET, tuner.residual_count)
            || exceeds(LIVE_COUNTS_OFFSET + size_of::<u32>(), tuner.limit_count))
}

fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn counts_of(tuner: &Tuner) -> u32 {
    tuner.residual_count as u32 | (tuner.limit_count as u32) << u16::BITS
}

fn checksum_of(run: &[u8]) -> u32 {
    run.last_chunk().copied().map_or(0, u32::from_le_bytes)
}

fn counts_after(bytes: &[u8]) -> Option<u32> {
    let (run, rest) = bytes.split_at_checked(word_at(bytes, LENGTH_OFFSET)?)?;
    counts_in(rest, checksum_of(run))
}

fn counts_in(label: &[u8], checksum: u32) -> Option<u32> {
    let bits = u64::from_le_bytes(*label.first_chunk()?);
    let counts = bits as u32;
    ((bits >> u32::BITS) as u32 == !counts ^ checksum).then_some(counts)
}
