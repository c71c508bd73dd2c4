//! The Markdown tables.

use anyhow::{Result, bail, ensure};
use rig::Target;

use crate::measure::{Bench, Cost, DEFAULT_CASES, METHODS, NEVER, PEERS};

const SIZES: [usize; 3] = [2, 8, 32];
const KIB: u64 = 1024;

/// Returns the cost of the plain case.
pub fn quick(bench: Bench<'_>) -> Result<Cost> {
    let costs = bench.costs(Target::CortexM4f, 8, &DEFAULT_CASES)?;
    let [default, cornered, noisy, fit, limited, current, any_format] = &costs[..] else {
        bail!("a case has no name here");
    };
    let columns = [
        "",
        "Mean instructions",
        "Worst",
        "Flash (B)",
        "State (B)",
        "Stack (B)",
        "Evaluations to the goal",
    ];
    heading("The default method's cases on the Cortex-M4F, with 8 parameters", &columns);
    for (name, cost) in [
        ("One number", default),
        ("Every bound active", cornered),
        ("Noise", noisy),
        ("32 residuals", fit),
        ("4 limits, all active", limited),
        ("With `save` and `restore_current`", current),
        ("With `save` and `restore`", any_format),
    ] {
        row([name.into()].into_iter().chain(cost.counts().map(number)));
    }

    let further_flash = |cost: &Cost| cost.flash.saturating_sub(default.flash);
    let columns = ["", "Measured", "Target", "Met"];
    heading("Its targets", &columns);
    for (name, measured, target) in [
        ("Instructions, mean", default.mean, Some(1200)),
        ("Instructions, worst", default.worst, Some(4000)),
        ("Flash (B)", default.flash, Some(18_764)),
        (
            "Further flash of `save` and `restore_current` (B)",
            further_flash(current),
            Some(5 * KIB),
        ),
        ("Further flash of `save` and `restore` (B)", further_flash(any_format), None),
        ("State (B)", default.state, Some(1280)),
        ("Further stack (B)", default.stack, Some(KIB)),
        ("Evaluations to 1e-6, median", default.evaluations, Some(400)),
        ("Every bound active: instructions, worst", cornered.worst, Some(12_000)),
        ("Every bound active: further stack (B)", cornered.stack, Some(KIB)),
        ("32 residuals: instructions, worst", fit.worst, Some(60_000)),
        ("32 residuals: further flash (B)", further_flash(fit), Some(8 * KIB)),
        ("32 residuals: state (B)", fit.state, Some(3 * KIB)),
        ("32 residuals: further stack (B)", fit.stack, Some(3 * KIB / 2)),
        ("4 limits: instructions, worst", limited.worst, Some(30_000)),
        ("4 limits: further flash (B)", further_flash(limited), Some(5 * KIB)),
        ("4 limits: further state (B)", limited.state - default.state, Some(512)),
    ] {
        target_row(name, measured, target);
    }
    ensure!(
        cornered.evaluations != NEVER,
        "most runs miss the corner, so not every bound is active"
    );
    Ok(default.clone())
}

pub fn targets(bench: Bench<'_>) -> Result<()> {
    let default = quick(bench)?;
    for cost in bench.costs(Target::CortexM4f, 8, &METHODS[1..3])? {
        target_row(&format!("Flash of {} (B)", title(&cost.contender)), cost.flash, Some(8 * KIB));
    }
    let large = &bench.costs(Target::CortexM4f, 32, &METHODS[..1])?[0];
    let (growth, target) = (large.worst as f64 / default.worst as f64, 16.0);
    let name = "Growth of the worst call, to 32 parameters";
    row([name.into(), format!("{growth:.1}×"), format!("{target}×"), verdict(growth <= target)]);
    Ok(())
}

pub fn boards(bench: Bench<'_>) -> Result<()> {
    let contenders = [&METHODS[..], &PEERS].concat();
    let names = ["Cortex-M4F", "Cortex-M0", "RV32IMAC"];
    for (board, name) in Target::BOARDS.into_iter().zip(names) {
        let by_size = SIZES.map(|parameters| bench.costs(board, parameters, &contenders));
        let by_size = by_size.into_iter().collect::<Result<Vec<_>>>()?;
        let columns = [
            "",
            "N",
            "Mean instructions",
            "Worst",
            "Flash (B)",
            "State (B)",
            "Stack (B)",
            "Evaluations to 1e-6",
        ];
        heading(name, &columns);
        for cost in (0..contenders.len()).flat_map(|i| by_size.iter().map(move |costs| &costs[i])) {
            let subject = [title(&cost.contender), cost.parameters.to_string()];
            row(subject.into_iter().chain(cost.counts().map(number)));
        }
    }
    Ok(())
}

pub fn micromath(bench: Bench<'_>) -> Result<()> {
    let without = bench.costs(Target::CortexM0, 8, &METHODS)?;
    let with = Bench { micromath: true, ..bench }.costs(Target::CortexM0, 8, &METHODS)?;
    let columns = ["", "Mean instructions", "Worst", "Flash (B)", "Evaluations to 1e-6"];
    heading("Without and with `micromath`, on the Cortex-M0, with 8 parameters", &columns);
    let change = |without, with| format!("{} → {}", number(without), number(with));
    for (without, with) in without.iter().zip(&with) {
        row([
            title(&with.contender),
            change(without.mean, with.mean),
            change(without.worst, with.worst),
            change(without.flash, with.flash),
            change(without.evaluations, with.evaluations),
        ]);
    }
    Ok(())
}

fn target_row(name: &str, measured: u64, target: Option<u64>) {
    let (target, met) = target.map(|target| (number(target), verdict(measured <= target))).unzip();
    row([name.into(), number(measured), target.unwrap_or_default(), met.unwrap_or_default()]);
}

fn verdict(met: bool) -> String {
    if met { "yes" } else { "**no**" }.into()
}

fn title(contender: &str) -> String {
    match contender {
        "adaptive" => "**Adaptive** (default)",
        "one_plus_one_es" => "(1+1)-ES",
        "random_pursuit" => "Random Pursuit",
        "fixed_metric" => "Fixed Metric",
        "variable_metric" => "Variable Metric",
        "nelder_mead" => "Nelder–Mead (baseline)",
        "bobyqa" => "`bobyqa` crate (software f64)",
        other => other,
    }
    .into()
}

/// The first column aligns left, the others right.
fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    row(columns.iter().map(|&column| column.into()));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

fn number(count: u64) -> String {
    match count {
        NEVER => "–".into(),
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}
