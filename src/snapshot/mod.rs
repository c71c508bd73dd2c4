//! A run as bytes. `docs/snapshot-format.md` lays them out.

mod codec;
mod envelope;
mod legacy;

pub use self::envelope::SnapshotInfo;
pub(crate) use self::{codec::*, envelope::*, legacy::*};
