//! Noise-free costs, scaled so that the optimum is 0 and the start is 1.

use kit::dice::Dice;

use crate::quadratic::quadratic;

/// Makes a landscape of a kind. Every seed gives another rotation and optimum.
pub type Shape = fn(Draws, &mut Dice) -> Landscape;

pub const SHAPES: [(&str, Shape); 13] = [
    ("bowl", bowl),
    ("valley", valley),
    ("near-bound", near_bound),
    ("on-bound", on_bound),
    ("peak", peak),
    ("bent", bent),
    ("saturating", saturating),
    ("cliff", cliff),
    ("edge", edge),
    ("idle", idle),
    ("grid", grid),
    ("kink", kink),
    ("tuned", tuned),
];

/// Not among [`SHAPES`]: its start costs more than 1, and it takes far longer than they do.
pub const ROSENBROCK: (&str, Shape) = ("rosenbrock", rosenbrock);

/// Rounding a bound to `f32` can move it outward.
const ROUNDING: f64 = 1e-6;

type Cost = Box<dyn Fn(&[f64]) -> f64>;

pub struct Landscape {
    pub start: Vec<f64>,
    /// One of them, if there are many.
    pub optimum: Vec<f64>,
    pub step: f64,
    pub bounds: (f64, f64),
    pub whole_numbers: bool,
    raw: Cost,
    unit: f64,
}

impl Landscape {
    /// `n` is even, since some shapes pair their parameters.
    pub fn draw(shape: Shape, n: usize, dice: &mut Dice) -> Self {
        let draws = Draws {
            n,
            centre: dice.point_within(n, 1.0, 3.0),
            near: dice.point_within(n, 0.1, 0.25),
            jitter: dice.point_within(n, 0.8, 1.2),
        };
        shape(draws, dice)
    }

    /// NaN where the experiment fails.
    pub fn cost(&self, point: &[f64]) -> f64 {
        (self.raw)(point) / self.unit
    }

    pub fn contains(&self, point: &[f64]) -> bool {
        point.iter().all(|x| (self.bounds.0 - ROUNDING..=self.bounds.1 + ROUNDING).contains(x))
    }

    fn bounded(
        start: Vec<f64>,
        optimum: Vec<f64>,
        step: f64,
        bounds: (f64, f64),
        raw: impl Fn(&[f64]) -> f64 + 'static,
    ) -> Self {
        let unit = raw(&start);
        Self { start, optimum, step, bounds, whole_numbers: false, raw: Box::new(raw), unit }
    }

    fn open(optimum: Vec<f64>, raw: impl Fn(&[f64]) -> f64 + 'static) -> Self {
        Self::bounded(
            vec![0.0; optimum.len()],
            optimum,
            1.0,
            (f64::NEG_INFINITY, f64::INFINITY),
            raw,
        )
    }
}

/// The random points that a shape may use.
pub struct Draws {
    n: usize,
    /// A few steps from the origin.
    centre: Vec<f64>,
    /// Near the lower bounds of the unit box.
    near: Vec<f64>,
    /// Near 1.
    jitter: Vec<f64>,
}

