//! Plays the game with no window, and checks that the driver follows the weather.

use std::time::{Duration, Instant};

use vmrp::{Optimizer, Stall};

use crate::game::{DRIVER, Game};
use crate::lap::{Lap, STEP, Weather};

const LAPS_PER_SPELL: usize = 300;
/// A good lap takes at most this many times what a long search in one weather reaches.
const GOOD_RATIO: f32 = 1.25;

pub fn play() {
    let mut game = Game::new();
    let mut lap_ends = Vec::new();
    println!("| Weather | Lap time at first | After {LAPS_PER_SPELL} laps | After a long search |");
    println!("|---------|------------------:|---------------:|--------------------:|");
    for spell in 1..=3 {
        let weather = game.weather;
        let first = lap_time(game.optimizer.solution().point(), weather);
        while game.history.len() < spell * LAPS_PER_SPELL {
            lap_ends.extend(step_and_time_a_tell(&mut game));
        }
        let last = lap_time(game.optimizer.solution().point(), weather);
        let best = best_lap_time(weather);
        println!("| {weather:?}     | {first:15.2} s | {last:12.2} s | {best:17.2} s |");
        assert!(first > GOOD_RATIO * best, "there was nothing to adapt to");
        assert!(last < GOOD_RATIO * best, "the driver did not adapt");
        game.change_weather();
        assert_eq!(game.optimizer.solution().value(), None, "an old lap time is still claimed");
    }
    lap_ends.sort();
    let (slow, frame) = (lap_ends[lap_ends.len() * 99 / 100], Duration::from_secs_f32(STEP));
    println!("99% of the steps that call `tell` took at most {slow:.0?}. A frame has {frame:.1?}.");
}

fn step_and_time_a_tell(game: &mut Game) -> Option<Duration> {
    let (laps, start) = (game.history.len(), Instant::now());
    game.step();
    (game.history.len() > laps).then(|| start.elapsed())
}

fn best_lap_time(weather: Weather) -> f32 {
    let config = DRIVER.on_stall(Stall::Restart).budget(1000);
    let mut optimizer = Optimizer::new(config).expect("the configuration is valid");
    optimizer.run(|driver| lap_time(driver, weather)).value().expect("some lap was finished")
}

fn lap_time(driver: &[f32; 3], weather: Weather) -> f32 {
    let mut lap = Lap::new(*driver);
    loop {
        if let Some(time) = lap.step(weather) {
            return time;
        }
    }
}
