//! An optimizer's type and configuration, as plain data.

use arbitrary::{Result, Unstructured};
use vmrp::Stall;

use crate::number::{Width, maybe};
use crate::subject::SHAPES;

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
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub params: Vec<Declared>,
    pub seed: u64,
    pub budget: Option<u64>,
    pub target: Option<f64>,
    pub noise: Option<f64>,
    pub tolerance: Option<f64>,
    pub stall: Stall,
    pub maximize: bool,
    pub learn_on_demand: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
        let row = input.choose(SHAPES)?;
        input.choose(row).copied()
    }

    pub fn is_default(&self) -> bool {
        self.method == "Adaptive"
    }
}

impl Setup {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let Shape { width, dimension, .. } = shape;
        // A negative one is refused, so few stay negative.
        let size = |input: &mut Unstructured| {
            width.draw(input).map(|x| if x == -1.0 { x } else { x.abs() })
        };
        Ok(Self {
            params: (0..dimension).map(|_| Declared::draw(input, width)).collect::<Result<_>>()?,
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

    pub fn has_move_cap(&self) -> bool {
        self.params.iter().any(|param| param.max_move.is_some_and(f64::is_finite))
    }

    /// Whether only the seed differs. As in a snapshot, −0 is not 0.
    pub fn is_like(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{:?}", Self { seed: self.seed, ..other.clone() })
    }
}

impl Declared {
    pub fn plain(start: f64) -> Self {
        Self { start, step: None, bounds: None, resolution: None, max_move: None, log_scale: false }
    }

    pub fn holds(&self, x: f64) -> bool {
        (x > 0.0 || !self.log_scale) && self.bounds.is_none_or(|(low, high)| low <= x && x <= high)
    }

    pub fn draw(input: &mut Unstructured, width: Width) -> Result<Self> {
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
        let length =
            |length: Option<f64>| length.map(f64::abs).filter(|&x| x > 0.0 && x.is_finite());
        let resolution = length(self.resolution);
        let on_grid = |cell: f64| width.round((self.start / cell).round() * cell);
        let start = resolution.map_or(self.start, on_grid);
        let start = if start.is_finite() { start } else { 0.0 };
        // `max` makes a NaN 0.
        let bound = |distance: f64, sign: f64| width.round(start + sign * distance.abs().max(0.0));
        let bounds = self.bounds.map(|(below, above)| (bound(below, -1.0), bound(above, 1.0)));
        let least_cap = resolution
            .unwrap_or(0.0)
            .max(width.round(start.abs() * width.epsilon() * CAP_ROUNDINGS));
        Self {
            start,
            step: length(self.step),
            bounds,
            resolution,
            max_move: length(self.max_move).map(|cap| cap.max(least_cap)),
            log_scale: self.log_scale && bounds.map_or(start, |(lower, _)| lower) > 0.0,
        }
    }
}
