//! A simulated DC motor under PID position control. It stands in for your hardware.

/// The control period in seconds.
pub const PERIOD: f32 = 1e-3;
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
/// The cost of each volt of change, which keeps the gains from amplifying every ripple.
const COST_PER_V: f32 = 0.01;
/// The cost of each rad·s past the goal.
const COST_PER_OVERSHOOT: f32 = 1000.0;

/// One experiment with one set of gains, a control period at a time.
#[derive(Default)]
pub struct Trial {
    /// The shaft's position in radians.
    pub angle: f32,
    speed: f32,
    current: f32,
    delayed_angles: [f32; SENSOR_DELAY_TICKS],
    pid: Pid,
    tick: usize,
    late_swing: f32,
    cost: f32,
}

impl Trial {
    /// Starts from rest with the gains `[Kp, Ki, Kd]`.
    pub fn new(gains: [f32; 3]) -> Self {
        Self { pid: Pid { gains, ..Pid::default() }, ..Self::default() }
    }

    /// Runs one control period. At the end it gives the cost, which is NaN if the drive tripped.
    pub fn tick(&mut self) -> Option<f32> {
        let delayed = &mut self.delayed_angles[self.tick % SENSOR_DELAY_TICKS];
        let last_volts = self.pid.volts;
        self.pid.update(core::mem::replace(delayed, self.angle));
        self.turn(if self.tick < LOAD_TICK { 0.0 } else { LOAD_NM });

        // 1000 ∫ t |error| dt, so that a late error weighs more than an early one.
        self.cost += self.tick as f32 * (1.0 - self.angle).abs() * PERIOD;
        self.cost += COST_PER_OVERSHOOT * (self.angle - 1.0).max(0.0) * PERIOD;
        let swing = (self.pid.volts - last_volts).abs();
        self.cost += COST_PER_V * swing;
        if self.tick >= STEADY_TICK {
            self.late_swing += swing;
        }
        self.tick += 1;

        if self.angle > TRIP_RAD || self.late_swing > TRIP_SWING_V {
            Some(f32::NAN)
        } else {
            (self.tick == TRIAL_TICKS).then_some(self.cost)
        }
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
