//! Tastes of many shapes.

use vmrp::{Config, Duel, Param, Stall};

use crate::chooser::*;

#[test]
fn it_learns_a_metric_where_parameters_interact() {
    let valley = |&[x, y]: &[f32; 2]| 2000.0 * (x - y).powi(2) + 10.0 * (x + y - 1.6).powi(2);
    assert_below(HUMAN.typical(Config::new([UNIT; 2]).budget(300), &valley), 0.05);
    let (_, pairs) = HUMAN.play(Config::new([UNIT; 2]).budget(400), &valley, 0);
    let spread = |sign: f32| -> f32 {
        let along = |[x, y]: &[f32; 2]| x + sign * y;
        pairs[300..].iter().map(|pair| (along(pair.first()) - along(pair.second())).abs()).sum()
    };
    assert_below(spread(-1.0) / spread(1.0), 0.3);
}

#[test]
fn it_follows_a_curved_valley() {
    let banana = |point: &[f32; 2]| kit::problems::rosenbrock(point);
    let config = Config::new([Param::new(-1.2), Param::new(1.0)]).budget(1500);
    assert_below(PERFECT.typical(config, &banana), 1e-3);
}

#[test]
fn it_follows_a_kink() {
    let kink = |&[x, y]: &[f32; 2]| 60.0 * (x - y - 0.2).abs() + 20.0 * (x + y - 1.4).abs();
    assert_below(HUMAN.typical(Config::new([UNIT; 2]).budget(300), &kink), 0.4);
    assert_below(PERFECT.typical(Config::new([UNIT; 2]).budget(300), &kink), 0.01);
}

#[test]
fn it_takes_one_parameter_or_many() {
    let one = |&[x]: &[f32; 1]| 60.0 * (x - 0.8).powi(2);
    assert_below(HUMAN.typical(Config::new([UNIT]).budget(40), &one), 0.06);
    let many = |point: &[f32; 24]| point.iter().map(|x| 10.0 * (x - 0.7).powi(2)).sum();
    assert_below(HUMAN.typical(Config::new([UNIT; 24]).budget(2000), &many), 0.3);
}

#[test]
fn it_travels_a_thousand_steps() {
    let far = |&[x, y]: &[f32; 2]| (x - 500.0).abs() + (y + 200.0).abs();
    assert_below(PERFECT.typical(Config::new([Param::new(0.0); 2]).budget(400), &far), 1.0);
}

/// The mean dislike of the solution over the last 500 of 3,000 choices.
fn tracked(optimum: impl Fn(f32) -> [f32; 2]) -> f32 {
    median(|seed| {
        let config = Config::new([UNIT; 2]).on_stall(Stall::Track).seed(seed);
        let (mut duel, mut dice, mut sum) = (Duel::new(config).unwrap(), dice(seed), 0.0);
        for time in 0..3000 {
            let [a, b] = optimum(time as f32);
            let taste = |&[x, y]: &[f32; 2]| 50.0 * ((x - a).powi(2) + (y - b).powi(2));
            assert!(!duel.tell(HUMAN.choose(&duel.ask(), &taste, &mut dice)).is_done());
            sum += if time < 2500 { 0.0 } else { taste(duel.solution().point()) };
        }
        sum / 500.0
    })
}

#[test]
fn tracking_follows_a_drift_a_jump_and_a_taste_that_leaves_a_bound() {
    assert_below(tracked(|_| [0.7, 0.3]), 0.06);
    assert_below(tracked(|time| [0.2 + time / 5000.0, 0.8 - time / 5000.0]), 0.07);
    assert_below(tracked(|time| if time < 2300.0 { [0.7, 0.3] } else { [0.3, 0.6] }), 0.1);
    assert_below(tracked(|time| if time < 2300.0 { [1.3, 0.3] } else { [0.6, 0.3] }), 0.2);
}
