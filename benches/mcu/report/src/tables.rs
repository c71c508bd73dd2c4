//! What each table measures.

use anyhow::{Context, Result, ensure};
use rig::Target;

use crate::contenders::{
    ADAPTIVE, BOBYQA, CASES, Contender, IN_CORNER, LEAN, NELDER_MEAD, OTHER_MEMORIES, PUBLISHED,
    RANDOM_PURSUIT, SAVING,
};
use crate::markdown::{heading, number, row};
use crate::measure::{Bench, Cost, NEVER, Run};

const MEAN: &str = "Mean instructions";
const WORST: &str = "Worst";
const FLASH: &str = "Flash (B)";
const STATE: &str = "State (B)";
const STACK: &str = "Stack (B)";

pub fn quick(bench: Bench<'_>) -> Result<()> {
    whole_runs("On the Cortex-M4F, with 8 parameters", &bench.costs(&[ADAPTIVE, LEAN])?);
    Ok(())
}

pub fn all(bench: Bench<'_>) -> Result<()> {
    let everyone = [&[ADAPTIVE][..], &OTHER_MEMORIES, &[LEAN], &PUBLISHED, &[NELDER_MEAD, BOBYQA]];
    let methods = bench.costs(&everyone.concat())?;
    whole_runs("Methods and peers on the Cortex-M4F, with 8 parameters", &methods);
    cases(bench)?;
    snapshots(bench, &methods)?;
    growth(bench, &methods)?;
    let cortex_m0 = Bench { board: Target::CortexM0, ..bench };
    let plain = without_fpu("Cortex-M0", cortex_m0)?;
    without_fpu("RV32IMAC", Bench { board: Target::Rv32, ..bench })?;
    micromath(cortex_m0, &plain)
}

fn whole_runs(title: &str, costs: &[Cost]) {
    heading(title, &[MEAN, WORST, FLASH, STATE, STACK, "Evaluations to the goal", "Seeds"]);
    for &Cost { contender, run, flash } in costs {
        let Run { mean, worst, state, stack, evaluations, seeds } = run;
        row(contender.title, [mean, worst, flash, state, stack, evaluations, seeds].map(number));
    }
}

fn cases(bench: Bench<'_>) -> Result<()> {
    let costs = bench.costs(&CASES)?;
    whole_runs("The default method's further cases", &costs);
    let is_cornered = cost_of(IN_CORNER, &costs)?.run.evaluations != NEVER;
    ensure!(is_cornered, "most runs miss the corner, so not every bound is active");
    Ok(())
}

fn snapshots(bench: Bench<'_>, methods: &[Cost]) -> Result<()> {
    let flash = bench.flash(&SAVING)?;
    heading("Snapshots", &["Further flash (B)"]);
    for ((saving, flash), plain) in SAVING.iter().zip(flash).zip([ADAPTIVE, ADAPTIVE, LEAN, LEAN]) {
        row(saving.title, [number(flash - cost_of(plain, methods)?.flash)]);
    }
    Ok(())
}

fn growth(bench: Bench<'_>, methods: &[Cost]) -> Result<()> {
    let contenders = [ADAPTIVE, LEAN, BOBYQA];
    let small = Bench { parameters: 2, ..bench }.runs(&contenders)?;
    let large = Bench { parameters: 32, ..bench }.runs(&contenders)?;
    heading("Growth on the Cortex-M4F", &["N", MEAN, WORST, STATE, STACK]);
    for ((contender, small), large) in contenders.into_iter().zip(small).zip(large) {
        for (parameters, run) in [(2, small), (8, cost_of(contender, methods)?.run), (32, large)] {
            let cells = [parameters, run.mean, run.worst, run.state, run.stack];
            row(contender.title, cells.map(number));
        }
    }
    Ok(())
}

fn without_fpu(board: &str, bench: Bench<'_>) -> Result<Vec<Cost>> {
    let costs = bench.costs(&[ADAPTIVE, LEAN, RANDOM_PURSUIT, BOBYQA])?;
    heading(&format!("{board}, with 8 parameters"), &[MEAN, WORST, FLASH, STATE, STACK]);
    for &Cost { contender, run, flash } in &costs {
        row(contender.title, [run.mean, run.worst, flash, run.state, run.stack].map(number));
    }
    Ok(costs)
}

fn micromath(bench: Bench<'_>, plain: &[Cost]) -> Result<()> {
    let costs = Bench { micromath: true, ..bench }.costs(&[LEAN, RANDOM_PURSUIT])?;
    heading("Without and with `micromath`, on the Cortex-M0", &[MEAN, WORST, FLASH]);
    let counts = |cost: Cost| [cost.run.mean, cost.run.worst, cost.flash].map(number);
    for with in costs {
        let pairs = counts(cost_of(with.contender, plain)?).into_iter().zip(counts(with));
        row(with.contender.title, pairs.map(|(without, with)| format!("{without} → {with}")));
    }
    Ok(())
}

fn cost_of(contender: Contender, costs: &[Cost]) -> Result<Cost> {
    let cost = costs.iter().find(|cost| cost.contender == contender);
    cost.copied().with_context(|| format!("{} was not measured", contender.program))
}
