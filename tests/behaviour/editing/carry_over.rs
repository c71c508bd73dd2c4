//! `carry_over` opens a snapshot that was saved under other declarations.

use vmrp::SnapshotError;

use super::assert_ends_at;
use crate::in_f32::*;

const FORMAT_1: &[u8] = include_bytes!("../../snapshot/fixtures/1.1/Adaptive-f32.bin");
const FORMAT_1_ANSWER: Point = [3.200528, 0.5, 13.721491, 12.75, -0.8166079];

/// With an `upper` of 4, these are the declarations that the frozen snapshot was saved under.
fn format_1_config(upper: f32) -> Config<f32, N> {
    Config::new([
        Param::new(1.0).bounds(0.0, upper),
        fixed(0.5),
        Param::new(5.0).log_scale().bounds(0.1, f32::INFINITY),
        Param::new(10.0).step(2.0).resolution(0.25).max_move(2.0),
        Param::new(2.0).step(1.0),
    ])
}

fn format_1_cost(&[a, _, b, c, d]: &Point) -> f32 {
    squares(&[a - 3.0, 2.0 * (a + d - 2.0), (b - 20.0) / 10.0, (c - 13.0) / 2.0])
}

fn carried(config: Config<f32, N>, bytes: &[u8]) -> Tuner {
    let mut optimizer = Tuner::new(config).unwrap();
    optimizer.carry_over(bytes).unwrap();
    optimizer
}

#[test]
fn it_does_what_reconfigure_does() {
    let base = config(&[FREE.bounds(-5.0, 0.5); 3]);
    let changes = [
        base,
        base.target(0.8).budget(180).on_stall(Stall::Track),
        base.maximize(),
        config(&[FREE; 4]).noise(0.1),
        config(&[fixed(0.0), from(2.0).log_scale(), FREE.resolution(0.5).max_move(1.0)]),
    ];
    for changed in changes {
        for (length, noise) in [(0, 0.0), (7, 0.0), (500, 0.0), (90, 0.01)] {
            let mut edited = run(base, 3, length, |point, e| bowl(point) + noise * e.normal());
            let mut flashed = carried(changed, &save(&edited));
            edited.reconfigure(&changed).unwrap();
            let [edited, flashed] = [&mut edited, &mut flashed].map(|run| {
                (drive(run, 100, bowl), run.solution(), run.status(), run.evaluations())
            });
            assert!(flashed == edited, "after {length} evaluations, to {changed:?}");
        }
    }
}

#[test]
fn restore_stays_strict() {
    let bytes = save(&run(config(&[FREE; 3]), 0, 20, |point, _| bowl(point)));
    let mut optimizer = Tuner::new(config(&[FREE, FREE.bounds(-9.0, 9.0), FREE])).unwrap();
    assert!(matches!(optimizer.restore(&bytes), Err(SnapshotError::ParamChanged { index: 1, .. })));
}

#[test]
fn a_snapshot_that_is_damaged_or_of_another_type_is_refused_and_changes_nothing() {
    let sound = save(&run(config(&[FREE; 3]), 0, 20, |point, _| bowl(point)));
    let mut damaged = sound.clone();
    damaged[sound.len() / 2] ^= 1;
    let larger = save(&Optimizer::new(padded::<LARGE>(&[FREE; LARGE])).unwrap());
    let limited = save(&run_readings(config(&[FREE]).limits::<LIMITS>(), 0, 1, |_, _| {
        reply(0.0, &[], &[1.0])
    }));
    let refusals = [
        (&damaged[..], SnapshotError::Damaged),
        (&sound[..sound.len() - 1], SnapshotError::Truncated),
        (&larger, SnapshotError::OtherDimension),
        (&limited, SnapshotError::OtherReadings),
        (FORMAT_1, SnapshotError::OtherGoal),
    ];
    let mut optimizer = run(config(&[FREE; 2]).maximize(), 0, 9, |point, _| -bowl(point));
    let before = format!("{optimizer:?}");
    for (bytes, error) in refusals {
        assert_eq!(optimizer.carry_over(bytes), Err(error));
        assert_eq!(format!("{optimizer:?}"), before, "{error}");
    }
}

#[test]
fn format_1_under_the_same_declarations_gives_its_metric_too() {
    let optimizer = carried(format_1_config(4.0), FORMAT_1);
    assert_eq!(answer(&optimizer), FORMAT_1_ANSWER);
    assert!(optimizer.metric().is_some());
}

#[test]
fn format_1_under_other_declarations_gives_its_answer_and_counters_and_goes_on() {
    let mut optimizer = carried(format_1_config(9.0), FORMAT_1);
    assert_eq!(answer(&optimizer), FORMAT_1_ANSWER);
    assert_eq!((optimizer.evaluations(), optimizer.failures()), (51, 1));
    assert_eq!(optimizer.metric(), None, "its units are unknown");
    assert_ends_at(&mut optimizer, &[3.0, 0.5, 20.0, 13.0, -1.0], format_1_cost);
}

#[test]
fn format_1_keeps_to_bounds_that_shut_its_answer_out() {
    let mut optimizer = carried(format_1_config(2.0), FORMAT_1);
    assert_eq!((answer(&optimizer)[0], optimizer.solution().value()), (2.0, None));
    assert_ends_at(&mut optimizer, &[2.0, 0.5, 20.0, 13.0, 0.0], |point| {
        assert!(point[0] <= 2.0);
        // Without the constant that the bound adds, which would blunt the optimum.
        format_1_cost(&[3.0, 0.5, point[2], point[3], point[4] + point[0] - 3.0]) + (2.0 - point[0])
    });
}

#[test]
fn restore_current_opens_all_but_format_1() {
    let mut optimizer = Tuner::new(format_1_config(4.0)).unwrap();
    assert_eq!(optimizer.restore_current(FORMAT_1), Err(SnapshotError::OlderVersion));
    let migrated = carried(format_1_config(4.0), FORMAT_1);
    optimizer.restore_current(&save(&migrated)).unwrap();
    assert_eq!(optimizer.ask(), migrated.ask());
}
