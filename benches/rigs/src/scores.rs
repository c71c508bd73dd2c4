//! Reads every landscape through every sensor, and averages the verdicts.

use std::array::from_fn;
use std::ops::Range;

use crate::landscape::SHAPES;
use crate::referee::{BUDGETS, FAULTS, Verdict, judge};
use crate::sensor::SENSORS;

/// Means over a group of runs.
pub struct Row {
    pub name: &'static str,
    pub digits: [f64; BUDGETS.len()],
    /// In percent of the runs.
    pub faults: [f64; FAULTS.len()],
}

pub struct Scores {
    /// A row for each landscape, then for each sensor.
    pub groups: Vec<Row>,
    pub all: Row,
}

impl Scores {
    pub fn measure(sizes: &[usize], seeds: Range<u64>) -> Self {
        let mut runs = Vec::new();
        for (shape_name, shape) in SHAPES {
            for (sensor_name, sensor) in SENSORS {
                for &n in sizes {
                    for seed in seeds.clone() {
                        runs.push(([shape_name, sensor_name], judge(shape, sensor, n, seed)));
                    }
                }
            }
        }
        let names = SHAPES.iter().map(|shape| shape.0).chain(SENSORS.iter().map(|sensor| sensor.0));
        let group = |name| {
            let members = runs.iter().filter(|(names, _)| names.contains(&name));
            mean(name, members.map(|(_, verdict)| verdict).collect())
        };
        let all = mean("all", runs.iter().map(|(_, verdict)| verdict).collect());
        Self { groups: names.map(group).collect(), all }
    }
}

fn mean(name: &'static str, runs: Vec<&Verdict>) -> Row {
    let count = runs.len() as f64;
    Row {
        name,
        digits: from_fn(|k| runs.iter().map(|run| run.digits[k]).sum::<f64>() / count),
        faults: from_fn(|k| 100.0 * runs.iter().filter(|run| run.faults[k]).count() as f64 / count),
    }
}
