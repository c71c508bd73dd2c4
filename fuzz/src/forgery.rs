//! Bytes that pass a snapshot's checksum, and may hold anything.

use arbitrary::{Result, Unstructured};

use crate::call::MOST_BYTES;
use crate::change::Change;
use crate::cost::Cost;
use crate::format1::Format1;
use crate::format2;
use crate::number::Width;
use crate::setup::{Declared, Setup, Shape};
use crate::subject::{self, Opening, Subject};

#[path = "../../tests/snapshot/seal.rs"]
mod seal;

/// Each edit is likely to be refused, so more would seldom get through together.
const MOST_EDITS: usize = 6;
/// Its offset in the header.
const REVISION: usize = 6;

/// A snapshot, with bytes written over it at each offset, and cut or padded to `length`.
#[derive(Debug)]
pub struct Forgery {
    pub opening: Opening,
    source: Source,
    edits: Vec<(usize, Vec<u8>)>,
    length: Option<usize>,
}

#[derive(Debug)]
enum Source {
    Raw(Vec<u8>),
    Own,
    /// As a release with another work revision would have it.
    OtherRevision,
    Reconfigured(Change),
    /// From a run of another type, which may differ only by padding.
    Sibling {
        shape: Shape,
        cost: Cost,
        evaluations: u64,
    },
    Format1(Format1),
    Format2,
}

impl Forgery {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        use Opening::*;
        let opening = *input.choose(&[Restore, Restore, RestoreCurrent, CarryOver, CarryOver])?;
        let source = match input.int_in_range(0..=21)? {
            0..=6 => Source::Own,
            7 | 8 => Source::OtherRevision,
            9 | 10 => Source::Reconfigured(Change::draw(input, shape)?),
            11..=14 => Source::Format1(Format1::draw(input, shape)?),
            15..=18 => Source::Format2,
            19 | 20 => {
                let shape = Shape::draw(input)?;
                let (cost, evaluations) = (Cost::draw(input, shape)?, input.int_in_range(0..=60)?);
                Source::Sibling { shape, cost, evaluations }
            }
            _ => Source::Raw(input.arbitrary()?),
        };
        let length = input.ratio(1, 8)?.then(|| input.int_in_range(0..=MOST_BYTES)).transpose()?;
        let edits = (0..input.int_in_range(0..=MOST_EDITS)?).map(|_| draw_edit(input, shape.width));
        Ok(Self { opening, source, edits: edits.collect::<Result<_>>()?, length })
    }

    pub fn is_of_format_2(&self) -> bool {
        matches!(self.source, Source::Format2)
    }

    pub fn apply(&self, subject: &dyn Subject, setup: Option<&Setup>, shape: Shape) -> Vec<u8> {
        let mut bytes = subject.snapshot();
        match (&self.source, setup) {
            (Source::Raw(raw), _) => bytes.clone_from(raw),
            (Source::Format2, _) => bytes = format2::snapshot(shape).into(),
            (Source::Own, _) | (_, None) => {}
            (Source::OtherRevision, _) => bytes[REVISION] ^= 0x80,
            (Source::Reconfigured(change), Some(setup)) => {
                let mut other = subject.duplicate();
                let _ = other.reconfigure(&change.apply(setup, shape));
                bytes = other.snapshot();
            }
            (Source::Sibling { shape, cost, evaluations }, Some(setup)) => {
                bytes = run_of(*shape, setup, cost, *evaluations).snapshot();
            }
            (Source::Format1(old), Some(setup)) => {
                bytes = old.write(&bytes, &subject.view(), setup, shape);
            }
        }
        for (offset, edit) in &self.edits {
            let offset = offset.checked_rem(bytes.len()).unwrap_or(0);
            bytes[offset..].iter_mut().zip(edit).for_each(|(old, new)| *old = *new);
        }
        bytes.resize(self.length.unwrap_or(bytes.len()), 0);
        seal::seal(&mut bytes);
        bytes
    }
}

/// With the parameters of `setup`, cut or padded to this shape.
fn run_of(shape: Shape, setup: &Setup, cost: &Cost, evaluations: u64) -> Box<dyn Subject> {
    let (mut run, mut setup) = (subject::empty(shape), setup.clone());
    setup.params.resize(shape.dimension, Declared::fixed(0.0));
    let _ = run.reset(&setup);
    for count in 0..evaluations {
        run.tell(&cost.at(&run.view().query, count, shape));
    }
    run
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
