//! A parameter whose declaration can be read back. Its numbers are whole cells, so sums are exact.

use proptest::option;
use proptest::prelude::*;

use crate::in_f32::*;

pub const CELL: f32 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    start: f32,
    step: Option<f32>,
    bounds: Option<(f32, f32)>,
    on_grid: bool,
    log_scale: bool,
    pub max_move: Option<f32>,
}

fn cells(counts: std::ops::Range<u8>) -> impl Strategy<Value = f32> {
    counts.prop_map(|count| f32::from(count) * CELL)
}

impl Knob {
    pub fn any() -> impl Strategy<Value = Self> {
        // A start on a bound is common, and so, with both, is a fixed parameter.
        let room = || prop_oneof![1 => Just(0.0), 3 => cells(1..32)];
        let rooms = option::weighted(0.6, (room(), room()));
        let flags = [prop::bool::weighted(0.3); 2];
        (cells(1..32), option::of(cells(1..16)), rooms, flags, option::weighted(0.3, cells(1..8)))
            .prop_map(|(start, step, rooms, [on_grid, log_scale], max_move)| {
                let floor = if log_scale { CELL } else { f32::MIN };
                let bounds = rooms.map(|(below, above)| (floor.max(start - below), start + above));
                Self { start, step, bounds, on_grid, log_scale, max_move }
            })
    }

    pub fn param(self) -> Param<f32> {
        let param = Param::new(self.start);
        let param = self.step.map_or(param, |step| param.step(step));
        let param = self.bounds.map_or(param, |(lower, upper)| param.bounds(lower, upper));
        let param = self.max_move.map_or(param, |max_move| param.max_move(max_move));
        let param = if self.on_grid { param.resolution(CELL) } else { param };
        if self.log_scale { param.log_scale() } else { param }
    }

    pub fn admits(&self, value: f32) -> bool {
        value.is_finite()
            && (value > 0.0 || !self.log_scale)
            && (value % CELL == 0.0 || !self.on_grid)
            && self.bounds.is_none_or(|(lower, upper)| (lower..=upper).contains(&value))
    }

    pub fn clamp(&self, value: f32) -> f32 {
        self.bounds.map_or(value, |(lower, upper)| value.clamp(lower, upper))
    }
}

pub fn admit(knobs: &[Knob], point: &Point) -> bool {
    knobs.iter().zip(point).all(|(knob, &value)| knob.admits(value))
        && point[knobs.len()..].iter().all(|&padding| padding == 1.0)
}
