//! The game's world: a circuit, a car, and the driver whose habits are tuned.

use std::f32::consts::TAU;

use macroquad::math::Vec2;

/// The physics step in seconds. Lengths are in metres.
pub const STEP: f32 = 1.0 / 60.0;
pub const HALF_WIDTH: f32 = 5.0;
const TIME_LIMIT: f32 = 60.0;
/// Seconds of penalty for each second spent a metre off the road.
const PENALTY: f32 = 0.3;
/// The driver corrects its velocity at this rate, in 1/s.
const REFLEX: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weather {
    Dry,
    Icy,
}

impl Weather {
    /// The most acceleration that the tyres give, in m/s².
    fn grip(self) -> f32 {
        match self {
            Self::Dry => 30.0,
            Self::Icy => 12.0,
        }
    }
}

/// The middle of the road, at an angle around the circuit's centre.
pub fn road(angle: f32) -> Vec2 {
    Vec2::from_angle(angle) * (48.0 + 11.0 * (2.0 * angle).cos() + 9.0 * (3.0 * angle).sin())
}

/// One trial, from a standing start.
pub struct Lap {
    /// Top speed, how far ahead to aim (in radians of the circuit), and how much to slow for bends.
    pub driver: [f32; 3],
    pub position: Vec2,
    pub velocity: Vec2,
    pub trail: Vec<Vec2>,
    angle: f32,
    time: f32,
    penalty: f32,
}

impl Lap {
    pub fn new(driver: [f32; 3]) -> Self {
        let (position, velocity) = (road(0.0), Vec2::ZERO);
        Self { driver, position, velocity, trail: Vec::new(), angle: 0.0, time: 0.0, penalty: 0.0 }
    }

    /// At the finish it gives the lap time with penalties, or NaN if the car took too long.
    pub fn step(&mut self, weather: Weather) -> Option<f32> {
        let push = REFLEX * (self.wanted_velocity() - self.velocity);
        self.velocity += STEP * push.clamp_length_max(weather.grip());
        let next = self.position + STEP * self.velocity;
        let turn = self.position.perp_dot(next).atan2(self.position.dot(next));
        self.trail.push(self.position);
        (self.position, self.angle, self.time) = (next, self.angle + turn, self.time + STEP);
        self.penalty += PENALTY * STEP * (next.distance(road(self.angle)) - HALF_WIDTH).max(0.0);

        if self.angle >= TAU {
            // Whole steps would make the cost a staircase, which hides small gains.
            Some(self.time - STEP * (self.angle - TAU) / turn + self.penalty)
        } else {
            (self.time > TIME_LIMIT).then_some(f32::NAN)
        }
    }

    fn wanted_velocity(&self) -> Vec2 {
        let [speed, look_ahead, caution] = self.driver;
        let aim = road(self.angle + look_ahead);
        let heading = (aim - self.position).normalize();
        let bend = 1.0 - heading.dot((road(self.angle + 2.0 * look_ahead) - aim).normalize());
        heading * speed / (1.0 + caution * bend)
    }
}
