//! A snapshot opens under other declarations.

use vmrp::SnapshotError::*;
use vmrp::Status;

use crate::job::Setting::Bounds;
use crate::job::{PLAIN, Setup};
use crate::kind::{scalars, singles};
use crate::layout::Layout;
use crate::mismatch::EDITS;
use crate::record::Record;
use crate::seal::seal;

#[test]
fn it_is_restore_and_then_reconfigure() {
    for kind in singles() {
        for bytes in [kind.under_way().save(), Record::of(kind, "2.1").bytes()] {
            for (index, param) in EDITS {
                println!("  {param:?}");
                let setup = Setup { budget: 500, ..PLAIN.with(index, param) };
                let (mut carried, mut edited) = (kind.start(setup), kind.restored(&bytes));
                carried.carry_over(&bytes).unwrap();
                edited.reconfigure(&setup);
                // What an edit leaves behind must not keep the next snapshot from opening.
                kind.start(setup).restoring(&carried.save()).assert_same_future(edited, 25);
            }
        }
    }
}

#[test]
fn the_budget_is_the_new_firmware_s() {
    for kind in scalars() {
        let [first, second] = ["1.1", "2.1"].map(|format| Record::of(kind, format).bytes());
        for bytes in [first, second, kind.under_way().save()] {
            let mut run = kind.start(Setup { budget: 55, ..PLAIN });
            run.carry_over(&bytes).unwrap();
            run.evaluate(10);
            assert_eq!((run.status(), run.evaluations()), (Status::BudgetSpent, 55));
        }
    }
}

#[test]
fn a_refused_snapshot_changes_nothing() {
    for kind in singles() {
        let layout = Layout::of(&kind.under_way());
        for (name, byte) in
            [("declared.index", 9), ("declared.log_scale", 2), ("status", 7), ("learning", 2)]
        {
            let (mut run, mut bytes) = (kind.fresh(), layout.forge(name, &[byte]));
            bytes[layout.range("fingerprints")].fill(0);
            seal(&mut bytes);
            assert_eq!(run.carry_over(&bytes), Err(InvalidState), "{name}");
            assert!(run.state() == kind.fresh().state(), "{name}");
        }
    }
}

#[test]
fn format_1_gives_its_results_and_counters_but_no_metric() {
    for kind in scalars() {
        let (record, setup) = (Record::of(kind, "1.1"), PLAIN.with(0, (1.0, &[Bounds(-1.0, 8.0)])));
        let mut run = kind.start(setup);
        assert!(matches!(run.restore(&record.bytes()), Err(ParamChanged { index: 0, .. })));
        run.carry_over(&record.bytes()).unwrap();
        let (now, (then, _)) = (run.report(), record.recorded());
        assert_eq!((&now[..2], &now[3..]), (&then[..2], &then[3..]));
        assert!(run.ask().id.to_bits() > record.open(kind.fresh()).ask().id.to_bits());
        assert_eq!(run.metric(), []);
        run.assert_converges();

        let mut maximizing = kind.start(Setup { maximize: true, ..setup });
        assert_eq!(maximizing.carry_over(&record.bytes()), Err(OtherGoal));
    }
}

#[test]
fn a_solution_of_format_1_outside_the_new_bounds_loses_its_value() {
    for kind in scalars() {
        let mut run = kind.start(PLAIN.with(0, (1.0, &[Bounds(0.0, 1.0)])));
        run.carry_over(&Record::of(kind, "1.1").bytes()).unwrap();
        assert_eq!((run.solution().point[0], run.solution().value), (1.0, None));
        assert!(run.ask().point[0] <= 1.0);
    }
}
