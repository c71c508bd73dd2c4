//! Builds and runs contenders, and takes the harness's own cost off their counts.

use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rig::{Build, Program, Target};

use crate::contenders::{BOBYQA, Contender, EMPTY};

/// The median evaluations of a contender that mostly misses the target.
pub const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub board: Target,
    pub parameters: usize,
    pub micromath: bool,
    pub library: Option<&'a Path>,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Instructions between two evaluations.
    pub mean: u64,
    pub worst: u64,
    pub state: u64,
    pub stack: u64,
    pub evaluations: u64,
    pub seeds: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub contender: Contender,
    pub run: Run,
    pub flash: u64,
}

impl Bench<'_> {
    pub fn costs(self, contenders: &[Contender]) -> Result<Vec<Cost>> {
        let figures = self.runs(contenders)?.into_iter().zip(self.flash(contenders)?);
        let cost = |(&contender, (run, flash))| Cost { contender, run, flash };
        Ok(contenders.iter().zip(figures).map(cost).collect())
    }

    pub fn runs(self, contenders: &[Contender]) -> Result<Vec<Run>> {
        let programs = self.build(contenders, "3", true)?;
        let mut runs = programs.par_iter().map(run).collect::<Result<Vec<_>>>()?;
        let harness = runs.pop().context("no empty program")?.mean;
        let net = |run: Run| Run { mean: run.mean - harness, worst: run.worst - harness, ..run };
        Ok(runs.into_iter().map(net).collect())
    }

    pub fn flash(self, contenders: &[Contender]) -> Result<Vec<u64>> {
        let mut programs = self.build(contenders, "s", false)?;
        let harness = programs.pop().context("no empty program")?.flash()?;
        programs.iter().map(|program| Ok(program.flash()? - harness)).collect()
    }

    /// The contenders' programs, and then the empty one.
    fn build(self, contenders: &[Contender], opt_level: &str, meter: bool) -> Result<Vec<Program>> {
        let Self { board, parameters, micromath, library } = self;
        let features =
            [("meter", meter), ("micromath", micromath), ("bobyqa", contenders.contains(&BOBYQA))];
        let features = features.map(|(feature, wanted)| wanted.then_some(feature));
        let features = &features.into_iter().flatten().collect::<Vec<_>>();
        let names: Vec<_> = contenders.iter().chain([&EMPTY]).map(|each| each.program).collect();
        Build { package: "benches/mcu/firmware", opt_level, features, parameters, library }
            .programs(&[board], &names)
    }
}

fn run(program: &Program) -> Result<Run> {
    let figures = program.figures()?;
    Ok(Run {
        mean: figures.get("mean")?,
        worst: figures.get("worst")?,
        state: figures.get("state")?,
        stack: figures.get("stack")?,
        evaluations: figures.get("evaluations")?,
        seeds: figures.get("seeds")?,
    })
}
