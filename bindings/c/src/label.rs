//! The counts of residuals and limits that releases 0.1 and 0.2 wrote beside a snapshot.
//!
//! Their snapshots cannot tell padding from a limit that was met, so only the label keeps a run from
//! opening with a limit that it never measured. It is the two counts as `u16`, and then their
//! complement xor a key.

use vmrp::SnapshotInfo;

use crate::error::Error;
use crate::tuner::{LABEL_SIZE, Tuner};

/// Gives the bytes for the optimizer to open, unless a label has other counts than `tuner`.
pub fn check<'a>(bytes: &'a [u8], tuner: &Tuner) -> Result<&'a [u8], Error> {
    match counts_in_front(bytes).or_else(|| counts_after(bytes)) {
        Some(counts) if counts != [tuner.residual_count, tuner.limit_count] => {
            Err(Error::OtherReadings)
        }
        _ => skip(bytes, tuner),
    }
}

/// As `check`, for a call that refuses those snapshots anyway.
pub fn skip<'a>(bytes: &'a [u8], _: &Tuner) -> Result<&'a [u8], Error> {
    Ok(counts_in_front(bytes).and_then(|_| bytes.get(LABEL_SIZE..)).unwrap_or(bytes))
}

/// As release 0.1 wrote them, with no key.
fn counts_in_front(bytes: &[u8]) -> Option<[usize; 2]> {
    counts_in(bytes, 0)
}

/// As release 0.2 wrote them. The key is the snapshot's last word, which tells the label from that
/// of a snapshot that lay there before.
fn counts_after(bytes: &[u8]) -> Option<[usize; 2]> {
    let (run, rest) = bytes.split_at_checked(SnapshotInfo::of(bytes).ok()?.length())?;
    counts_in(rest, u32::from_le_bytes(*run.last_chunk()?))
}

fn counts_in(label: &[u8], key: u32) -> Option<[usize; 2]> {
    let bits = u64::from_le_bytes(*label.first_chunk()?);
    let (counts, proof) = (bits as u32, (bits >> u32::BITS) as u32);
    (proof == !counts ^ key)
        .then_some([counts as u16, (counts >> u16::BITS) as u16].map(usize::from))
}
