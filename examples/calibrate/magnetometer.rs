//! A simulated magnetometer, and the model that corrects it.

use nalgebra::{Matrix3, Vector3};
use rand::{RngExt, SeedableRng};
use rand_distr::{StandardNormal, UnitSphere};
use rand_pcg::Pcg32;

/// The strength of the Earth's field, and the sensor's noise on each axis, in µT.
pub const FIELD: f64 = 48.0;
pub const NOISE: f64 = 0.3;
pub const SAMPLES: usize = 100;

pub type Samples = [Vector3<f64>; SAMPLES];
/// The offsets b in µT, then the symmetric matrix W. The field is W (sample − b).
pub type Calibration = [f64; 9];
pub const NAMES: [&str; 9] = ["bx", "by", "bz", "Wxx", "Wyy", "Wzz", "Wxy", "Wxz", "Wyz"];
pub const TRUTH: Calibration = [12.0, -25.0, 7.5, 1.12, 0.91, 1.04, 0.06, -0.04, 0.09];

/// Whichever way the sensor points, the calibrated field should have the same strength.
pub fn residuals(calibration: &Calibration, samples: &Samples) -> [f64; SAMPLES] {
    let (b, w) = unpack(calibration);
    samples.map(|sample| (w * (sample - b)).norm() - FIELD)
}

/// Stands in for your log of raw readings.
pub fn turn_the_sensor() -> Samples {
    let (b, w) = unpack(&TRUTH);
    let distortion = w.try_inverse().expect("W is near the identity");
    let mut random = Pcg32::seed_from_u64(1);
    std::array::from_fn(|_| {
        let direction: [f64; 3] = random.sample(UnitSphere);
        let noise = Vector3::<f64>::from_fn(|_, _| random.sample(StandardNormal));
        distortion * Vector3::from(direction) * FIELD + b + noise * NOISE
    })
}

fn unpack(&[x, y, z, xx, yy, zz, xy, xz, yz]: &Calibration) -> (Vector3<f64>, Matrix3<f64>) {
    (Vector3::new(x, y, z), Matrix3::new(xx, xy, xz, xy, yy, yz, xz, yz, zz))
}
