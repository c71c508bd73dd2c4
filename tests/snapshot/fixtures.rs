//! Every release opens the snapshots of all earlier ones.
//!
//! `fixtures/VERSION.REVISION/` has a record of each kind. Later queries are not compared: a release
//! may begin the round again.

use std::fs;

use vmrp::QueryId;

use crate::job::UNCAPPED;
use crate::kind::{ADAPTIVE, WIDE_ADAPTIVE, WITH_BOTH, all};
use crate::layout::Layout;
use crate::record::{ROOT, Record};

/// A noisy run with this many queries open.
const OPEN: (&str, u64) = ("open-queries", 3);
/// The run of `WITH_BOTH`, saved by an optimizer with padding.
const PADDED: &str = "padded";

/// The directory of the format that this release writes.
fn current() -> String {
    let layout = Layout::of(&ADAPTIVE.fresh());
    format!("{}.{}", layout.number("version"), layout.number("revision"))
}

/// Those of all formats from `version` on.
fn directories(version: f64) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(ROOT).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(move |name| name.parse().is_ok_and(|number: f64| number >= version))
}

#[test]
fn this_release_s_format_has_fixtures() {
    let is_there = directories(1.0).any(|directory| directory == current());
    assert!(is_there, "add fixtures, as docs/snapshot-format.md says");
}

#[test]
fn all_open_with_what_they_held_and_go_on_to_the_optimum() {
    for kind in all() {
        for directory in directories(if kind.readings == [0, 0] { 1.0 } else { 2.0 }) {
            let record = Record::of(kind, &directory);
            let run = record.open(kind.fresh());
            record.assert_held_by(&run);
            run.assert_converges();
        }
    }
}

/// A field that was added, dropped or moved without a new version or revision shows here.
#[test]
fn those_of_this_release_s_format_are_saved_again_as_they_were() {
    for kind in all() {
        let record = Record::of(kind, &current());
        assert!(record.open(kind.fresh()).save() == record.bytes(), "the layout has changed");
    }
}

#[test]
fn open_queries_still_take_their_replies() {
    for directory in directories(3.0) {
        let record = Record::new(&directory, OPEN.0);
        let mut run = record.open(WITH_BOTH.start(UNCAPPED));
        record.assert_held_by(&run);
        let oldest = run.ask().id.to_bits();
        for id in (oldest..oldest + OPEN.1).rev().map(QueryId::from_bits) {
            assert!(run.tell_for(id, &f64::NAN.into()).is_ok(), "{id:?}");
        }
    }
}

#[test]
fn a_padded_one_opens_without_its_padding() {
    for directory in directories(3.0) {
        let run = WITH_BOTH.restored(&Record::new(&directory, PADDED).bytes());
        Record::of(WITH_BOTH, &directory).assert_held_by(&run);
    }
}

#[test]
#[ignore = "adds the fixtures of a new format"]
fn write() {
    for kind in all() {
        Record::of(kind, &current()).write(&kind.under_way());
    }
    Record::new(&current(), PADDED).write(&WIDE_ADAPTIVE.told(WITH_BOTH.readings).under_way());

    let mut run = WITH_BOTH.start(UNCAPPED);
    run.evaluate_noisily(60, 0.05);
    (1..OPEN.1).for_each(|_| assert!(run.ask_another().is_some()));
    Record::new(&current(), OPEN.0).write(&run);
}
