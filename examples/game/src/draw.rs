//! Draws the circuit on the left, and the cost curve on the right.

use std::f32::consts::TAU;

use macroquad::prelude::*;

use crate::game::Game;
use crate::lap::{HALF_WIDTH, Weather, road};

const CIRCUIT_CENTRE: Vec2 = vec2(215.0, 180.0);
const PIXELS_PER_METRE: f32 = 2.6;
const ROAD_PIECES: u16 = 120;

const CHART: Rect = Rect { x: 480.0, y: 100.0, w: 300.0, h: 220.0 };
const CHART_LAPS: usize = 200;
/// The chart has a log scale, with a line at each of these lap times.
const CHART_SECONDS: [f32; 4] = [10.0, 20.0, 40.0, 80.0];
const CHART_FLOOR: f32 = 8.0;

const BACKGROUND: Color = Color::from_hex(0x14_1c_24);

pub fn window() -> Conf {
    Conf {
        window_title: "vmrp: a driver learns a circuit".into(),
        window_width: 800,
        window_height: 360,
        window_resizable: false,
        ..Conf::default()
    }
}

pub fn frame(game: &Game) {
    clear_background(BACKGROUND);
    circuit(game);
    chart(&game.history);
    let [speed, look_ahead, caution] = game.lap.driver;
    let title = format!("Lap {}: {:?} (press Space)", game.history.len() + 1, game.weather);
    let driver = format!("speed {speed:.0}  look {look_ahead:.2}  caution {caution:.2}");
    draw_text(&title, CHART.x - 36.0, 36.0, 26.0, ink(game.weather));
    draw_text(&driver, CHART.x - 36.0, 60.0, 20.0, LIGHTGRAY);
}

fn circuit(game: &Game) {
    let on_screen = |point: Vec2| CIRCUIT_CENTRE + PIXELS_PER_METRE * point;
    let surface = match game.weather {
        Weather::Dry => Color::from_hex(0x48_4c_52),
        Weather::Icy => Color::from_hex(0x3c_68_8c),
    };
    let middle = (0..=ROAD_PIECES).map(|i| road(TAU * f32::from(i) / f32::from(ROAD_PIECES)));
    let width = 2.0 * HALF_WIDTH * PIXELS_PER_METRE;
    line(middle.clone().map(on_screen), width, surface);
    middle.map(on_screen).for_each(|joint| draw_circle(joint.x, joint.y, width / 2.0, surface));

    if let Some(lap) = &game.last_lap {
        line(lap.trail.iter().copied().map(on_screen), 1.5, GRAY);
    }
    line(game.lap.trail.iter().copied().map(on_screen), 2.5, ink(game.weather));
    let car = on_screen(game.lap.position);
    let ahead = 10.0 * game.lap.velocity.normalize_or_zero();
    let side = 0.6 * ahead.perp();
    draw_triangle(car + ahead, car - ahead + side, car - ahead - side, WHITE);
}

fn chart(history: &[(f32, Weather)]) {
    let [.., ceiling] = CHART_SECONDS;
    // `min` also puts NaN, an unfinished lap, at the top.
    let height = |cost: f32| (cost.min(ceiling) / CHART_FLOOR).log(ceiling / CHART_FLOOR);
    let y = |cost| CHART.bottom() - CHART.h * height(cost);
    for seconds in CHART_SECONDS {
        draw_line(CHART.x, y(seconds), CHART.right(), y(seconds), 1.0, DARKGRAY);
        draw_text(format!("{seconds} s"), CHART.x - 36.0, y(seconds) + 4.0, 16.0, LIGHTGRAY);
    }
    draw_text("time of each lap, with penalties", CHART.x, CHART.bottom() + 20.0, 20.0, LIGHTGRAY);

    let recent = &history[history.len().saturating_sub(CHART_LAPS)..];
    let x = |lap| CHART.x + CHART.w * lap as f32 / CHART_LAPS as f32;
    let points = recent.iter().enumerate().map(|(lap, &(cost, _))| vec2(x(lap), y(cost)));
    line(points.clone(), 1.0, DARKGRAY);
    for (point, &(_, weather)) in points.zip(recent) {
        draw_circle(point.x, point.y, 2.0, ink(weather));
    }
}

fn line(points: impl Iterator<Item = Vec2> + Clone, width: f32, color: Color) {
    for (from, to) in points.clone().zip(points.skip(1)) {
        draw_line(from.x, from.y, to.x, to.y, width, color);
    }
}

fn ink(weather: Weather) -> Color {
    match weather {
        Weather::Dry => ORANGE,
        Weather::Icy => SKYBLUE,
    }
}
