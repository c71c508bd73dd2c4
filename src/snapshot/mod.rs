//! A run as bytes. `docs/snapshot-format.md` lays them out.

mod codec;
mod envelope;
mod legacy;

pub(crate) use self::codec::{Batch, Empty, Extent, Reader, Stored, Writer};
pub use self::envelope::SnapshotInfo;
pub(crate) use self::envelope::{Envelope, Opened, require};
pub(crate) use self::legacy::{Legacy, earlier_size};
