//! What `reconfigure` keeps, and what it does to the answer and the open query.

use vmrp::{ConfigError, ReplyError};

use super::{assert_ends_at, converged};
use crate::in_f32::*;

const WIDE: Param<f32> = FREE.bounds(-5.0, 5.0);

fn noisy_bowl(point: &Point, chance: &mut Chance) -> f32 {
    if chance.strikes(0.05) { f32::NAN } else { bowl(point) + 0.01 * chance.normal() }
}

#[test]
fn the_answer_the_noise_and_the_counters_are_kept() {
    let mut optimizer = run(config(&[WIDE; 3]), 0, 150, noisy_bowl);
    let kept = |of: &Tuner| {
        (answer(of), of.solution().value(), of.noise(), of.evaluations(), of.failures())
    };
    let before = kept(&optimizer);
    assert!(optimizer.noise() > 0.0 && optimizer.failures() > 0);
    optimizer
        .reconfigure(&config(&[from(2.0).step(0.3).bounds(-9.0, 9.0); 3]).budget(999))
        .unwrap();
    assert_eq!(kept(&optimizer), before);
}

#[test]
fn the_metric_is_kept_in_the_users_units_under_other_steps_and_scales() {
    let valley = Ellipsoid::<3>::new(100.0, &mut Chance::new(0));
    let learned = run(config(&[from(2.0); 3]), 0, 2000, |point, _| valley.cost(&head(point)));
    let before = learned.metric().unwrap();
    let size = gap(before.as_flattened(), &[0.0; N * N]);
    for changed in [from(2.0).step(0.01), from(2.0).log_scale(), from(2.0).bounds(0.5, 2.0)] {
        let mut optimizer = learned.clone();
        optimizer.reconfigure(&config(&[from(2.0), changed, from(2.0)])).unwrap();
        let after = optimizer.metric().unwrap();
        assert!(gap(after.as_flattened(), before.as_flattened()) < 0.01 * size, "{changed:?}");
    }
}

#[test]
fn a_negative_answer_that_gets_a_log_scale_goes_on_from_the_start() {
    let mut optimizer = converged(config(&[WIDE; 3]));
    optimizer.plant_changed();
    drive(&mut optimizer, 500, |&[x, y, z, ..]| bowl(&[-x, y, z]));
    assert!(answer(&optimizer)[0] < 0.0);
    optimizer.reconfigure(&config(&[from(2.0).log_scale(), WIDE, WIDE])).unwrap();
    assert_eq!(answer(&optimizer)[0], 2.0);
    drive(&mut optimizer, 500, bowl);
    assert!(gap(&answer(&optimizer), &[1.0; 3]) < 0.01, "{:?}", optimizer.solution());
}

#[test]
fn an_answer_that_is_no_longer_allowed_moves_and_has_no_value_until_it_is_measured() {
    let narrowings =
        [(FREE.bounds(-5.0, 0.5), 0.5), (FREE.resolution(0.75), 0.75), (fixed(3.0), 3.0)];
    for (param, nearest) in narrowings {
        let mut optimizer = converged(config(&[WIDE; 3]));
        let mut moved = answer(&optimizer);
        moved[0] = nearest;
        optimizer.reconfigure(&config(&[param, WIDE, WIDE])).unwrap();
        assert_eq!((answer(&optimizer), optimizer.solution().value()), (moved, None));
        assert_eq!(optimizer.status(), Status::Running);

        let asked = drive(&mut optimizer, 4, bowl);
        assert!(asked.contains(&moved), "{asked:?}");
        assert_eq!(optimizer.solution().value(), Some(bowl(&answer(&optimizer))));
        assert_ends_at(&mut optimizer, &[nearest, 1.0, 1.0], bowl);
    }
}

#[test]
fn the_next_query_keeps_to_the_move_cap() {
    for (old_cap, new_cap) in [(0.25, 0.25), (f32::INFINITY, 0.25), (0.25, 0.03125)] {
        for length in 1..60 {
            let mut optimizer = Tuner::new(config(&[from(-3.0).max_move(old_cap); 3])).unwrap();
            let mut asked = drive(&mut optimizer, length, bowl);
            asked.drain(..asked.len() - 1);
            let capped = from(-3.0).step(2.0).max_move(new_cap);
            optimizer.reconfigure(&config(&[capped; 3])).unwrap();
            asked.extend(drive(&mut optimizer, 10, bowl));
            let longest = asked.windows(2).map(|pair| gap(&pair[0], &pair[1])).fold(0.0, f32::max);
            assert!(longest <= new_cap, "{longest} after {length}, from {old_cap} to {new_cap}");
        }
    }
}

#[test]
fn any_change_makes_the_open_id_stale() {
    let base = config(&[WIDE; 3]);
    let changes = [
        config(&[FREE; 3]),
        base.target(-1.0),
        base.budget(500),
        base.noise(0.1),
        base.on_stall(Stall::Track),
        base.maximize(),
    ];
    for changed in changes {
        let mut optimizer = run(base, 0, 5, |point, _| bowl(point));
        let id = optimizer.ask().id();
        optimizer.reconfigure(&changed).unwrap();
        assert_eq!(optimizer.tell_for(id, 0.0), Err(ReplyError::Stale), "{changed:?}");
        assert_eq!(optimizer.tell_for(optimizer.ask().id(), 1.0), Ok(Status::Running));
    }
}

#[test]
fn an_unchanged_config_changes_no_query() {
    let params = [WIDE, from(2.0).log_scale(), FREE.resolution(0.25).max_move(1.0)];
    let config = config(&params).target(-1.0).noise(0.02).budget(300).on_stall(Stall::Restart);
    let (mut plain, mut chance) = (Tuner::new(config).unwrap(), Chance::new(0));
    let mut edited = plain.clone();
    for _ in 0..310 {
        edited.reconfigure(&config).unwrap();
        assert_eq!(edited.ask(), plain.ask());
        let value = noisy_bowl(plain.ask().point(), &mut chance);
        assert_eq!(edited.tell(value), plain.tell(value));
    }
}

#[test]
fn an_error_changes_nothing() {
    let mut optimizer = run(config(&[WIDE; 3]), 0, 30, noisy_bowl);
    let before = format!("{optimizer:?}");
    // Each has a sound change before the wrong one.
    let wrong_param = optimizer.reconfigure(&config(&[FREE, FREE, FREE.step(-1.0)]).budget(9));
    assert!(matches!(wrong_param, Err(ConfigError::Param { index: 2, .. })));
    let other = config(&[FREE; 3]).budget(9);
    assert_eq!(optimizer.reconfigure(&other.target(f32::NAN)), Err(ConfigError::InvalidTarget));
    assert_eq!(optimizer.reconfigure(&other.noise(-1.0)), Err(ConfigError::InvalidNoise));
    assert_eq!(format!("{optimizer:?}"), before);
}

#[test]
fn a_new_start_counts_only_before_the_first_measurement() {
    let mut optimizer = Tuner::new(config(&[FREE; 3])).unwrap();
    optimizer.reconfigure(&config(&[from(2.0); 3])).unwrap();
    assert_eq!(optimizer.ask().point()[..3], [2.0; 3]);
    drive(&mut optimizer, 1, bowl);
    optimizer.reconfigure(&config(&[from(7.0); 3])).unwrap();
    assert_eq!(answer(&optimizer)[..3], [2.0; 3]);
}
