//! Fixed parameters, residuals of 0 and limits of −1 at the end make no difference to a snapshot.

use vmrp::SnapshotError::{OtherDimension, OtherReadings};

use crate::continuation::WORLDS;
use crate::job::Setting::Bounds;
use crate::job::{PLAIN, Setup, UNCAPPED};
use crate::kind::*;
use crate::record::Record;
use crate::seal::seal;

/// Each kind, and one with padding that is told the same.
fn pairs() -> impl Iterator<Item = [Kind; 2]> {
    let wide = [WIDE_ADAPTIVE, WIDE_ADAPTIVE, WIDE_LEAN, WIDE_VARIABLE];
    let pairs = each([ADAPTIVE, WITH_BOTH, LEAN, VARIABLE]).zip(wide);
    pairs.map(|(kind, wide)| [kind, wide.told(kind.readings)])
}

#[test]
fn a_run_that_changes_sides_after_every_experiment_equals_an_unbroken_one() {
    for (kinds, world) in pairs().flat_map(|kinds| WORLDS.map(|world| (kinds, world))) {
        let sides = kinds.map(Kind::fresh);
        let mut unbroken = kinds[0].start(Setup { budget: 150, ..world.setup() });
        let mut moved = unbroken.clone();
        for side in sides.iter().cycle() {
            moved = side.clone().restoring(&moved.save());
            assert_eq!(moved.answers(), unbroken.answers(), "{world:?}");
            if unbroken.status().is_done() {
                break;
            }
            let reply = world.measure(&unbroken);
            assert_eq!(moved.tell(&reply), unbroken.tell(&reply));
        }
    }
}

#[test]
fn a_run_goes_on_alike_on_either_side_whichever_began_it() {
    for [from, to] in pairs().flat_map(|[kind, wide]| [[kind, wide], [wide, kind]]) {
        let mut saved = from.start(UNCAPPED);
        saved.evaluate(25);
        saved.ask_another();
        let mut used = to.start(Setup { seed: 1, ..UNCAPPED });
        used.evaluate_noisily(40, 0.1);
        used.restoring(&saved.save()).assert_same_future(saved, 100);
    }
}

#[test]
fn it_can_be_carried_over_to_other_declarations_on_the_other_side() {
    let setup = PLAIN.with(0, (1.0, &[Bounds(0.0, 2.0)]));
    for [from, to] in pairs().flat_map(|[kind, wide]| [[kind, wide], [wide, kind]]) {
        let (mut edited, mut carried) = (from.under_way(), to.start(setup));
        carried.carry_over(&edited.save()).unwrap();
        edited.reconfigure(&setup);
        carried.assert_same_future(edited, 40);
    }
}

#[test]
fn a_free_parameter_is_no_padding() {
    for [kind, wide] in pairs() {
        let free = wide.start(Setup { padding: (0.0, &[]), ..PLAIN });
        assert_eq!(kind.fresh().refusal(&free.save()), OtherDimension);
        assert_eq!(kind.fresh().carry_over(&free.save()), Err(OtherDimension));
        assert_eq!(free.refusal(&kind.under_way().save()), OtherDimension);
    }
}

#[test]
fn nor_is_a_reading_that_was_ever_told() {
    for readings in [[3, 0], [0, 1]] {
        let mut run = WITH_BOTH.told(readings).under_way();
        run.kind = WITH_BOTH.told([0, 0]);
        run.evaluate(40);
        assert_eq!(ADAPTIVE.fresh().refusal(&run.save()), OtherReadings);
        assert_eq!(ADAPTIVE.fresh().carry_over(&run.save()), Err(OtherReadings));
    }
}

#[test]
fn a_migrated_run_sheds_its_padding_once_it_is_saved_again() {
    let mut bytes = Record::of(WITH_BOTH, "2.1").bytes();
    let whole = WITH_BOTH.restored(&bytes);
    assert_eq!(ADAPTIVE.fresh().refusal(&whole.save()), OtherReadings);

    // As if its readings had all been padding.
    let floats = |numbers: &[f64]| numbers.iter().flat_map(|&n| WITH_BOTH.float(n)).collect();
    let readings: Vec<u8> = floats(&whole.readings()[..2].concat());
    let start = bytes.windows(readings.len()).position(|window| window == readings).unwrap();
    bytes[start..][..readings.len()].copy_from_slice(&floats(&[0.0, 0.0, 0.0, -1.0, -1.0]));
    seal(&mut bytes);
    let padded = WITH_BOTH.told([0, 0]).restored(&bytes);
    assert_eq!(padded.solution(), whole.solution());
    ADAPTIVE.restored(&padded.save()).assert_same_future(padded, 50);
}
