//! A simulated DC motor under PID position control. It stands in for your hardware.

/// The control period in seconds.
const PERIOD: f32 = 1e-3;
pub const MS_PER_TICK: f32 = 1e3 * PERIOD;
/// A trial is a step of 1 rad at tick 0, and a sudden load at this tick.
pub const LOAD_TICK: usize = 300;
const TRIAL_TICKS: usize = 600;
const LOAD_NM: f32 = 0.04;

const SUPPLY_V: f32 = 12.0;
const WINDING_OHM: f32 = 2.0;
const WINDING_H: f32 = 4e-3;
const TORQUE_NM_PER_A: f32 = 0.05;
const INERTIA_KG_M2: f32 = 6e-5;
const DRAG_NM_S: f32 = 1e-5;
const SENSOR_DELAY_TICKS: usize = 8;
/// The weight of each new sample in the derivative's low-pass filter.
const RATE_FILTER: f32 = 0.4;
/// The proportional term sees this share of the goal, so that a step does not kick the motor.
const GOAL_WEIGHT: f32 = 0.5;

/// The drive trips beyond this angle, or if the voltage still swings once it should be steady.
const TRIP_RAD: f32 = 1.6;
const STEADY_TICK: usize = 500;
const TRIP_SWING_V: f32 = 20.0;

/// What one trial shows. All are NaN if the drive tripped.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    /// The area between the response and its goal, as the delay that would leave as much.
    pub lag_ms: f32,
    /// Negative if the shaft falls short. Cut off at 0, it would not show the limit coming nearer.
    pub overshoot_percent: f32,
    pub peak_amps: f32,
}

const TRIPPED: Figures =
    Figures { lag_ms: f32::NAN, overshoot_percent: f32::NAN, peak_amps: f32::NAN };

/// Runs a whole trial with the gains `[Kp, Ki, Kd]`.
pub fn run(gains: [f32; 3]) -> Figures {
    let mut trial = Trial::new(gains);
    loop {
        if let Some(figures) = trial.tick() {
            return figures;
        }
    }
}

/// One experiment with one set of gains, a control period at a time.
#[derive(Default)]
pub struct Trial {
    /// The shaft's position in radians.
    pub angle: f32,
    /// In amperes.
    pub current: f32,
    speed: f32,
    delayed_angles: [f32; SENSOR_DELAY_TICKS],
    pid: Pid,
    tick: usize,
    late_swing: f32,
    lag_ms: f32,
    peak_angle: f32,
    peak_amps: f32,
}

impl Trial {
    /// Starts from rest with the gains `[Kp, Ki, Kd]`.
    pub fn new(gains: [f32; 3]) -> Self {
        Self { pid: Pid { gains, ..Pid::default() }, ..Self::default() }
    }

    /// Runs one control period. The last one gives the figures.
    pub fn tick(&mut self) -> Option<Figures> {
        let delayed = &mut self.delayed_angles[self.tick % SENSOR_DELAY_TICKS];
        let last_volts = self.pid.volts;
        self.pid.update(core::mem::replace(delayed, self.angle));
        self.turn(if self.tick < LOAD_TICK { 0.0 } else { LOAD_NM });

        self.lag_ms += (1.0 - self.angle).abs() * MS_PER_TICK;
        self.peak_amps = self.peak_amps.max(self.current.abs());
        if self.tick < LOAD_TICK {
            self.peak_angle = self.peak_angle.max(self.angle);
        }
        if self.tick >= STEADY_TICK {
            self.late_swing += (self.pid.volts - last_volts).abs();
        }
        self.tick += 1;

        if self.angle > TRIP_RAD || self.late_swing > TRIP_SWING_V {
            return Some(TRIPPED);
        }
        (self.tick == TRIAL_TICKS).then_some(Figures {
            lag_ms: self.lag_ms,
            overshoot_percent: 100.0 * (self.peak_angle - 1.0),
            peak_amps: self.peak_amps,
        })
    }

    fn turn(&mut self, load: f32) {
        let coil_volts = self.pid.volts - WINDING_OHM * self.current - TORQUE_NM_PER_A * self.speed;
        self.current += PERIOD / WINDING_H * coil_volts;
        let torque = TORQUE_NM_PER_A * self.current - DRAG_NM_S * self.speed - load;
        self.speed += PERIOD / INERTIA_KG_M2 * torque;
        self.angle += PERIOD * self.speed;
    }
}

#[derive(Default)]
struct Pid {
    gains: [f32; 3],
    integral: f32,
    rate: f32,
    last_angle: f32,
    volts: f32,
}

impl Pid {
    fn update(&mut self, angle: f32) {
        let [kp, ki, kd] = self.gains;
        let error = 1.0 - angle;
        self.rate += RATE_FILTER * ((angle - self.last_angle) / PERIOD - self.rate);
        self.last_angle = angle;
        let demand = kp * (GOAL_WEIGHT - angle) + ki * self.integral - kd * self.rate;
        self.volts = demand.clamp(-SUPPLY_V, SUPPLY_V);
        // Integrating while the supply is the limit would wind up.
        if demand.abs() <= SUPPLY_V {
            self.integral += error * PERIOD;
        }
    }
}
