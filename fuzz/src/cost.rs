//! Cost functions, to reach states that take hundreds of consistent values.

use arbitrary::{Result, Unstructured};

use crate::number::{Width, maybe};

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

#[derive(Debug)]
pub struct Cost {
    terrain: Terrain,
    centre: f64,
    scale: f64,
    noise: f64,
    /// Every so many evaluations, this value is told instead.
    glitch: Option<(u64, f64)>,
}

impl Cost {
    pub fn draw(input: &mut Unstructured, width: Width) -> Result<Self> {
        use Terrain::*;
        let number = |input: &mut Unstructured| width.draw(input);
        Ok(Self {
            terrain: *input
                .choose(&[Bowl, Valley, Kink, Slope, Ridge, Stairs, Ripples, Logarithm])?,
            centre: number(input)?,
            scale: maybe(input, number)?.unwrap_or(1.0),
            noise: maybe(input, number)?.unwrap_or(0.0),
            glitch: maybe(input, |input| Ok((input.int_in_range(1..=40)?, number(input)?)))?,
        })
    }

    pub fn at(&self, point: &[f64], evaluations: u64) -> f64 {
        if let Some((period, value)) = self.glitch
            && evaluations.is_multiple_of(period)
        {
            return value;
        }
        let first = point[0] - self.centre;
        let height = |x: f64| match self.terrain {
            Terrain::Bowl => x * x,
            Terrain::Valley => x * x + 1e6 * (x - first).powi(2),
            Terrain::Kink => x.abs(),
            Terrain::Slope => x,
            Terrain::Ridge => first * first - x * x / 2.0,
            Terrain::Stairs => x.abs().floor(),
            Terrain::Ripples => x * x - 10.0 * (6.0 * x).cos(),
            Terrain::Logarithm => x.ln(),
        };
        let height: f64 = point.iter().map(|x| height(x - self.centre)).sum();
        // The sine of a square is as good as random here, and needs no state.
        self.scale * height + self.noise * (evaluations as f64).powi(2).sin()
    }
}
