//! Every release opens the snapshots of all earlier ones.
//!
//! `fixtures/VERSION.REVISION/` has a record of each kind. Later queries are not compared: a release
//! may begin a new descent.

use std::fs;

use vmrp::method::*;
use vmrp::{Float, Optimizer, QueryId, SnapshotInfo};

use crate::job::{N, UNCAPPED};
use crate::kind::{ADAPTIVE, SHORT_MEMORY, WIDE_ADAPTIVE, WITH_BOTH, all, padded};
use crate::record::{ROOT, Record};
use crate::run::{REVISION, VERSION};

/// A noisy run with this many queries open.
const OPEN: (&str, u64) = ("open-queries", 3);
/// The run of `WITH_BOTH`, saved by an optimizer with padding.
const PADDED: &str = "padded";

/// The directory of the format that this release writes.
fn current() -> String {
    let bytes = ADAPTIVE.fresh().save();
    format!("{}.{}", bytes[VERSION], bytes[REVISION])
}

/// Those of all formats from `version` on.
fn directories(version: f64) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(ROOT).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(move |name| name.parse().is_ok_and(|number: f64| number >= version))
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

#[test]
fn so_they_do_with_padding() {
    for [kind, wide] in padded() {
        for directory in directories(if kind.readings == [0, 0] { 1.0 } else { 2.0 }) {
            let record = Record::of(kind, &directory);
            let run = record.open(wide.fresh());
            record.assert_held_by(&run);
            run.assert_same_future(record.open(kind.fresh()), 20);
        }
    }
}

/// Formats 1 and 2 have no memory, so they open with any. 0.2.0 wrote `3.1-memory/`.
#[test]
fn so_they_do_with_another_memory() {
    for directory in ["1.1", "2.1", "3.1-memory"] {
        let record = Record::of(SHORT_MEMORY, directory);
        let run = record.open(SHORT_MEMORY.fresh());
        record.assert_held_by(&run);
        run.assert_converges();
    }
}

#[test]
fn each_says_what_it_is_of() {
    for (kind, directory) in all().flat_map(|kind| directories(2.0).map(move |name| (kind, name))) {
        let bytes = Record::of(kind, &directory).bytes();
        let info = SnapshotInfo::of(&[&bytes[..], &[0xFF; 9]].concat()).unwrap();
        assert_eq!((info.length(), info.is_f64()), (bytes.len(), kind.width == 8));
        assert_eq!((info.parameters(), info.readings()), (N, kind.readings));
        assert_eq!(info.version().to_string(), directory[..1]);
        assert_eq!(info.is_of::<VariableMetric>(), kind.method == "VariableMetric");
        assert!(!info.is_duel());
    }
    assert!(SnapshotInfo::of(include_bytes!("../duel/fixtures/4.1-f32.bin")).unwrap().is_duel());
}

/// Firmware reads its old snapshot into a buffer of today's size.
#[test]
fn no_size_is_below_that_of_0_2_0() {
    fn sizes<T: Float, M: Method, const R: usize, const L: usize>() -> [usize; 4] {
        [
            Optimizer::<T, 1, M, R, L>::SNAPSHOT_SIZE,
            Optimizer::<T, 3, M, R, L>::SNAPSHOT_SIZE,
            Optimizer::<T, 8, M, R, L>::SNAPSHOT_SIZE,
            Optimizer::<T, 100, M, R, L>::SNAPSHOT_SIZE,
        ]
    }
    for (now, then) in [
        (sizes::<f32, OnePlusOneEs, 0, 0>(), [438, 590, 970, 7962]),
        (sizes::<f64, OnePlusOneEs, 0, 0>(), [654, 942, 1662, 14910]),
        (sizes::<f32, RandomPursuit, 0, 0>(), [468, 620, 1000, 7992]),
        (sizes::<f64, RandomPursuit, 0, 0>(), [708, 996, 1716, 14964]),
        (sizes::<f32, FixedMetric, 0, 0>(), [472, 656, 1256, 47992]),
        (sizes::<f64, FixedMetric, 0, 0>(), [716, 1068, 2228, 94964]),
        (sizes::<f32, VariableMetric, 0, 0>(), [478, 650, 1150, 28198]),
        (sizes::<f64, VariableMetric, 0, 0>(), [722, 1050, 2010, 55370]),
        (sizes::<f32, Lean, 0, 0>(), [503, 731, 1441, 50201]),
        (sizes::<f64, Lean, 0, 0>(), [771, 1207, 2577, 99177]),
        (sizes::<f32, Adaptive, 0, 0>(), [1360, 2034, 4279, 188371]),
        (sizes::<f64, Adaptive, 0, 0>(), [2192, 3466, 7771, 372551]),
        (sizes::<f32, Adaptive, 12, 2>(), [2822, 3832, 6917, 206465]),
        (sizes::<f64, Adaptive, 12, 2>(), [5110, 7056, 13041, 408733]),
        (sizes::<f32, Adaptive<1>, 0, 0>(), [1310, 1836, 3431, 104171]),
        (sizes::<f64, Adaptive<1>, 100, 0>(), [19710, 22324, 29419, 302751]),
        (sizes::<f32, Adaptive<1>, 0, 40>(), [7190, 8036, 10431, 125891]),
        (sizes::<f32, Adaptive<8>, 0, 0>(), [1485, 2529, 6399, 398871]),
        (sizes::<f64, Adaptive<8>, 5, 7>(), [5986, 9446, 20616, 868672]),
    ] {
        assert!(now.iter().zip(then).all(|(&now, then)| now >= then), "{now:?}, was {then:?}");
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
    fs::create_dir(format!("{ROOT}/{}", current())).expect("fixtures are frozen");
    for kind in all() {
        Record::of(kind, &current()).write(&kind.under_way());
    }
    Record::new(&current(), PADDED).write(&WIDE_ADAPTIVE.told(WITH_BOTH.readings).under_way());

    let mut run = WITH_BOTH.start(UNCAPPED);
    run.evaluate_noisily(60, 0.05);
    (1..OPEN.1).for_each(|_| assert!(run.ask_another().is_some()));
    Record::new(&current(), OPEN.0).write(&run);
}
