//! A driver learns a circuit lap by lap. Space freezes or thaws the road, and Escape quits.
//!
//! `cargo run --release [-- --headless | -- --frames FOLDER]`

mod draw;
mod film;
mod game;
mod headless;
mod lap;

use macroquad::Window;
use macroquad::prelude::*;

/// Seconds of racing in each real second.
const PACE: f32 = 30.0;
/// After a pause, such as a dragged window, the game does not try to catch up.
const LONGEST_FRAME: f32 = 0.25;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [] => Window::from_config(draw::window(), play()),
        [flag] if flag == "--headless" => headless::play(),
        [flag, folder] if flag == "--frames" => {
            Window::from_config(draw::window(), film::shoot(folder.clone()));
        }
        _ => {
            eprintln!("usage: game-example [--headless | --frames FOLDER]");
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
