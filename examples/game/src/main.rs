//! A driver learns a circuit lap by lap. Space freezes or thaws the road, and Escape quits.
//!
//! `cargo run --release [-- --headless]`

mod draw;
mod game;
mod headless;
mod lap;

use macroquad::prelude::*;

/// Seconds of racing in each real second.
const PACE: f32 = 30.0;
/// After a pause, such as a dragged window, the game does not try to catch up.
const LONGEST_FRAME: f32 = 0.25;

fn main() {
    match std::env::args().nth(1).as_deref() {
        None => macroquad::Window::from_config(draw::window(), play()),
        Some("--headless") => headless::play(),
        Some(other) => {
            eprintln!("unknown argument {other}: the only one is --headless");
            std::process::exit(2);
        }
    }
}

async fn play() {
    let mut game = game::Game::new();
    let mut time_owed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::Space) {
            game.change_weather();
        }
        time_owed += PACE * get_frame_time().min(LONGEST_FRAME);
        while time_owed >= lap::STEP {
            game.step();
            time_owed -= lap::STEP;
        }
        draw::frame(&game);
        next_frame().await;
    }
}