fn bowl(Draws { centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    Landscape::open(centre.clone(), quadratic(centre, 10.0, dice))
}

fn valley(Draws { centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    Landscape::open(centre.clone(), quadratic(centre, 1000.0, dice))
}

fn near_bound(Draws { n, near, .. }: Draws, dice: &mut Dice) -> Landscape {
    Landscape::bounded(vec![0.6; n], near.clone(), 0.2, (0.0, 1.0), quadratic(near, 10.0, dice))
}

/// A slope presses every other parameter against its lower bound.
fn on_bound(Draws { n, near, .. }: Draws, dice: &mut Dice) -> Landscape {
    let optimum: Vec<f64> = (0..n).map(|i| if i % 2 == 0 { 0.0 } else { 0.2 + near[i] }).collect();
    let bowl = quadratic(optimum.clone(), 10.0, dice);
    let cost = move |x: &[f64]| bowl(x) + x.iter().step_by(2).sum::<f64>();
    Landscape::bounded(vec![0.7; n], optimum, 0.2, (0.0, 1.0), cost)
}

/// Flat far from the optimum.
fn peak(Draws { n, centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    let (start, bowl) = (vec![0.0; n], quadratic(centre.clone(), 4.0, dice));
    let far = bowl(&start);
    Landscape::bounded(start, centre, 1.0, (-10.0, 10.0), move |x| {
        1.0 - (-1.2 * bowl(x) / far).exp()
    })
}

/// The optima lie on a curve, so the mean of good points is a bad point.
fn bent(Draws { n, jitter, .. }: Draws, _: &mut Dice) -> Landscape {
    let miss = |pair: &[f64]| (pair[0] * pair[1] - 4.0).powi(2);
    Landscape::bounded(jitter, vec![2.0; n], 0.5, (0.1, 10.0), move |x| x.chunks(2).map(miss).sum())
}

/// Bent, with a plateau on either side.
fn saturating(Draws { n, jitter, .. }: Draws, _: &mut Dice) -> Landscape {
    let start = jitter.iter().map(|x| 1.6 * x).collect();
    let miss = |pair: &[f64]| (1.0 / (1.0 + (4.0 / (pair[0] * pair[1])).powi(3)) - 0.5).powi(2);
    Landscape::bounded(start, vec![2.0; n], 0.5, (0.1, 10.0), move |x| x.chunks(2).map(miss).sum())
}

/// A steep penalty that the first probes meet, and the optimum does not.
fn cliff(Draws { centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    let room = (centre[0] - centre[1]).max(0.0) + 0.5;
    let bowl = quadratic(centre.clone(), 3.0, dice);
    Landscape::open(centre, move |x| bowl(x) + 1e6 * (x[0] - x[1] - room).max(0.0).powi(2))
}

/// Experiments fail a third of a step past the optimum.
fn edge(Draws { n, centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    let most = centre.iter().sum::<f64>() + 0.3 * (n as f64).sqrt();
    let bowl = quadratic(centre.clone(), 10.0, dice);
    Landscape::open(centre, move |x| if x.iter().sum::<f64>() > most { f64::NAN } else { bowl(x) })
}

/// Half of the parameters do nothing.
fn idle(Draws { n, centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    Landscape::open(centre.clone(), quadratic(centre[..n / 2].to_vec(), 10.0, dice))
}

fn grid(Draws { n, centre, .. }: Draws, dice: &mut Dice) -> Landscape {
    let optimum: Vec<f64> = centre.iter().map(|x| (2.0 * x).round()).collect();
    let bowl = quadratic(optimum.clone(), 3.0, dice);
    Landscape {
        whole_numbers: true,
        ..Landscape::bounded(vec![10.0; n], optimum, 3.0, (0.0, 16.0), bowl)
    }
}

fn kink(Draws { centre, .. }: Draws, _: &mut Dice) -> Landscape {
    Landscape::open(centre.clone(), move |x| {
        x.iter().zip(&centre).map(|(x, c)| (x - c).abs()).sum()
    })
}

/// The start is the optimum already, and the cost is 1 a step away in every parameter.
fn tuned(Draws { near, .. }: Draws, dice: &mut Dice) -> Landscape {
    let step = 0.2;
    let away: Vec<f64> = near.iter().map(|x| x + step).collect();
    let bowl = quadratic(near.clone(), 10.0, dice);
    Landscape {
        unit: bowl(&away),
        ..Landscape::bounded(near.clone(), near, step, (0.0, 1.0), bowl)
    }
}

/// In its own unit, as the literature has it.
fn rosenbrock(Draws { n, .. }: Draws, _: &mut Dice) -> Landscape {
    Landscape { step: 0.5, unit: 1.0, ..Landscape::open(vec![1.0; n], kit::problems::rosenbrock) }
}
