//! Plays a fixed script and saves its frames. It reads no clock, so every take is the same.

use macroquad::prelude::*;

use crate::draw;
use crate::game::Game;

const FRAMES: u32 = 100;
const FREEZING_FRAME: u32 = 40;
/// About one and a half laps, so that the car is seen all around the circuit.
const STEPS_PER_FRAME: u32 = 1100;

pub async fn shoot(folder: String) {
    let mut game = Game::new();
    for frame in 0..FRAMES {
        if frame == FREEZING_FRAME {
            game.change_weather();
        }
        (0..STEPS_PER_FRAME).for_each(|_| game.step());
        draw::frame(&game);
        get_screen_data().export_png(&format!("{folder}/{frame:03}.png"));
        next_frame().await;
    }
}
