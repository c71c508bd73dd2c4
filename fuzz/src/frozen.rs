//! The frozen snapshots of formats 1, 2 and 3, and the declarations that they were saved under.

use kit::setup::{FROZEN_PARAMS, Setup};

use crate::number::Width;
use crate::setup::Shape;

macro_rules! frozen {
    ($name:literal in $($format:literal)*) => {
        [$(include_bytes!(concat!("../../tests/snapshot/fixtures/", $format, "/", $name, ".bin"))),*]
    };
}

/// Three that an optimizer of this shape opens, if it has five parameters.
pub fn snapshots(shape: Shape) -> [&'static [u8]; 3] {
    match (shape.method, shape.width, shape.residuals) {
        ("Adaptive", Width::F32, 1..) => frozen!("Adaptive-f32-R3-L2" in "2.1" "3.1" "3.1"),
        ("Adaptive", Width::F64, _) => frozen!("Adaptive-f64-R0-L2" in "2.1" "3.1" "3.1"),
        ("OnePlusOneEs", ..) => frozen!("OnePlusOneEs-f32" in "1.1" "2.1" "3.1"),
        ("VariableMetric", ..) => frozen!("VariableMetric-f64" in "1.1" "2.1" "3.1"),
        _ => frozen!("Adaptive-f32" in "1.1" "2.1" "3.1"),
    }
}

/// `setup` with their parameters and their goal.
pub fn declarations(setup: &Setup, shape: Shape) -> Setup {
    let params = FROZEN_PARAMS.map(|param| param.map(|number| shape.width.round(number)));
    Setup { params: params[..shape.dimension].into(), maximize: false, ..setup.clone() }
}
