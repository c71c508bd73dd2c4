//! The part to copy: one trial spread over many frames, and a `tell` when it ends.

use vmrp::method::Lean;
use vmrp::{Config, Optimizer, Param, Stall};

use crate::lap::{Lap, Weather};

/// A reckless driver, to begin with.
///
/// `Lean` suits it: lap times are exact, laps are many, and `tell` runs inside a frame. The default's
/// model pays where trials are noisy or few, and its time grows with the cube of the parameters.
pub const DRIVER: Config<f32, 3, Lean> = Config::new([
    Param::new(50.0).step(8.0).bounds(10.0, 70.0),
    Param::new(0.2).step(0.1).bounds(0.1, 1.0),
    Param::new(0.0).step(0.5).bounds(0.0, 5.0),
])
.method();

pub struct Game {
    pub weather: Weather,
    pub optimizer: Optimizer<f32, 3, Lean>,
    pub lap: Lap,
    pub last_lap: Option<Lap>,
    pub history: Vec<(f32, Weather)>,
}

impl Game {
    pub fn new() -> Self {
        let config = DRIVER.on_stall(Stall::Track);
        let optimizer = Optimizer::new(config).expect("the configuration is valid");
        let lap = Lap::new(*optimizer.ask().point());
        Self { weather: Weather::Dry, optimizer, lap, last_lap: None, history: Vec::new() }
    }

    pub fn step(&mut self) {
        if let Some(cost) = self.lap.step(self.weather) {
            self.optimizer.tell(cost);
            let next = Lap::new(*self.optimizer.ask().point());
            self.last_lap = Some(std::mem::replace(&mut self.lap, next));
            self.history.push((cost, self.weather));
        }
    }

    pub fn change_weather(&mut self) {
        self.weather = match self.weather {
            Weather::Dry => Weather::Icy,
            Weather::Icy => Weather::Dry,
        };
        // Tracking would notice too, but only after some laps were judged against the old times.
        self.optimizer.plant_changed();
    }
}
