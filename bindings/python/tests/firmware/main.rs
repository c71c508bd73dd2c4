//! `firmware JOB COUNT [SNAPSHOT]` runs COUNT experiments, after opening the file SNAPSHOT if given.
//!
//! It prints a line of JSON for each experiment, and then one with the bytes of its own snapshot.
//! `test_snapshots.py` declares the same jobs.

use std::error::Error;
use std::{env, fs};

use vmrp::method::{Lean, Method};
use vmrp::{Config, Float, Optimizer, Param};

type Outcome = Result<(), Box<dyn Error>>;

macro_rules! params {
    ($float:ty) => {
        [
            Param::<$float>::new(0.1).step(0.3),
            Param::new(2.0).bounds(0.01, 30.0).log_scale(),
            Param::new(1.0).bounds(-4.0, 4.0).resolution(0.25),
        ]
    };
}

fn main() -> Outcome {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [job, count, rest @ ..] = &arguments[..] else {
        return Err("usage: firmware JOB COUNT [SNAPSHOT]".into());
    };
    let (count, snapshot) = (count.parse()?, rest.first().map(fs::read).transpose()?);
    let (single, double) = (Config::new(params!(f32)), Config::new(params!(f64)));
    let narrow = |value| value as f32;
    match job.as_str() {
        "one-number" => run(single, narrow, count, snapshot),
        "limits" => run(double.limits::<2>().maximize(), f64::from, count, snapshot),
        "residuals" => run(double.residuals::<4>(), f64::from, count, snapshot),
        "both" => run(single.residuals::<4>().limits::<2>(), narrow, count, snapshot),
        "lean" => run(single.method::<Lean>(), narrow, count, snapshot),
        _ => Err(format!("no job is named {job}").into()),
    }
}

fn run<T: Float + Into<f64>, M: Method, const R: usize, const L: usize>(
    config: Config<T, 3, M, R, L>,
    round: fn(f64) -> T,
    count: u64,
    snapshot: Option<Vec<u8>>,
) -> Outcome {
    let mut optimizer = Optimizer::new(config.seed(7).on_stall(vmrp::Stall::Track))?;
    if let Some(bytes) = snapshot {
        optimizer.restore(&bytes)?;
    }
    for _ in 0..count {
        let query = optimizer.ask();
        let point = query.point().map(T::into);
        let (cost, residuals, limits) = measure::<R, L>(point, optimizer.evaluations());
        optimizer.tell_readings(round(cost), &residuals.map(round), &limits.map(round));
        println!("[{}, {point:?}, {cost:?}, {residuals:?}, {limits:?}]", query.id().to_bits());
    }
    let mut bytes = vec![0; Optimizer::<T, 3, M, R, L>::SNAPSHOT_SIZE];
    optimizer.save(&mut bytes)?;
    println!("{bytes:?}");
    Ok(())
}

fn measure<const R: usize, const L: usize>(
    [x, y, z]: [f64; 3],
    time: u64,
) -> (f64, [f64; R], [f64; L]) {
    let noise = 0.01 * (time as f64).powi(2).sin();
    let cost = ((x - 1.0).powi(2) + (y - x * z).powi(2)).ln_1p() + noise;
    let residuals = std::array::from_fn(|i| x + y.ln() * i as f64 - z);
    (cost, residuals, std::array::from_fn(|i| x * x + y - 3.0 - z * i as f64))
}
