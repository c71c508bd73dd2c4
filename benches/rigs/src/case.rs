//! Which rig a run is made on.

use clap::{Args, value_parser};
use kit::declared::Declared;
use kit::dice::Dice;
use kit::extras::Extras;
use kit::setup::Setup;
use kit::summary::distinct;
use kit::tuner::Tuner;

use crate::flaw::{self, FLAWS, Flaw};
use crate::landscape::{Landscape, ROSENBROCK, SHAPES, Shape};
use crate::limit;
use crate::sensor::{EXACT, SENSORS, Sensor};

/// Smaller problems are padded with fixed parameters.
pub const CAPACITY: usize = 12;

#[derive(Clone, Copy)]
pub struct Case {
    /// Of the landscape, and of the sensor or flaw.
    pub names: [&'static str; 2],
    pub shape: Shape,
    pub sensor: Sensor,
    pub flaw: Option<Flaw>,
    pub n: usize,
    pub seed: u64,
}

/// An optimizer in `f32`, with `L` limits.
pub fn start<M: Extras<f32, CAPACITY, 0, L>, const L: usize>(
    setup: &Setup,
) -> impl Tuner<CAPACITY> + use<M, L> {
    kit::tuner::start::<f32, CAPACITY, M, 0, L>(setup)
}

impl Case {
    /// # Errors
    /// If no landscape or no sensor has that name.
    pub fn named(landscape: &str, sensor: &str, n: usize, seed: u64) -> Result<Self, String> {
        let shape = SHAPES.into_iter().chain([ROSENBROCK]).find(|shape| shape.0 == landscape);
        let shape = shape.ok_or(format!("no landscape is named {landscape:?}"))?;
        let found = SENSORS.into_iter().chain([EXACT]).find(|found| found.0 == sensor);
        let sensor = found.ok_or(format!("no sensor is named {sensor:?}"))?;
        let names = [shape.0, sensor.0];
        Ok(Self { names, shape: shape.1, sensor: sensor.1, flaw: None, n, seed })
    }

    /// The landscape, and the dice that go on to give the noise.
    pub fn draw(&self) -> (Landscape, Dice) {
        let mut dice = Dice::new(self.seed * 1000 + self.n as u64);
        (Landscape::draw(self.shape, self.n, &mut dice), dice)
    }

    /// The optimizer is told only start, step, bounds and grid.
    pub fn setup(&self) -> Setup {
        let (land, _) = self.draw();
        let (step, resolution) = (Some(land.step), land.whole_numbers.then_some(1.0));
        let shared = Declared { step, bounds: Some(land.bounds), resolution, ..Default::default() };
        let params = land.start.iter().map(|&start| Declared { start, ..shared }).collect();
        Setup { params, seed: self.seed, ..Setup::default() }
    }

    pub fn has_limit(&self) -> bool {
        matches!(self.flaw, Some(Flaw::Limit(_)))
    }
}

#[derive(Args)]
pub struct Plan {
    /// Numbers of parameters: even, up to 12
    #[arg(long, value_delimiter = ',', default_value = "2,6", value_parser = size)]
    pub sizes: Vec<usize>,
    /// Runs for each landscape, sensor and size
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    pub seeds: u32,
    /// The seed of the first of those runs
    #[arg(long, default_value_t = 0)]
    pub first_seed: u32,
}

impl Plan {
    pub fn with_each_sensor(&self) -> Vec<Case> {
        self.cases(&SENSORS.map(|(name, sensor)| (name, sensor, None)))
    }

    pub fn with_each_flaw(&self) -> Vec<Case> {
        let mut cases = self.cases(&FLAWS.map(|(name, flaw)| (name, flaw::SENSOR, Some(flaw))));
        cases.retain(|case| !case.has_limit() || limit::has_room(&case.draw().0));
        cases
    }

    fn cases(&self, kinds: &[(&'static str, Sensor, Option<Flaw>)]) -> Vec<Case> {
        let first = u64::from(self.first_seed);
        let mut cases = Vec::new();
        for (landscape, shape) in SHAPES {
            for &(kind, sensor, flaw) in kinds {
                for &n in &self.sizes {
                    let case =
                        |seed| Case { names: [landscape, kind], shape, sensor, flaw, n, seed };
                    cases.extend((first..first + u64::from(self.seeds)).map(case));
                }
            }
        }
        cases
    }
}

/// The `results` of `cases` for each landscape, then for each sensor or flaw, and last for all.
pub fn groups<'a, T>(cases: &[Case], results: &'a [T]) -> Vec<(&'static str, Vec<&'a T>)> {
    let names = distinct((0..2).flat_map(|k| cases.iter().map(move |case| case.names[k])));
    let group = |name| {
        let members = cases.iter().zip(results).filter(|(case, _)| case.names.contains(&name));
        (name, members.map(|(_, result)| result).collect())
    };
    names.into_iter().map(group).chain([("all", results.iter().collect())]).collect()
}

pub fn size(text: &str) -> Result<usize, String> {
    let valid = |n: &usize| (2..=CAPACITY).contains(n) && n.is_multiple_of(2);
    text.parse().ok().filter(valid).ok_or(format!("expected an even number from 2 to {CAPACITY}"))
}
