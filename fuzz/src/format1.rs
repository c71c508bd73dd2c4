//! Writes snapshots of format 1, as `docs/snapshot-format.md` lays them out.

use arbitrary::{Result, Unstructured};

use crate::number::maybe;
use crate::setup::{Setup, Shape};
use crate::subject::{Answer, View};

/// Where the current format has them.
const HEADER_SIZE: usize = 16;
const METHOD: usize = 13;
const FINGERPRINTS: usize = 36;

/// The fields that no getter gives.
#[derive(Debug)]
pub struct Format1 {
    has_same_params: bool,
    status: u8,
    is_doubtful: bool,
    unit: f64,
    coordinate: f64,
    curvature: f64,
    diagonal: f64,
}

impl Format1 {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let number = |input: &mut Unstructured| -> Result<f64> {
            Ok(maybe(input, |input| shape.width.draw(input))?.unwrap_or(1.0))
        };
        Ok(Self {
            has_same_params: input.arbitrary()?,
            status: input.int_in_range(0..=4)?,
            is_doubtful: input.arbitrary()?,
            unit: number(input)?.abs(),
            coordinate: number(input)?,
            curvature: number(input)?.abs(),
            diagonal: number(input)?,
        })
    }

    /// The run that has this `snapshot` and `view`, with room for a checksum.
    pub fn write(&self, snapshot: &[u8], view: &View, setup: &Setup, shape: Shape) -> Vec<u8> {
        let n = shape.dimension;
        let floats = |numbers: &[f64]| -> Vec<u8> {
            numbers.iter().flat_map(|&number| shape.width.bytes(number)).collect()
        };
        let option = |value: Option<f64>| {
            let signed = value.map(|value| if setup.maximize { -value } else { value });
            [vec![signed.is_some().into()], floats(&[signed.unwrap_or(0.0)])].concat()
        };
        let entry = |of: &Answer| [floats(&of.point[..n]), option(of.value)].concat();
        let counters = [u64::MAX, view.evaluations, view.failures, view.id.to_bits()];
        let mut bytes = [
            snapshot[..HEADER_SIZE].to_vec(),
            snapshot[FINGERPRINTS..][..4 * n].to_vec(),
            floats(&vec![self.unit; n]),
            vec![setup.maximize.into()],
            option(setup.target),
            counters.map(u64::to_le_bytes).concat(),
            floats(&view.query[..n]),
            vec![self.status, setup.stall as u8],
            view.restarts.to_le_bytes().into(),
            entry(&view.best),
            entry(&view.solution),
            vec![self.is_doubtful.into(), 0, 0],
            floats(&vec![self.coordinate; n]),
            floats(&[0.0, 1.0, self.curvature]),
            [&setup.seed.to_le_bytes()[..], &[1]].concat(),
            floats(&[view.noise, 0.0]),
            [vec![0], floats(&vec![0.0; n + 1]), vec![0; 2]].concat(),
            floats(&self.matrix(shape)),
            if shape.method == "VariableMetric" { vec![1, 0, 0, 0, 0, 0] } else { vec![] },
            vec![0; 4],
        ]
        .concat();
        bytes[4..8].copy_from_slice(&[1, 0, 1, 0]);
        // It came out of the default method, whose snapshots it opens.
        if shape.method == "Lean" {
            bytes[METHOD] = 0;
        }
        bytes[HEADER_SIZE] ^= u8::from(!self.has_same_params);
        bytes
    }

    fn matrix(&self, shape: Shape) -> Vec<f64> {
        let is_stored = |&(i, j): &(usize, usize)| match shape.method {
            "Adaptive" | "Lean" | "FixedMetric" => true,
            "VariableMetric" => j >= i,
            _ => false,
        };
        let places = (0..shape.dimension).flat_map(|i| (0..shape.dimension).map(move |j| (i, j)));
        places.filter(is_stored).map(|(i, j)| if i == j { self.diagonal } else { 0.0 }).collect()
    }
}
