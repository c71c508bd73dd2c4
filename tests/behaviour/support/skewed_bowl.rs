//! A problem that can be told as one number, as residuals, and with a limit.

use std::array::from_fn;

use super::{Chance, Config, N, Param, Real, config, dot, minus, squares};

/// A mildly skewed bowl with a minimum of 0 at `centre`. It comes with a flat, slanted limit that
/// cuts the centre off, leaves the start at 0 well inside, and makes `corner` the best point.
pub struct SkewedBowl<const K: usize> {
    pub rows: [[Real; K]; K],
    pub centre: [Real; K],
    pub corner: [Real; K],
    pub normal: [Real; K],
}

impl<const K: usize> SkewedBowl<K> {
    /// Its draws are not those of a run with the same seed.
    pub fn new(seed: u64) -> Self {
        let mut chance = Chance::new(!seed);
        loop {
            let bowl = Self::draw(&mut chance);
            if bowl.excess(&[0.0; K]) < -0.5 {
                return bowl;
            }
        }
    }

    fn draw(chance: &mut Chance) -> Self {
        let rows: [[Real; K]; K] =
            from_fn(|i| from_fn(|j| chance.between(-0.3, 0.3) + Real::from(i == j)));
        let centre = from_fn(|_| chance.between(1.0, 2.0));
        let corner = centre.map(|x| x * chance.between(0.3, 0.8));
        let misfit = rows.map(|row| dot(&row, &minus(&centre, &corner)));
        let downhill: [Real; K] = from_fn(|j| dot(&rows.map(|row| row[j]), &misfit));
        let normal = downhill.map(|slope| slope / squares(&downhill).sqrt());
        Self { rows, centre, corner, normal }
    }

    /// Parameters that start at 0, between −5 and 5. Their default step is 2.
    pub fn config(&self, budget: u64) -> Config<Real, N> {
        config(&[Param::new(0.0).bounds(-5.0, 5.0); K]).budget(budget)
    }

    pub fn residuals(&self, point: &[Real]) -> [Real; K] {
        self.rows.map(|row| dot(&row, &minus(point, &self.centre)))
    }

    pub fn cost(&self, point: &[Real]) -> Real {
        squares(&self.residuals(point))
    }

    /// The distance beyond the limit; negative inside.
    pub fn excess(&self, point: &[Real]) -> Real {
        dot(&self.normal, &minus(point, &self.corner))
    }

    /// The share of the gain within the limit that is still to be had: 1 at the start, 0 at best.
    pub fn left(&self, point: &[Real]) -> Real {
        let best = self.cost(&self.corner);
        (self.cost(point) - best) / (self.cost(&[0.0; K]) - best)
    }
}
