//! A simulated mirror that steers a laser into a fibre. It stands in for your hardware.

/// Each axis has a 12-bit DAC.
pub const MAX_CODE: u16 = 4095;
pub const MID_CODE: u16 = 2048;
/// A longer jump would make the mount ring.
pub const MAX_JUMP: u16 = 100;

const ALIGNED_CODES: [f32; 2] = [2655.0, 1630.0];
/// The share of the way to its goal that the mirror moves in each tick.
const SPEED: f32 = 0.4;
/// The width of the photodiode's uniform noise, as a share of the full beam.
const NOISE: f32 = 0.01;

pub struct Mirror {
    codes: [u16; 2],
    tilt: [f32; 2],
    random: fastrand::Rng,
}

impl Mirror {
    pub const fn new() -> Self {
        let random = fastrand::Rng::with_seed(1);
        Self { codes: [MID_CODE; 2], tilt: [MID_CODE as f32; 2], random }
    }

    /// Panics on a value that the hardware could not take.
    pub fn set_dacs(&mut self, values: [f32; 2]) {
        for (code, value) in self.codes.iter_mut().zip(values) {
            let next = value as u16;
            assert!(f32::from(next) == value && next <= MAX_CODE, "{value} is not a DAC code");
            assert!(next.abs_diff(*code) <= MAX_JUMP, "the jump from {code} to {next} is too far");
            *code = next;
        }
    }

    pub fn codes(&self) -> [u16; 2] {
        self.codes
    }

    /// Moves for one control period, and reads the share of the light that is lost.
    pub fn tick(&mut self) -> f32 {
        for (tilt, code) in self.tilt.iter_mut().zip(self.codes) {
            *tilt += SPEED * (f32::from(code) - *tilt);
        }
        loss(self.tilt) + NOISE * (self.random.f32() - 0.5)
    }
}

/// The peak is a slanted ellipse, so the axes cannot be tuned one after the other.
pub fn loss([x, y]: [f32; 2]) -> f32 {
    let (x, y) = (x - ALIGNED_CODES[0], y - ALIGNED_CODES[1]);
    let (along, across) = ((x - y) / 700.0, (x + y) / 250.0);
    1.0 - 1.0 / (1.0 + along * along + across * across)
}
