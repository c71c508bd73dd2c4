//! Bounds, log scales, grids, padding and units.

use vmrp::{Config, Pair, Param};

use crate::chooser::*;

fn points<const N: usize>(pairs: &[Pair<f32, N>]) -> impl Iterator<Item = [f32; N]> {
    pairs.iter().flat_map(|pair| [*pair.first(), *pair.second()])
}

#[test]
fn it_finds_the_best_setting_along_a_bound() {
    let slope = |&[x, y, z]: &[f32; 3]| 30.0 * (1.0 - x) + bowl(&[0.8, y + 1.0 - x, z]);
    let config = Config::new([UNIT; 3]).budget(400);
    assert_below(HUMAN.typical(config, &slope), 0.15);
    assert_below(PERFECT.typical(config, &slope), 1e-3);
    assert!(points(&HUMAN.play(config, &slope, 0).1).flatten().all(|x| (0.0..=1.0).contains(&x)));
}

#[test]
fn it_stays_in_a_corner_that_is_best_and_each_pair_still_differs() {
    let slope = |&[x, y, z]: &[f32; 3]| 10.0 * (x + 1.0 - y + 0.3 * z);
    for seed in 0..40 {
        let (duel, pairs) = PERFECT.play(Config::new([UNIT; 3]), &slope, seed);
        assert_below(slope(duel.solution().point()), 1e-4);
        assert!(pairs.iter().all(|pair| pair.first() != pair.second()));
    }
}

#[test]
fn it_leaves_a_corner() {
    let corner = Config::new([Param::new(0.0).bounds(0.0, 1.0); 3]);
    assert_below(HUMAN.typical(corner.budget(200), &bowl), 0.1);
}

#[test]
fn log_scales_cross_decades() {
    let taste = |&[x, y]: &[f32; 2]| (x / 300.0).ln().powi(2) + (x * y).ln().powi(2);
    let config = Config::new([Param::new(1.0).log_scale(); 2]);
    assert_below(HUMAN.typical(config.budget(200), &taste), 0.1);
}

#[test]
fn on_a_grid_each_pair_differs_and_the_best_cell_is_found() {
    for seed in 0..20 {
        let (duel, pairs) = PERFECT.play(Config::new([UNIT.resolution(0.1); 3]), &bowl, seed);
        assert_below(bowl(duel.solution().point()), 1e-6);
        assert!(pairs.iter().all(|pair| pair.first() != pair.second()));
        assert!(points(&pairs).flatten().all(|x| (10.0 * x - (10.0 * x).round()).abs() < 1e-5));
    }
}

#[test]
fn a_switch_among_dials_is_set_right() {
    for start in [0.0, 1.0] {
        let switch = Param::new(start).bounds(0.0, 1.0).resolution(1.0);
        let taste = |&[x, y, z]: &[f32; 3]| 3.0 * f32::from(x == start) + bowl(&[0.8, y, z]);
        for seed in 0..10 {
            let (duel, _) = HUMAN.play(Config::new([switch, UNIT, UNIT]), &taste, seed);
            assert_below(taste(duel.solution().point()), 0.1);
        }
    }
}

#[test]
fn padding_and_units_change_no_pair() {
    let (_, plain) = HUMAN.play(Config::new([UNIT; 3]).budget(300), &bowl, 7);
    let (fixed, wide) = (UNIT.bounds(0.5, 0.5), Param::new(512.0).bounds(0.0, 1024.0));
    let read = |&[x, _, y, z, _]: &[f32; 5]| [x, y / 1024.0, z];
    let config = Config::new([UNIT, fixed, wide, UNIT, fixed]).budget(300);
    let (_, padded) = HUMAN.play(config, &|point| bowl(&read(point)), 7);
    assert!(points(&padded).map(|point| read(&point)).eq(points(&plain)));
}
