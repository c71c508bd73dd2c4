//! The frozen snapshots of format 2, and the declarations that they were saved under.

use crate::number::Width;
use crate::setup::{Declared, Setup, Shape};

macro_rules! frozen {
    ($name:literal) => {
        include_bytes!(concat!("../../tests/snapshot/fixtures/2.1/", $name, ".bin"))
    };
}

/// The one that an optimizer of this shape opens, if there is one.
pub fn snapshot(shape: Shape) -> &'static [u8] {
    match (shape.method, shape.width, shape.residuals) {
        ("Adaptive", Width::F32, 1..) => frozen!("Adaptive-f32-R3-L2"),
        ("Adaptive", Width::F64, _) => frozen!("Adaptive-f64-R0-L2"),
        ("OnePlusOneEs", ..) => frozen!("OnePlusOneEs-f32"),
        ("VariableMetric", ..) => frozen!("VariableMetric-f64"),
        _ => frozen!("Adaptive-f32"),
    }
}

/// `setup` with their parameters and their goal.
pub fn declarations(setup: &Setup, shape: Shape) -> Setup {
    let lowest = shape.width.round(0.1);
    let params = [
        Declared { bounds: Some((0.0, 4.0)), ..Declared::plain(1.0) },
        Declared::fixed(0.5),
        Declared { bounds: Some((lowest, f64::INFINITY)), log_scale: true, ..Declared::plain(5.0) },
        Declared {
            step: Some(2.0),
            resolution: Some(0.25),
            max_move: Some(2.0),
            ..Declared::plain(10.0)
        },
        Declared { step: Some(1.0), ..Declared::plain(2.0) },
    ];
    Setup { params: params[..shape.dimension].into(), maximize: false, ..setup.clone() }
}
