//! Every release opens the snapshots of all earlier ones.
//!
//! `fixtures/VERSION.REVISION/` has a record of each kind. Later queries are not compared: a release
//! may begin the round again.

use std::fs;

use vmrp::method::Adaptive;

use crate::job::{assert_converges, fresh, save, under_way};
use crate::layout::Layout;
use crate::record::{ROOT, Record};
use crate::{kind, readings};

/// The directory of the format that this release writes.
fn current() -> String {
    let (layout, bytes) = (Layout::of::<f32, Adaptive>(), save(&fresh::<f32, Adaptive>()));
    let [version, revision] = ["version", "revision"].map(|name| layout.number(&bytes, name));
    format!("{version}.{revision}")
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

for_every_kind!(
    fn all_open_with_what_they_held_and_go_on_to_the_optimum<T, M>() {
        for directory in directories(1.0) {
            let record = Record::new(&directory, &kind::name::<T, M>());
            let optimizer = record.open(fresh::<T, M>());
            record.assert_held_by(&optimizer);
            assert_converges(optimizer);
        }
    }

    #[ignore = "adds the fixtures of a new format"]
    fn write<T, M>() {
        Record::new(&current(), &kind::name::<T, M>()).write(&under_way::<T, M>());
    }
);

for_all_readings!(
    fn so_do_those_with_readings<T, R, L>() {
        for directory in directories(2.0) {
            let record = Record::new(&directory, &readings::name::<T, R, L>());
            let optimizer = record.open(readings::fresh::<T, R, L>());
            record.assert_held_by(&optimizer);
            assert_converges(optimizer);
        }
    }

    #[ignore = "adds the fixtures of a new format"]
    fn write_with_readings<T, R, L>() {
        Record::new(&current(), &readings::name::<T, R, L>())
            .write(&readings::under_way::<T, R, L>());
    }
);
