//! Damage, and a sound snapshot of another optimizer, are refused with the cause and change nothing.

use kit::declared::Declared;
use kit::seal::{LENGTH, seal};
use vmrp::Optimizer;
use vmrp::SnapshotError::*;
use vmrp::method::Lean;

use crate::job::{EDITS, N, PLAIN, Setup};
use crate::kind::*;
use crate::record::Record;
use crate::run::VERSION;

/// Of today's format, and of each earlier one that this kind has.
fn snapshots(kind: Kind) -> impl Iterator<Item = Vec<u8>> {
    let formats = ["1.1", "2.1", "3.1"].into_iter().skip((kind.readings != [0, 0]).into());
    formats.map(move |format| Record::of(kind, format).bytes()).chain([kind.under_way().save()])
}

#[test]
fn a_truncation_or_a_flipped_bit_is_refused_wherever_it_is() {
    let (bytes, mut run) = (LEAN.under_way().save(), LEAN.fresh());
    for (index, bit) in (0..8 * bytes.len()).map(|bit| (bit / 8, bit % 8)) {
        assert_eq!(run.restore(&bytes[..index]), Err(Truncated), "{index} bytes");
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << bit;
        let cause = match index {
            ..VERSION => NotASnapshot,
            _ if LENGTH.contains(&index) && damaged[index] > bytes[index] => Truncated,
            _ => Damaged,
        };
        assert_eq!(run.restore(&damaged), Err(cause), "bit {bit} of byte {index}");
    }
    assert!(run.state() == LEAN.fresh().state());
    assert_eq!(run.refusal(b"kp = 2.5\nki = 0.1\nkd = 0.0\n"), NotASnapshot);
}

#[test]
fn a_write_to_erased_flash_that_is_cut_short_is_refused_as_damage() {
    let (bytes, mut run) = (LEAN.under_way().save(), LEAN.fresh());
    for erased in [0x00, 0xFF] {
        for written in 0..=bytes.iter().rposition(|&byte| byte != erased).unwrap() {
            let mut page = [erased; 8192];
            page[..written].copy_from_slice(&bytes[..written]);
            let causes: &[_] = match written {
                0 => &[Erased],
                1..VERSION => &[NotASnapshot],
                _ => &[Truncated, Damaged],
            };
            let cause = run.restore(&page).unwrap_err();
            assert!(causes.contains(&cause), "{written} bytes over {erased:#x}: {cause}");
        }
    }
}

#[test]
fn a_short_buffer_is_refused_and_left_alone() {
    let run = LEAN.under_way();
    let mut buffer = vec![0x5A; run.snapshot_size() - 1];
    assert_eq!(run.save_to(&mut buffer), Err(BufferTooSmall));
    assert!(buffer.iter().all(|&byte| byte == 0x5A));
}

#[test]
fn a_changed_parameter_is_named() {
    for (kind, bytes) in singles().flat_map(|kind| snapshots(kind).map(move |own| (kind, own))) {
        let mut swapped = PLAIN;
        swapped.params.swap(2, 4);
        let edits = EDITS.map(|(index, param)| (index, PLAIN.with(index, param)));
        for (edited, setup) in edits.into_iter().chain([(2, swapped)]) {
            let cause = kind.start(setup).refusal(&bytes);
            assert!(matches!(cause, ParamChanged { index, .. } if index == edited), "{cause}");
        }
    }
}

#[test]
fn the_other_goal_is_refused() {
    let maximizing = ADAPTIVE.start(Setup { maximize: true, ..PLAIN });
    assert_eq!(ADAPTIVE.fresh().refusal(&maximizing.save()), OtherGoal);
    snapshots(ADAPTIVE).for_each(|bytes| assert_eq!(maximizing.clone().refusal(&bytes), OtherGoal));
}

#[test]
fn every_other_method_and_the_other_width_are_refused() {
    for (kind, other) in scalars().flat_map(|kind| scalars().map(move |other| (kind, other))) {
        let cause = if kind.width != other.width { OtherFloat } else { OtherMethod };
        if kind.name() != other.name() {
            assert_eq!(kind.fresh().refusal(&other.fresh().save()), cause);
        }
    }
}

#[test]
fn another_memory_is_another_method() {
    for bytes in snapshots(ADAPTIVE).skip(2) {
        assert_eq!(SHORT_MEMORY.fresh().refusal(&bytes), OtherMethod);
        assert_eq!(SHORT_MEMORY.fresh().carry_over(&bytes), Err(OtherMethod));
    }
}

#[test]
fn a_free_parameter_is_no_padding() {
    for [kind, wide] in padded() {
        let mut free = wide.start(Setup { padding: Declared::plain(0.0), ..PLAIN });
        assert_eq!(kind.fresh().refusal(&free.save()), OtherDimension);
        assert_eq!(kind.fresh().carry_over(&free.save()), Err(OtherDimension));
        for bytes in snapshots(kind) {
            assert_eq!(free.clone().refusal(&bytes), OtherDimension);
            assert_eq!(free.carry_over(&bytes), Err(OtherDimension));
        }
    }
}

#[test]
fn nor_is_a_reading_that_was_used() {
    for kind in [ADAPTIVE, WITH_BOTH.told([3, 1]), WIDE_ADAPTIVE.told([2, 2])] {
        for bytes in snapshots(WITH_BOTH) {
            assert_eq!(kind.fresh().refusal(&bytes), OtherReadings);
            assert_eq!(kind.fresh().carry_over(&bytes), Err(OtherReadings));
        }
    }
    // Format 3 opened where there was room for more readings, and still does.
    for bytes in snapshots(ADAPTIVE).filter(|bytes| bytes[VERSION] != 3) {
        assert_eq!(WITH_BOTH.fresh().refusal(&bytes), OtherReadings);
    }
}

#[test]
fn a_newer_version_is_refused_and_by_restore_current_an_older_one() {
    let mut newer = LEAN.fresh().save();
    newer[VERSION] += 1;
    seal(&mut newer);
    assert_eq!(LEAN.fresh().refusal(&newer), NewerVersion);
    for bytes in snapshots(LEAN).take(3) {
        assert_eq!(LEAN.fresh().restore_current(&bytes), Err(OlderVersion));
    }
}

#[test]
fn an_empty_optimizer_neither_saves_nor_restores() {
    let (mut bytes, mut empty) = (LEAN.under_way().save(), Optimizer::<f32, N, Lean>::empty());
    assert_eq!(empty.restore(&bytes), Err(NotConfigured));
    assert_eq!(empty.save(&mut bytes), Err(NotConfigured));
}
