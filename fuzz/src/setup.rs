//! An optimizer's type and configuration, as plain data.

use arbitrary::{Result, Unstructured};
use vmrp::Stall;

use crate::number::{Width, maybe};
use crate::subject::{DIMENSIONS, METHODS};

/// What the type parameters of an optimizer say.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: Width,
    pub dimension: usize,
    pub method: &'static str,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub params: Vec<Declared>,
    pub seed: u64,
    pub budget: Option<u64>,
    pub target: Option<f64>,
    pub noise: Option<f64>,
    pub stall: Stall,
    pub maximize: bool,
    pub learn_on_demand: bool,
}

#[derive(Clone, Debug)]
pub struct Declared {
    pub start: f64,
    pub step: Option<f64>,
    pub bounds: Option<(f64, f64)>,
    pub resolution: Option<f64>,
    pub max_move: Option<f64>,
    pub log_scale: bool,
}

impl Shape {
    pub fn draw(input: &mut Unstructured) -> Result<Self> {
        Ok(Self {
            width: *input.choose(&[Width::F32, Width::F64])?,
            dimension: *input.choose(&DIMENSIONS)?,
            method: input.choose(&METHODS)?,
        })
    }
}

impl Setup {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let Shape { width, dimension, .. } = shape;
        Ok(Self {
            params: (0..dimension).map(|_| Declared::draw(input, width)).collect::<Result<_>>()?,
            seed: input.arbitrary()?,
            budget: maybe(input, |input| input.int_in_range(0..=1000))?,
            target: maybe(input, |input| width.draw(input))?,
            noise: maybe(input, |input| width.draw(input))?,
            stall: *input.choose(&[Stall::Stop, Stall::Restart, Stall::Track])?,
            maximize: input.arbitrary()?,
            learn_on_demand: input.arbitrary()?,
        })
    }
}

impl Declared {
    fn draw(input: &mut Unstructured, width: Width) -> Result<Self> {
        let number = |input: &mut Unstructured| width.draw(input);
        let declared = Self {
            start: number(input)?,
            step: maybe(input, number)?,
            bounds: maybe(input, |input| Ok((number(input)?, number(input)?)))?,
            resolution: maybe(input, number)?,
            max_move: maybe(input, number)?,
            log_scale: input.arbitrary()?,
        };
        // Nearly every declaration drawn freely is refused, so most are brought within the rules.
        Ok(if input.ratio(7, 8)? { declared.repaired(width) } else { declared })
    }

    /// The bounds become distances from the start.
    fn repaired(self, width: Width) -> Self {
        let length = |length: Option<f64>| length.map(f64::abs).filter(|&length| length > 0.0);
        let resolution = length(self.resolution);
        let on_grid = |cell: f64| width.round((self.start / cell).round() * cell);
        let start = resolution.map(on_grid).filter(|start| start.is_finite()).unwrap_or(self.start);
        let bounds = self.bounds.map(|(below, above)| {
            (width.round(start - below.abs()), width.round(start + above.abs()))
        });
        Self {
            start,
            step: length(self.step),
            bounds,
            resolution,
            max_move: length(self.max_move).map(|cap| cap.max(resolution.unwrap_or(0.0))),
            log_scale: self.log_scale && bounds.map_or(start, |(lower, _)| lower) > 0.0,
        }
    }
}
