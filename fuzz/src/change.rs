//! An edit to a configuration. Most leave much of it as it was, so that the run has a lot to keep.

use arbitrary::{Result, Unstructured};
use kit::declared::Declared;
use kit::setup::Setup;

use crate::number::maybe;
use crate::setup::{Shape, draw_param, draw_setup};

#[derive(Debug)]
pub struct Change {
    params: Vec<(usize, Edit)>,
    /// One bit for each setting that is taken from the setup.
    settings: Option<(u8, Setup)>,
}

#[derive(Debug)]
enum Edit {
    Replace(Declared),
    /// Distances from the start.
    Bounds(Option<(f64, f64)>),
    Fix,
    Step(Option<f64>),
    Resolution(Option<f64>),
    MaxMove(Option<f64>),
    OtherScale,
}

impl Change {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let params = (0..input.int_in_range(0..=shape.dimension)?)
            .map(|_| Ok((input.choose_index(shape.dimension)?, Edit::draw(input, shape)?)))
            .collect::<Result<_>>()?;
        let no_params = Shape { dimension: 0, ..shape };
        let settings =
            maybe(input, |input| Ok((input.arbitrary()?, draw_setup(input, no_params)?)))?;
        Ok(Self { params, settings })
    }

    pub fn apply(&self, old: &Setup, shape: Shape) -> Setup {
        let mut new = old.clone();
        for (index, edit) in &self.params {
            edit.apply(&mut new.params[*index], shape);
        }
        if let Some((mask, other)) = &self.settings {
            let from = |bit: u8| if mask >> bit & 1 == 1 { other } else { old };
            (new.seed, new.budget, new.target) = (from(0).seed, from(1).budget, from(2).target);
            (new.noise, new.stall, new.maximize) = (from(3).noise, from(4).stall, from(5).maximize);
            (new.learn_on_demand, new.tolerance) = (from(6).learn_on_demand, from(7).tolerance);
        }
        new
    }
}

impl Edit {
    fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let length = |input: &mut Unstructured| shape.width.draw(input).map(f64::abs);
        Ok(match input.int_in_range(0..=6)? {
            0 => Self::Replace(draw_param(input, shape.width)?),
            1 => Self::Bounds(maybe(input, |input| Ok((length(input)?, length(input)?)))?),
            2 => Self::Fix,
            3 => Self::Step(maybe(input, length)?),
            4 => Self::Resolution(maybe(input, length)?),
            5 => Self::MaxMove(maybe(input, length)?),
            _ => Self::OtherScale,
        })
    }

    fn apply(&self, param: &mut Declared, shape: Shape) {
        let start = param.start;
        let around =
            |(below, above)| (shape.width.round(start - below), shape.width.round(start + above));
        match *self {
            Self::Replace(other) => *param = other,
            Self::Bounds(distances) => param.bounds = distances.map(around),
            Self::Fix => param.bounds = Some((start, start)),
            Self::Step(step) => param.step = step,
            Self::Resolution(resolution) => param.resolution = resolution,
            Self::MaxMove(cap) => param.max_move = cap,
            Self::OtherScale => param.log_scale ^= true,
        }
    }
}
