//! A block that a PID heats to 100 degrees. One experiment is ten minutes, in steps of a second.

use std::f32::consts::PI;

use crate::dice::Dice;

pub type Gains = [f32; 3];

pub const BOUNDS: [(f32, f32); 3] = [(0.002, 1.0), (1e-5, 0.1), (0.005, 10.0)];

/// Lags and the dead time are in seconds.
#[derive(Clone, Copy)]
pub struct Plant {
    /// The rise at full power.
    rise: f32,
    block_lag: f32,
    element_lag: f32,
    sensor_lag: f32,
    dead_time: usize,
}

struct State {
    element: f32,
    block: f32,
    sensor: f32,
    delayed: [f32; 16],
    time: usize,
}

impl State {
    fn new(degrees: f32) -> Self {
        Self { element: 0.0, block: degrees, sensor: degrees, delayed: [0.0; 16], time: 0 }
    }

    /// The thermocouple is noisy, and rounds to a quarter of a degree.
    fn read(&self, dice: &mut Dice) -> f32 {
        ((self.sensor + 0.12 * dice.normal()) * 4.0).round() / 4.0
    }

    fn advance(&mut self, plant: &Plant, power: f32, cooling: f32) {
        self.delayed[(self.time + plant.dead_time) % 16] = power;
        self.element += (self.delayed[self.time % 16] - self.element) / plant.element_lag;
        self.block += (plant.rise * self.element - self.block * cooling) / plant.block_lag;
        self.sensor += (self.block - self.sensor) / plant.sensor_lag;
        self.time += 1;
    }
}

impl Plant {
    pub fn new(dice: &mut Dice) -> Self {
        Self {
            rise: dice.within(250.0, 380.0),
            block_lag: dice.within(130.0, 220.0),
            element_lag: dice.within(8.0, 20.0),
            sensor_lag: dice.within(4.0, 10.0),
            dead_time: dice.within(2.0, 7.0) as usize,
        }
    }

    /// The mean square error after two minutes, plus a charge for chatter. A fan starts after six.
    /// The supply and the first temperature vary between experiments.
    pub fn measure(&self, &[p, i, d]: &Gains, dice: &mut Dice) -> f32 {
        let plant = Self { rise: self.rise * (1.0 + 0.02 * dice.normal()), ..*self };
        let mut state = State::new(dice.within(0.0, 4.0));
        let (mut integral, mut slope, mut last_reading, mut last_power, mut cost) =
            (0.0, 0.0, state.sensor, 1.0, 0.0);
        for time in 0..600 {
            let reading = state.read(dice);
            let error = 100.0 - reading;
            slope += 0.3 * (reading - last_reading - slope);
            let wanted = p * error + integral - d * slope;
            if (wanted > 0.0 || error > 0.0) && (wanted < 1.0 || error < 0.0) {
                integral = (integral + i * error).clamp(0.0, 1.0);
            }
            let power = wanted.clamp(0.0, 1.0);
            state.advance(&plant, power, if time >= 360 { 1.4 } else { 1.0 });
            if time >= 120 {
                cost += error * error + 30.0 * (power - last_power) * (power - last_power);
            }
            (last_reading, last_power) = (reading, power);
        }
        cost / 480.0
    }

    /// The mean of twelve experiments, always with the same noise.
    pub fn true_cost(&self, gains: &Gains) -> f32 {
        let mut dice = Dice::new(999);
        (0..12).map(|_| self.measure(gains, &mut dice)).sum::<f32>() / 12.0
    }

    /// The gains of Ziegler and Nichols, from one experiment under a relay.
    pub fn relay_gains(&self, dice: &mut Dice) -> Gains {
        let (mut state, mut is_on, mut switches) = (State::new(2.0), true, Vec::new());
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        for time in 0..600 {
            let reading = state.read(dice);
            if is_on && reading > 100.25 {
                is_on = false;
                switches.push(time);
            } else if reading < 99.75 {
                is_on = true;
            }
            if switches.len() >= 2 {
                (lowest, highest) = (lowest.min(reading), highest.max(reading));
            }
            state.advance(self, if is_on { 0.7 } else { 0.0 }, 1.0);
        }
        let gain = 4.0 * 0.35 / (PI * (highest - lowest) / 2.0);
        let period = (switches[switches.len() - 1] - switches[switches.len() - 2]) as f32;
        [0.6 * gain, 1.2 * gain / period, 0.075 * gain * period]
    }
}
