//! An optimizer's type and configuration, drawn from a fuzzer's bytes.

use arbitrary::{Result, Unstructured};
use kit::declared::Declared;
use kit::setup::Setup;
use vmrp::Stall;

use crate::number::{Width, maybe};
use crate::subject::{SHAPES, Subject};

/// A move cap of fewer roundings of the start is refused.
const CAP_ROUNDINGS: f64 = 16.0;

/// What the type parameters of an optimizer say.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: Width,
    pub dimension: usize,
    pub method: &'static str,
    pub residuals: usize,
    pub limits: usize,
    pub empty: fn() -> Box<dyn Subject>,
}

impl Shape {
    pub fn draw(input: &mut Unstructured) -> Result<Self> {
        let row = input.choose(SHAPES)?;
        input.choose(row).copied()
    }

    pub fn is_default(&self) -> bool {
        self.method == "Adaptive"
    }
}

pub fn draw_setup(input: &mut Unstructured, shape: Shape) -> Result<Setup> {
    let Shape { width, dimension, .. } = shape;
    // A negative one is refused, so few stay negative.
    let size =
        |input: &mut Unstructured| width.draw(input).map(|x| if x == -1.0 { x } else { x.abs() });
    Ok(Setup {
        params: (0..dimension).map(|_| draw_param(input, width)).collect::<Result<_>>()?,
        used: None,
        seed: input.arbitrary()?,
        budget: maybe(input, |input| input.int_in_range(0..=1000))?,
        target: maybe(input, |input| width.draw(input))?,
        noise: maybe(input, size)?,
        tolerance: maybe(input, size)?.filter(|_| shape.is_default()),
        stall: *input.choose(&[Stall::Stop, Stall::Restart, Stall::Track])?,
        // With residuals it is refused.
        maximize: input.ratio(1, if shape.residuals > 0 { 16 } else { 2 })?,
        learn_on_demand: input.arbitrary()?,
    })
}

/// Whether only the seed differs. As in a snapshot, −0 is not 0.
pub fn are_alike(one: &Setup, other: &Setup) -> bool {
    format!("{one:?}") == format!("{:?}", Setup { seed: one.seed, ..other.clone() })
}

pub fn draw_param(input: &mut Unstructured, width: Width) -> Result<Declared> {
    let number = |input: &mut Unstructured| width.draw(input);
    let declared = Declared {
        start: number(input)?,
        step: maybe(input, number)?,
        bounds: maybe(input, |input| Ok((number(input)?, number(input)?)))?,
        resolution: maybe(input, number)?,
        max_move: maybe(input, number)?,
        log_scale: input.arbitrary()?,
    };
    // Nearly every declaration drawn freely is refused, so most are brought within the rules.
    Ok(if input.ratio(7, 8)? { repaired(declared, width) } else { declared })
}

/// The bounds become distances from the start.
fn repaired(declared: Declared, width: Width) -> Declared {
    let length = |length: Option<f64>| length.map(f64::abs).filter(|&x| x > 0.0 && x.is_finite());
    let resolution = length(declared.resolution);
    let on_grid = |cell: f64| width.round((declared.start / cell).round() * cell);
    let start = resolution.map_or(declared.start, on_grid);
    let start = if start.is_finite() { start } else { 0.0 };
    // `max` makes a NaN 0.
    let bound = |distance: f64, sign: f64| width.round(start + sign * distance.abs().max(0.0));
    let bounds = declared.bounds.map(|(below, above)| (bound(below, -1.0), bound(above, 1.0)));
    let least_cap =
        resolution.unwrap_or(0.0).max(width.round(start.abs() * width.epsilon() * CAP_ROUNDINGS));
    Declared {
        start,
        step: length(declared.step),
        bounds,
        resolution,
        max_move: length(declared.max_move).map(|cap| cap.max(least_cap)),
        log_scale: declared.log_scale && bounds.map_or(start, |(lower, _)| lower) > 0.0,
    }
}
