//! A run as bytes. `docs/snapshot-format.md` lays them out.

mod codec;
mod envelope;
mod layout;
mod legacy;

pub(crate) use self::codec::{Empty, Extent, Reader, Stored, Writer, stored_enum};
pub use self::envelope::SnapshotInfo;
pub(crate) use self::envelope::{Envelope, Opened};
pub(crate) use self::layout::stored;
pub(crate) use self::legacy::{Learned, Legacy, earlier_size};
