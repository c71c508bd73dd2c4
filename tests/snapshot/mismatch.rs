//! A sound snapshot of another optimizer is refused, with the difference.

use vmrp::Optimizer;
use vmrp::SnapshotError::*;
use vmrp::method::{Adaptive, Lean};

use crate::job::Setting::*;
use crate::job::{Declaration, N, PLAIN, Setup};
use crate::kind::{ADAPTIVE, LEAN, WITH_BOTH, all, each, scalars, singles};
use crate::layout::Layout;
use crate::record::Record;
use crate::tuner::config;

/// Each setting changed, added and taken away, with the index of its parameter.
pub const EDITS: [(usize, Declaration); 15] = [
    (0, (1.0, &[Bounds(0.0, 2.0)])),
    (0, (1.0, &[Bounds(-1.0, 4.0)])),
    (0, (1.0, &[Bounds(1.0, 1.0)])),
    (0, (1.0, &[])),
    (1, (0.5, &[Bounds(0.0, 1.0)])),
    (1, (0.75, &[Bounds(0.75, 0.75)])),
    (2, (5.0, &[Bounds(0.1, f64::INFINITY)])),
    (2, (5.0, &[LogScale, Bounds(0.1, f64::INFINITY), Resolution(1.0)])),
    (3, (10.0, &[Step(2.0), Resolution(0.5), MaxMove(2.0)])),
    (3, (10.0, &[Step(2.0), Resolution(0.25), MaxMove(1.0)])),
    (4, (3.0, &[Step(1.0)])),
    (4, (2.0, &[Resolution(1.0)])),
    (4, (2.0, &[Step(2.0)])),
    (4, (2.0, &[Step(1.0), MaxMove(1.0)])),
    (4, (2.0, &[Step(1.0), LogScale])),
];

#[test]
fn a_changed_parameter_is_named() {
    for kind in all() {
        let bytes = kind.under_way().save();
        for (edited, param) in EDITS {
            let cause = kind.start(PLAIN.with(edited, param)).refusal(&bytes);
            let is_named = matches!(cause, ParamChanged { index, .. } if index == edited);
            assert!(is_named, "{param:?}: {cause}");
        }
    }
}

#[test]
fn reordered_parameters_are_refused() {
    let mut setup = PLAIN;
    setup.params.swap(2, 4);
    let cause = ADAPTIVE.start(setup).refusal(&ADAPTIVE.under_way().save());
    assert!(matches!(cause, ParamChanged { index: 2, .. }), "{cause}");
}

#[test]
fn narrowed_bounds_hold_even_if_the_fingerprints_collide() {
    for kind in singles() {
        let narrowed = kind.start(PLAIN.with(4, (2.0, &[Step(1.0), Bounds(1.999, 2.001)])));
        let layout = Layout::of(&kind.under_way());
        let bytes = layout.forge("fingerprints", &narrowed.save()[layout.range("fingerprints")]);
        assert_eq!(narrowed.refusal(&bytes), InvalidState);
    }
}

#[test]
fn the_other_goal_is_refused() {
    for kind in scalars() {
        let (minimizing, maximizing) =
            (kind.fresh(), kind.start(Setup { maximize: true, ..PLAIN }));
        assert_eq!(minimizing.clone().refusal(&maximizing.save()), OtherGoal);
        assert_eq!(maximizing.refusal(&minimizing.save()), OtherGoal);
    }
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
    let mut shorter = Optimizer::new(config::<f32, N, Adaptive<2>>(&PLAIN)).unwrap();
    let mut page = [0; 4096];
    shorter.save(&mut page).unwrap();
    assert_eq!(ADAPTIVE.fresh().refusal(&page), OtherMethod);
    assert_eq!(ADAPTIVE.fresh().carry_over(&page), Err(OtherMethod));
    assert_eq!(shorter.restore_current(&ADAPTIVE.under_way().save()), Err(OtherMethod));
}

#[test]
fn an_earlier_format_needs_its_own_readings() {
    for (kind, saved) in [(WITH_BOTH, ADAPTIVE), (ADAPTIVE, WITH_BOTH), (LEAN, WITH_BOTH)] {
        let bytes = Record::of(saved, "2.1").bytes();
        assert_eq!(kind.fresh().refusal(&bytes), OtherReadings);
        assert_eq!(kind.fresh().carry_over(&bytes), Err(OtherReadings));
    }
    assert_eq!(WITH_BOTH.fresh().refusal(&Record::of(ADAPTIVE, "1.1").bytes()), OtherReadings);
}

#[test]
fn a_newer_version_is_refused() {
    for kind in each([ADAPTIVE, LEAN]) {
        let layout = Layout::of(&kind.fresh());
        for version in [layout.number("version") as u16 + 1, u16::MAX] {
            let newer = layout.forge("version", &version.to_le_bytes());
            assert_eq!(kind.fresh().refusal(&newer), NewerVersion);
        }
    }
}

#[test]
fn an_empty_optimizer_neither_saves_nor_restores() {
    let (mut bytes, mut empty) = (LEAN.under_way().save(), Optimizer::<f32, N, Lean>::empty());
    assert_eq!(empty.restore(&bytes), Err(NotConfigured));
    assert_eq!(empty.save(&mut bytes), Err(NotConfigured));
}
