//! A plant, the options of a run on it, and the edits that are made on the way.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::knob::{CELL, any_knob};
use crate::in_f32::*;

pub const LENGTH: usize = 300;

#[derive(Clone, Debug)]
pub struct Case {
    pub seed: u64,
    pub plant: Plant,
    pub options: Options,
    /// Only where there are no residuals.
    pub maximize: bool,
    /// The run is saved, and restored into a new optimizer, at each multiple of this turn.
    pub power_loss: Option<usize>,
    /// Each comes before the experiment of its turn.
    pub edits: Vec<(usize, Edit)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub knobs: [Declared; 3],
    pub policy: Stall,
    pub target: Option<f32>,
    pub budget: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Reconfigure(Options),
    CarryOver(Options),
    TellAt([f32; 3]),
    PlantChanged { centre: [f32; 3] },
}

#[derive(Clone, Copy, Debug)]
pub struct Plant {
    pub centre: [f32; 3],
    pub noise: f32,
    /// The share of experiments that fail wherever they are.
    pub flakiness: f64,
    /// Experiments fail while the first parameter is above it.
    pub cliff: f32,
    /// What one limit allows the first two parameters together.
    pub allowance: f32,
}

impl Plant {
    pub fn residuals(&self, point: &Point) -> [f32; 3] {
        let [x, y, z] = [0, 1, 2].map(|i| point[i] - self.centre[i]);
        [x, x + 2.0 * y, z + 0.1 * x * x]
    }

    pub fn total(&self, point: &Point) -> f32 {
        squares(&self.residuals(point))
    }

    pub fn limits(&self, &[x, y, z, ..]: &Point) -> [f32; 2] {
        [x + y - self.allowance, 1.0 - z]
    }
}

fn place() -> impl Strategy<Value = [f32; 3]> {
    [4..24_u8, 4..24, 4..24].prop_map(|counts| counts.map(|count| f32::from(count) * CELL))
}

fn options() -> impl Strategy<Value = Options> {
    let policy = select(&[Stall::Stop, Stall::Stop, Stall::Restart, Stall::Track]);
    let budget = prop_oneof![4 => Just(u64::MAX), 1 => 0..LENGTH as u64];
    ([(); 3].map(|()| any_knob()), policy, option::weighted(0.3, 0.01..2.0_f32), budget)
        .prop_map(|(knobs, policy, target, budget)| Options { knobs, policy, target, budget })
}

fn plant() -> impl Strategy<Value = Plant> {
    let accidents = (select(&[0.0, 0.0, 1e-4, 0.05]), select(&[0.0, 0.0, 0.1]));
    (place(), accidents, select(&[f32::INFINITY, f32::INFINITY, 2.3]), 1.0..6.0_f32).prop_map(
        |(centre, (noise, flakiness), cliff, allowance)| Plant {
            centre,
            noise,
            flakiness,
            cliff,
            allowance,
        },
    )
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        options().prop_map(Edit::Reconfigure),
        options().prop_map(Edit::CarryOver),
        place().prop_map(Edit::TellAt),
        place().prop_map(|centre| Edit::PlantChanged { centre }),
    ]
}

impl Case {
    pub fn any() -> BoxedStrategy<Self> {
        let edits = vec((0..LENGTH / 2, edit()), 0..4);
        (0..1000_u64, plant(), options(), any::<bool>(), option::of(5..50_usize), edits)
            .prop_map(|(seed, plant, options, maximize, power_loss, edits)| Self {
                seed,
                plant,
                options,
                maximize,
                power_loss,
                edits,
            })
            .boxed()
    }
}
