//! Builds and runs contenders, and takes the harness's own cost off their counts.

use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rig::{Build, Program, Target};

/// The names of the programs in `firmware/src/bin`.
pub const METHODS: [&str; 5] =
    ["adaptive", "one_plus_one_es", "random_pursuit", "fixed_metric", "variable_metric"];
/// The default method, plain and in each of its other cases.
pub const DEFAULT_CASES: [&str; 7] = [
    METHODS[0],
    "adaptive_in_corner",
    "adaptive_with_noise",
    "adaptive_with_residuals",
    "adaptive_with_limits",
    "adaptive_with_current_snapshots",
    "adaptive_with_snapshots",
];
pub const PEERS: [&str; 2] = ["nelder_mead", BOBYQA];
const BOBYQA: &str = "bobyqa";
const EMPTY: &str = "empty";

/// The median evaluations of a contender that mostly misses the target.
pub const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub library: Option<&'a Path>,
    pub micromath: bool,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub contender: String,
    pub parameters: usize,
    /// Instructions between two evaluations.
    pub mean: u64,
    pub worst: u64,
    pub flash: u64,
    pub state: u64,
    pub stack: u64,
    pub evaluations: u64,
}

impl Bench<'_> {
    pub fn costs(self, board: Target, parameters: usize, contenders: &[&str]) -> Result<Vec<Cost>> {
        let names = [contenders, &[EMPTY]].concat();
        let build = |opt_level, metered| {
            let features = [
                ("meter", metered),
                ("micromath", self.micromath),
                (BOBYQA, contenders.contains(&BOBYQA)),
            ];
            let features = features.map(|(feature, wanted)| wanted.then_some(feature));
            let features = &features.into_iter().flatten().collect::<Vec<_>>();
            let (package, library) = ("benches/mcu/firmware", self.library);
            Build { package, opt_level, features, parameters, library }.programs(&[board], &names)
        };
        let (fast, small) = (build("3", true)?, build("s", false)?);
        let gross = fast.par_iter().zip(&small).map(|(fast, small)| cost(fast, small, parameters));
        let mut costs = gross.collect::<Result<Vec<_>>>()?;
        let harness = costs.pop().context("no empty program")?;
        for cost in &mut costs {
            cost.mean -= harness.mean;
            cost.worst -= harness.mean;
            cost.flash -= harness.flash;
        }
        Ok(costs)
    }
}

fn cost(fast: &Program, small: &Program, parameters: usize) -> Result<Cost> {
    let figures = fast.figures()?;
    Ok(Cost {
        contender: fast.name.clone(),
        parameters,
        mean: figures.get("mean")?,
        worst: figures.get("worst")?,
        flash: small.flash()?,
        state: figures.get("state")?,
        stack: figures.get("stack")?,
        evaluations: figures.get("evaluations")?,
    })
}

impl Cost {
    pub const COUNTS: [&str; 6] = ["mean", "worst", "flash", "state", "stack", "evaluations"];

    /// In the order of `COUNTS`.
    pub fn counts(&self) -> [u64; 6] {
        [self.mean, self.worst, self.flash, self.state, self.stack, self.evaluations]
    }
}
