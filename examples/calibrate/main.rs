//! Calibrates a magnetometer: fits its offsets and soft-iron matrix to noisy samples.
//!
//! `cargo run --release --example calibrate`

use nalgebra::{Matrix3, Vector3};
use rand::{RngExt, SeedableRng};
use rand_distr::{StandardNormal, UnitSphere};
use rand_pcg::Pcg32;
use vmrp::{Config, ConfigError, Optimizer, Param};

/// The strength of the Earth's field, and the sensor's noise on each axis, in µT.
const FIELD: f64 = 48.0;
const NOISE: f64 = 0.3;
const SAMPLES: usize = 300;

/// The offsets b in µT, then the symmetric matrix W. The field is W (sample − b).
type Calibration = [f64; 9];
const NAMES: [&str; 9] = ["bx", "by", "bz", "Wxx", "Wyy", "Wzz", "Wxy", "Wxz", "Wyz"];
const TRUTH: Calibration = [12.0, -25.0, 7.5, 1.12, 0.91, 1.04, 0.06, -0.04, 0.09];

fn main() -> Result<(), ConfigError> {
    let samples = turn_the_sensor();

    // Unbounded, a tiny W and a far b would put every sample on the sphere.
    let offset = Param::new(0.0).step(10.0).bounds(-FIELD, FIELD);
    let gain = Param::new(1.0).step(0.1).bounds(0.5, 2.0);
    let skew = Param::new(0.0).step(0.1).bounds(-0.25, 0.25);
    let params = [offset, offset, offset, gain, gain, gain, skew, skew, skew];
    let mut optimizer = Optimizer::new(Config::new(params).budget(2000))?;
    let start = *optimizer.ask().point();
    let fit = *optimizer.run(|calibration| mean_square_error(calibration, &samples)).point();

    println!("Stopped after {} evaluations: {}.\n", optimizer.evaluations(), optimizer.status());
    println!("|                |   Start |     Fit |   Truth |");
    println!("|----------------|--------:|--------:|--------:|");
    let columns = [start, fit, TRUTH];
    for (i, name) in NAMES.iter().enumerate() {
        print_row(name, columns.map(|calibration| calibration[i]));
    }
    let errors = columns.map(|calibration| mean_square_error(&calibration, &samples).sqrt());
    print_row("RMS error (µT)", errors);

    let [_, fit_error, true_error] = errors;
    assert!(fit_error <= true_error, "a least-squares fit suits the samples as well as the truth");
    let ((b, w), (true_b, true_w)) = (unpack(&fit), unpack(&TRUTH));
    assert!((b - true_b).amax() < NOISE, "the offsets should be within one sample's noise");
    assert!((w - true_w).amax() < NOISE / FIELD, "the matrix should be within one sample's noise");
    Ok(())
}

/// Whichever way the sensor points, the calibrated field should have the same strength.
fn mean_square_error(calibration: &Calibration, samples: &[Vector3<f64>]) -> f64 {
    let (b, w) = unpack(calibration);
    let squares = samples.iter().map(|sample| ((w * (sample - b)).norm() - FIELD).powi(2));
    squares.sum::<f64>() / samples.len() as f64
}

fn unpack(&[x, y, z, xx, yy, zz, xy, xz, yz]: &Calibration) -> (Vector3<f64>, Matrix3<f64>) {
    (Vector3::new(x, y, z), Matrix3::new(xx, xy, xz, xy, yy, yz, xz, yz, zz))
}

/// Stands in for your log of raw readings.
fn turn_the_sensor() -> Vec<Vector3<f64>> {
    let (b, w) = unpack(&TRUTH);
    let distortion = w.try_inverse().expect("W is near the identity");
    let mut random = Pcg32::seed_from_u64(1);
    let read = |_| {
        let direction: [f64; 3] = random.sample(UnitSphere);
        let noise = Vector3::<f64>::from_fn(|_, _| random.sample(StandardNormal));
        distortion * Vector3::from(direction) * FIELD + b + noise * NOISE
    };
    (0..SAMPLES).map(read).collect()
}

fn print_row(name: &str, [start, fit, truth]: [f64; 3]) {
    println!("| {name:14} | {start:7.3} | {fit:7.3} | {truth:7.3} |");
}
