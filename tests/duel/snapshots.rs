//! Saving and restoring.

use vmrp::{Config, Duel, Optimizer, Param, SnapshotError, SnapshotInfo, Stall, Status};

use crate::chooser::*;

const CONFIG: Config<f32, 3> = Config::new([UNIT; 3]);

fn saved<const N: usize>(duel: &Duel<f32, N>) -> Vec<u8> {
    let mut bytes = vec![0; Duel::<f32, N>::SNAPSHOT_SIZE];
    assert_eq!(duel.save(&mut bytes), Ok(bytes.len()));
    bytes
}

#[test]
fn a_run_restored_after_every_choice_goes_on_bit_for_bit() {
    let chooser = Chooser { threshold: 0.5, ..HUMAN };
    for config in [CONFIG, CONFIG.on_stall(Stall::Track).budget(500)] {
        let (whole, pairs) = chooser.play(config, &bowl, 3);
        let (mut duel, mut dice) = (Duel::new(config.seed(3)).unwrap(), dice(3));
        for pair in pairs {
            assert_eq!(duel.ask(), pair);
            duel.tell(chooser.choose(&pair, &bowl, &mut dice));
            let bytes = saved(&duel);
            duel = Duel::new(CONFIG.budget(1)).unwrap();
            duel.restore(&bytes).unwrap();
        }
        assert_eq!(saved(&duel), saved(&whole));
    }
}

#[test]
fn padding_may_differ() {
    let (duel, _) = HUMAN.play(CONFIG.budget(30), &bowl, 0);
    let mut padded = Duel::new(Config::new([UNIT, UNIT, UNIT, UNIT.bounds(0.5, 0.5)])).unwrap();
    padded.restore(&saved(&duel)).unwrap();
    assert_eq!(padded.solution().point()[..3], *duel.solution().point());
    let mut back = Duel::new(CONFIG).unwrap();
    back.restore(&saved(&padded)).unwrap();
    assert_eq!(saved(&back), saved(&duel));
}

#[test]
fn a_wrong_snapshot_is_refused_by_its_cause_and_changes_nothing() {
    let (mut duel, _) = HUMAN.play(CONFIG.budget(30), &bowl, 0);
    let bytes = saved(&duel);
    let mut damaged = bytes.clone();
    damaged[40] ^= 1;
    let mut optimizer = Optimizer::new(CONFIG).unwrap();
    let mut of_optimizer = vec![0; Optimizer::<f32, 3>::SNAPSHOT_SIZE];
    optimizer.save(&mut of_optimizer).unwrap();
    for (wrong, error) in [
        (damaged, SnapshotError::Damaged),
        (bytes[..50].to_vec(), SnapshotError::Truncated),
        (of_optimizer, SnapshotError::OtherMethod),
        (saved(&Duel::new(Config::new([UNIT; 2])).unwrap()), SnapshotError::OtherDimension),
    ] {
        assert_eq!(duel.restore(&wrong), Err(error));
    }
    let other = saved(&Duel::new(Config::new([UNIT, UNIT.step(0.1), UNIT])).unwrap());
    assert!(matches!(duel.restore(&other), Err(SnapshotError::ParamChanged { index: 1, .. })));
    assert_eq!(saved(&duel), bytes);

    assert_eq!(optimizer.restore(&bytes), Err(SnapshotError::OtherMethod));
    let mut double = Duel::new(Config::new([Param::new(0.5_f64); 3])).unwrap();
    assert_eq!(double.restore(&bytes), Err(SnapshotError::OtherFloat));
    assert_eq!(Duel::<f32, 3>::empty().restore(&bytes), Err(SnapshotError::NotConfigured));
    assert_eq!(Duel::<f32, 3>::empty().save(&mut [0; 999]), Err(SnapshotError::NotConfigured));
    assert_eq!(duel.save(&mut [0; 20]), Err(SnapshotError::BufferTooSmall));
}

/// The fixture is frozen: 60 choices of `HUMAN` on `bowl`, of a budget of 400.
#[test]
fn a_snapshot_of_format_4_opens_whole_and_goes_on() {
    let config = Config::new([UNIT, UNIT.bounds(0.01, 1.0).log_scale(), UNIT.resolution(0.05)]);
    let (mut duel, mut dice) = (Duel::new(config).unwrap(), dice(0));
    let bytes = include_bytes!("fixtures/4.1-f32.bin");
    let info = SnapshotInfo::of(bytes).unwrap();
    assert_eq!((info.version(), info.parameters(), info.readings()), (4, 3, [0, 0]));
    duel.restore(bytes).unwrap();
    let pair = duel.ask();
    assert_eq!((duel.choices(), pair.id().to_bits()), (60, 61));
    assert_eq!(*duel.solution().point(), [0.7864915, 0.30220923, 0.7]);
    assert_eq!(*pair.first(), [0.7614976, 0.23206285, 0.7]);
    assert_eq!(*pair.second(), [0.81148535, 0.39355898, 0.65000004]);
    while duel.tell(HUMAN.choose(&duel.ask(), &bowl, &mut dice)) == Status::Running {}
    assert_eq!((duel.status(), duel.choices()), (Status::BudgetSpent, 400));
    assert_below(bowl(duel.solution().point()), 0.1);
}
