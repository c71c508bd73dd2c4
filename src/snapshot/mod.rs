//! A run as bytes. `docs/snapshot-format.md` lays them out.

mod codec;
mod envelope;
mod legacy;

pub(crate) use self::codec::{Empty, Extent, Reader, Stored, Writer};
pub use self::envelope::SnapshotInfo;
pub(crate) use self::envelope::{Envelope, Opened};
pub(crate) use self::legacy::{Learned, Legacy, earlier_size};
