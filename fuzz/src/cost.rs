//! Cost functions, to reach states that take hundreds of consistent values.

use arbitrary::{Result, Unstructured};

use crate::number::maybe;
use crate::outcome::Outcome;
use crate::setup::Shape;
use crate::subject::Point;

#[derive(Clone, Copy, Debug)]
enum Terrain {
    Bowl,
    Valley,
    Kink,
    Slope,
    Ridge,
    Stairs,
    Ripples,
    Logarithm,
}

/// A residual or a limit: a function of one parameter, and of the next.
#[derive(Debug)]
struct Gauge {
    terrain: Terrain,
    index: usize,
    offset: f64,
    scale: f64,
    noise: f64,
}

#[derive(Debug)]
pub struct Cost {
    terrain: Terrain,
    centre: f64,
    scale: f64,
    noise: f64,
    /// The residuals, and then the limits.
    gauges: Vec<Gauge>,
    /// Every so many evaluations, this is told instead.
    glitch: Option<(u64, Outcome)>,
}

impl Terrain {
    fn draw(input: &mut Unstructured) -> Result<Self> {
        use Terrain::*;
        input.choose(&[Bowl, Valley, Kink, Slope, Ridge, Stairs, Ripples, Logarithm]).copied()
    }

    fn height(self, x: f64, other: f64) -> f64 {
        match self {
            Self::Bowl => x * x,
            Self::Valley => x * x + 1e6 * (x - other).powi(2),
            Self::Kink => x.abs(),
            Self::Slope => x,
            Self::Ridge => other * other - x * x / 2.0,
            Self::Stairs => x.abs().floor(),
            Self::Ripples => x * x - 10.0 * (6.0 * x).cos(),
            Self::Logarithm => x.ln(),
        }
    }
}

impl Cost {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let number = |input: &mut Unstructured| shape.width.draw(input);
        let gauge = |input: &mut Unstructured| {
            Ok(Gauge {
                terrain: maybe(input, Terrain::draw)?.unwrap_or(Terrain::Slope),
                index: input.choose_index(shape.dimension)?,
                offset: input.int_in_range(-4..=4)?.into(),
                scale: maybe(input, number)?.unwrap_or(1.0),
                noise: if input.ratio(1, 4)? { number(input)? } else { 0.0 },
            })
        };
        let glitch = |input: &mut Unstructured| {
            Ok((input.int_in_range(1..=40)?, Outcome::draw(input, shape)?))
        };
        Ok(Self {
            terrain: Terrain::draw(input)?,
            centre: number(input)?,
            scale: maybe(input, number)?.unwrap_or(1.0),
            noise: maybe(input, number)?.unwrap_or(0.0),
            gauges: (0..shape.residuals + shape.limits)
                .map(|_| gauge(input))
                .collect::<Result<_>>()?,
            glitch: maybe(input, glitch)?,
        })
    }

    pub fn at(&self, point: &Point, evaluations: u64, shape: Shape) -> Outcome {
        if let Some((period, outcome)) = self.glitch
            && evaluations.is_multiple_of(period)
        {
            return outcome;
        }
        let x = |index: usize| point[index % shape.dimension] - self.centre;
        // The sine of a square is as good as random here, and needs no state.
        let chance = |channel: usize| ((evaluations as f64).powi(2) * channel as f64).sin();
        let height: f64 = (0..shape.dimension).map(|i| self.terrain.height(x(i), x(0))).sum();
        let cost = self.scale * height + self.noise * chance(1);
        let mut outcome = Outcome { cost, ..Outcome::default() };
        let readings =
            outcome.residuals.iter_mut().take(shape.residuals).chain(&mut outcome.limits);
        for ((reading, gauge), channel) in readings.zip(&self.gauges).zip(2..) {
            let height = gauge.terrain.height(x(gauge.index), x(gauge.index + 1));
            *reading = gauge.scale * (height + gauge.offset) + gauge.noise * chance(channel);
        }
        outcome
    }
}
