//! Trims 200 filters on four fixtures, each on a thread of its own.
//!
//! First the fixtures share one optimizer, and learn the design from copies of a reference unit.
//! Then each takes a copy of that optimizer, and trims unit after unit with what it knows.
//!
//! `cargo run --release --example production_line`

mod filter;

use std::error::Error;
use std::sync::mpsc::channel;
use std::thread;

use filter::{FREQUENCIES, Filter, SPECIFICATION, TRIMS};
use vmrp::method::Adaptive;
use vmrp::{Config, Optimizer, Param, Query, Status};

const FIXTURES: u64 = 4;
const UNITS_EACH: u64 = 50;
const REFERENCE: u64 = FIXTURES * UNITS_EACH;

const RESIDUALS: usize = FREQUENCIES.len();
const TRIM: Param<f32> = Param::new(0.0).step(0.1).bounds(-0.5, 0.5);
/// The budget is for each unit.
const CONFIG: Config<f32, TRIMS, Adaptive, RESIDUALS> =
    Config::new([TRIM; TRIMS]).target(SPECIFICATION).budget(300).residuals();

type Tuner = Optimizer<f32, TRIMS, Adaptive, RESIDUALS>;

struct Trimmed {
    experiments: u64,
    status: Status,
    is_good: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut optimizer = Optimizer::new(CONFIG)?;
    learn_the_design(&mut optimizer)?;
    println!("The reference unit, on {FIXTURES} fixtures at once:\n{}\n", optimizer.report());

    let mut batches: [Vec<Trimmed>; FIXTURES as usize] = Default::default();
    thread::scope(|scope| {
        for (fixture, batch) in (0..).zip(&mut batches) {
            let mut own = optimizer.clone();
            let serials = fixture * UNITS_EACH..(fixture + 1) * UNITS_EACH;
            scope
                .spawn(move || batch.extend(serials.map(|unit| trim(&mut own, Filter::new(unit)))));
        }
    });

    println!("Experiments for each unit:");
    for (fixture, batch) in batches.iter().enumerate() {
        let counts: Vec<_> = batch.iter().map(|unit| unit.experiments.to_string()).collect();
        println!("Fixture {fixture}: {}", counts.join(" "));
    }
    let units: Vec<_> = batches.iter().flatten().collect();
    let mean = units.iter().map(|unit| unit.experiments).sum::<u64>() as f32 / units.len() as f32;
    let passed = units.iter().filter(|unit| unit.status == Status::TargetReached).count();
    let good = units.iter().filter(|unit| unit.is_good).count();
    println!(
        "Mean: {mean:.1} experiments. Of {} units, {passed} passed; {good} are good.",
        units.len()
    );

    // The first few units of each fixture still teach it.
    assert!(mean <= 12.0, "a unit should take a few experiments");
    assert!(
        100 * passed.min(good) >= 99 * units.len(),
        "nearly every unit should pass, and be good"
    );
    Ok(())
}

/// Keeps a query open for each fixture, so that none waits for another's experiment.
fn learn_the_design(optimizer: &mut Tuner) -> Result<(), Box<dyn Error>> {
    thread::scope(|scope| {
        let mut fixtures = Vec::new();
        for fixture in 0..FIXTURES {
            let ((orders, inbox), (outbox, results)) = (channel::<Query<f32, TRIMS>>(), channel());
            scope.spawn(move || {
                let mut unit = Filter::new(REFERENCE).on_fixture(fixture);
                inbox
                    .iter()
                    .try_for_each(|query| outbox.send((query.id(), unit.measure(query.point()))))
            });
            let query = if fixture == 0 { Some(optimizer.ask()) } else { optimizer.ask_another() };
            orders.send(query.ok_or("no query for a fixture")?)?;
            fixtures.push((orders, results));
        }
        // Replies may come in any order. They are taken in turn only so that the output repeats.
        for (orders, results) in fixtures.iter().cycle() {
            let (id, misses) = results.recv()?;
            if optimizer.tell_readings_for(id, 0.0, &misses, &[])?.is_done() {
                break;
            }
            orders.send(optimizer.ask_another().ok_or("the budget is spent")?)?;
        }
        Ok(())
    })
}

fn trim(optimizer: &mut Tuner, mut unit: Filter) -> Trimmed {
    optimizer.next_unit();
    while !optimizer.status().is_done() {
        let misses = unit.measure(optimizer.ask().point());
        optimizer.tell_readings(0.0, &misses, &[]);
    }
    Trimmed {
        experiments: optimizer.evaluations(),
        status: optimizer.status(),
        is_good: unit.meets_specification(optimizer.solution().point()),
    }
}
