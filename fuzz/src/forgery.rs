//! Bytes that pass a snapshot's checksum, and may hold anything.

use arbitrary::{Result, Unstructured};

use crate::number::{Width, maybe};

#[path = "../../tests/snapshot/seal.rs"]
mod seal;

/// Each edit is likely to be refused, so more would seldom get through together.
const MOST_EDITS: usize = 6;

#[derive(Debug)]
pub enum Forgery {
    Raw(Vec<u8>),
    /// A real snapshot, cut or padded to `length`, with bytes written over it at each offset.
    Edited {
        length: Option<usize>,
        edits: Vec<(usize, Vec<u8>)>,
    },
}

impl Forgery {
    pub fn draw(input: &mut Unstructured, width: Width) -> Result<Self> {
        if input.ratio(1, 16)? {
            return Ok(Self::Raw(input.arbitrary()?));
        }
        let length = maybe(input, |input| input.int_in_range(0..=2000))?;
        let edits = (0..input.int_in_range(1..=MOST_EDITS)?).map(|_| draw_edit(input, width));
        Ok(Self::Edited { length, edits: edits.collect::<Result<_>>()? })
    }

    pub fn apply(&self, mut snapshot: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Raw(bytes) => snapshot.clone_from(bytes),
            Self::Edited { length, edits } => {
                for (offset, bytes) in edits {
                    let offset = offset.checked_rem(snapshot.len()).unwrap_or(0);
                    snapshot[offset..].iter_mut().zip(bytes).for_each(|(old, new)| *old = *new);
                }
                snapshot.resize(length.unwrap_or(snapshot.len()), 0);
            }
        }
        seal::seal(&mut snapshot);
        snapshot
    }
}

fn draw_edit(input: &mut Unstructured, width: Width) -> Result<(usize, Vec<u8>)> {
    let offset = input.arbitrary::<u16>()?.into();
    let bytes = match input.int_in_range(0..=3)? {
        0 => vec![input.int_in_range(0..=8)?],
        1 => vec![input.arbitrary()?; input.int_in_range(1..=64)?],
        2 => width.bytes(width.draw(input)?),
        _ => width.bytes(width.draw(input)?).repeat(input.int_in_range(1..=5)?),
    };
    Ok((offset, bytes))
}
