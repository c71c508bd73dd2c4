//! `carry_over` opens a snapshot that was saved under other declarations.

use vmrp::SnapshotError;

use crate::in_f32::*;

const FORMAT_1: &[u8] = include_bytes!("../../snapshot/fixtures/1.1/Adaptive-f32.bin");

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
