//! Calibrates a magnetometer from the residual of each sample, and then again from their sum of
//! squares alone, to compare the experiments that each way takes.
//!
//! `cargo run --release --example calibrate`

mod magnetometer;

use std::error::Error;

use magnetometer::{Calibration, FIELD, NAMES, NOISE, SAMPLES, Samples, TRUTH, residuals};
use vmrp::{Config, Optimizer, Param};

// Unbounded, a tiny W and a far b would put every sample on the sphere.
const OFFSET: Param<f64> = Param::new(0.0).step(10.0).bounds(-FIELD, FIELD);
const GAIN: Param<f64> = Param::new(1.0).step(0.1).bounds(0.5, 2.0);
const SKEW: Param<f64> = Param::new(0.0).step(0.1).bounds(-0.25, 0.25);
const CONFIG: Config<f64, 9> =
    Config::new([OFFSET, OFFSET, OFFSET, GAIN, GAIN, GAIN, SKEW, SKEW, SKEW]).budget(2000);

/// A sum of squares this close to the least is as good, for samples this noisy.
const CLOSE: f64 = 1.01;

fn main() -> Result<(), Box<dyn Error>> {
    let samples = magnetometer::turn_the_sensor();

    let mut optimizer = Optimizer::new(CONFIG.residuals::<SAMPLES>())?;
    let mut with_residuals = Vec::new();
    while !optimizer.status().is_done() {
        let errors = residuals(optimizer.ask().point(), &samples);
        optimizer.tell_readings(0.0, &errors, &[]);
        with_residuals.push(sum_of_squares(&errors));
    }
    let fit = *optimizer.solution().point();
    let uncertainty = optimizer.uncertainty().ok_or("the fit has no error bars")?;
    print_fit(&fit, &uncertainty, &samples);

    let mut plain = Optimizer::new(CONFIG)?;
    let mut with_one_number = Vec::new();
    plain.run(|calibration| {
        let sum = sum_of_squares(&residuals(calibration, &samples));
        with_one_number.push(sum);
        sum
    });

    let least = with_residuals.iter().chain(&with_one_number).copied().fold(f64::MAX, f64::min);
    let until_close = |sums: &[f64]| {
        let index = sums.iter().position(|&sum| sum <= CLOSE * least);
        index.map(|index| index + 1).ok_or("the two fits disagree")
    };
    let (few, many) = (until_close(&with_residuals)?, until_close(&with_one_number)?);
    println!("\n| Experiments | To within 1% | Until it stops | Status |");
    println!("|-------------|-------------:|---------------:|--------|");
    println!(
        "| Residuals   | {few:12} | {:14} | {} |",
        optimizer.evaluations(),
        optimizer.status()
    );
    println!("| One number  | {many:12} | {:14} | {} |", plain.evaluations(), plain.status());

    assert!(2 * few < many, "residuals should save most of the experiments");
    for (i, name) in NAMES.iter().enumerate() {
        assert!((fit[i] - TRUTH[i]).abs() < 4.0 * uncertainty[i], "{name} is off its error bar");
        let one_sample = if name.starts_with('b') { NOISE } else { NOISE / FIELD };
        assert!(uncertainty[i] < one_sample, "{name} should be surer than one sample is");
    }
    Ok(())
}

fn sum_of_squares(errors: &[f64]) -> f64 {
    errors.iter().map(|error| error * error).sum()
}

fn print_fit(fit: &Calibration, uncertainty: &Calibration, samples: &Samples) {
    println!("|     |      Fit |      ± |    Truth |");
    println!("|-----|---------:|-------:|---------:|");
    for (i, name) in NAMES.iter().enumerate() {
        println!("| {name:3} | {:8.4} | {:6.4} | {:8.4} |", fit[i], uncertainty[i], TRUTH[i]);
    }
    let rms = |point| (sum_of_squares(&residuals(point, samples)) / SAMPLES as f64).sqrt();
    println!(
        "\nRMS error: {:.3} µT for the fit, and {:.3} µT for the truth.",
        rms(fit),
        rms(&TRUTH)
    );
}
