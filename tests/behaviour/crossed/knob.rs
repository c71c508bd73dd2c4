//! Parameters whose numbers are whole cells, so that sums are exact.

use proptest::option;
use proptest::prelude::*;

use crate::in_f32::*;

pub const CELL: f32 = 0.125;

fn cells(counts: std::ops::Range<u8>) -> impl Strategy<Value = f32> {
    counts.prop_map(|count| f32::from(count) * CELL)
}

pub fn any_knob() -> impl Strategy<Value = Declared> {
    // A start on a bound is common, and so, with both, is a fixed parameter.
    let room = || prop_oneof![1 => Just(0.0), 3 => cells(1..32)];
    let rooms = option::weighted(0.6, (room(), room()));
    let flags = [prop::bool::weighted(0.3); 2];
    (cells(1..32), option::of(cells(1..16)), rooms, flags, option::weighted(0.3, cells(1..8)))
        .prop_map(|(start, step, rooms, [on_grid, log_scale], max_move)| {
            let floor = if log_scale { CELL } else { f32::MIN };
            let bounds = rooms.map(|(below, above)| (floor.max(start - below), start + above));
            Declared {
                start,
                step,
                bounds,
                resolution: on_grid.then_some(CELL),
                max_move,
                log_scale,
            }
        })
}

pub fn admit(knobs: &[Declared], point: &Point) -> bool {
    knobs.iter().zip(point).all(|(knob, &value)| knob.admits(value, 0.0))
        && point[knobs.len()..].iter().all(|&padding| padding == 1.0)
}
