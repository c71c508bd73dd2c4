//! A snapshot opens under other declarations.

use kit::declared::Declared;
use vmrp::SnapshotError::*;
use vmrp::Status;

use crate::job::{EDITS, OPTIMUM, PLAIN, Point, Setup, cost};
use crate::kind::{ADAPTIVE, WITH_BOTH, padded, scalars, singles};
use crate::record::Record;

#[test]
fn it_is_restore_and_then_reconfigure() {
    for kind in singles() {
        let [second, third] = ["2.1", "3.1"].map(|format| Record::of(kind, format).bytes());
        for bytes in [second, third, kind.under_way().save()] {
            for (index, param) in EDITS {
                println!("  {param:?}");
                let setup = Setup { budget: 500, ..PLAIN.with(index, param) };
                let (mut carried, mut edited) = (kind.start(setup), kind.restored(&bytes));
                carried.carry_over(&bytes).unwrap();
                edited.edit(setup);
                // What an edit leaves behind must not keep the next snapshot from opening.
                kind.start(setup).restoring(&carried.save()).assert_same_future(edited, 10);
            }
        }
    }
}

#[test]
fn the_budget_is_the_new_firmware_s() {
    for kind in scalars() {
        let frozen = ["1.1", "2.1", "3.1"].map(|format| Record::of(kind, format).bytes());
        for bytes in frozen.into_iter().chain([kind.under_way().save()]) {
            let mut run = kind.start(Setup { budget: 55, ..PLAIN });
            run.carry_over(&bytes).unwrap();
            run.evaluate(40);
            assert_eq!((run.status(), run.evaluations()), (Status::BudgetSpent, 55));
        }
    }
}

#[test]
fn padding_makes_no_difference() {
    let setup = PLAIN.with(0, Declared::within(1.0, 0.0, 2.0));
    for [from, to] in padded().flat_map(|[kind, wide]| [[kind, wide], [wide, kind]]) {
        let (mut edited, mut carried) = (from.under_way(), to.start(setup));
        carried.carry_over(&edited.save()).unwrap();
        edited.edit(setup);
        carried.assert_same_future(edited, 40);
    }
}

#[test]
fn a_limit_that_is_added_is_measured_before_it_counts_as_met() {
    let before = WITH_BOTH.told([0, 0]);
    let frozen = ["1.1", "2.1", "3.1"].map(|format| Record::of(before, format).bytes());
    for bytes in frozen.into_iter().chain([before.under_way().save()]) {
        let mut run = WITH_BOTH.told([0, 2]).fresh();
        run.carry_over(&bytes).unwrap();
        assert_eq!(run.solution().point, before.restored(&bytes).solution().point);
        assert_eq!(run.solution().value, None);
        run.assert_converges();
    }
}

#[test]
fn format_1_gives_its_results_and_counters_but_no_metric() {
    for kind in scalars() {
        let (record, setup) =
            (Record::of(kind, "1.1"), PLAIN.with(0, Declared::within(1.0, -1.0, 8.0)));
        let mut run = kind.start(setup);
        assert!(matches!(run.restore(&record.bytes()), Err(ParamChanged { index: 0, .. })));
        run.carry_over(&record.bytes()).unwrap();
        let (now, (then, _)) = (run.results(), record.recorded());
        assert_eq!((&now[..2], &now[3..]), (&then[..2], &then[3..]));
        assert!(run.ask().id.to_bits() > record.open(kind.fresh()).ask().id.to_bits());
        assert_eq!(run.metric_entries(), []);
        run.assert_converges();

        let mut maximizing = kind.start(Setup { maximize: true, ..setup });
        assert_eq!(maximizing.carry_over(&record.bytes()), Err(OtherGoal));
    }
}

#[test]
fn a_solution_of_format_1_outside_the_new_bounds_loses_its_value() {
    for kind in scalars() {
        let mut run = kind.start(PLAIN.with(0, Declared::within(1.0, 0.0, 1.0)));
        run.carry_over(&Record::of(kind, "1.1").bytes()).unwrap();
        assert_eq!((run.solution().point[0], run.solution().value), (1.0, None));
        assert!(run.ask().point[0] <= 1.0);
    }
}

#[test]
fn format_1_under_the_same_declarations_gives_its_metric_too() {
    let (record, mut run) = (Record::of(ADAPTIVE, "1.1"), ADAPTIVE.fresh());
    run.carry_over(&record.bytes()).unwrap();
    assert_eq!(run.results()[3..], record.recorded().0[3..]);
    assert!(run.metric().is_some());
    record.assert_metric_held_by(&run);
}

#[test]
fn format_1_goes_on_to_converge_within_the_new_bounds() {
    for (upper, best) in [(9.0, OPTIMUM), (2.0, [2.0, 0.5, 20.0, 13.0, 0.0])] {
        let mut run = ADAPTIVE
            .start(Setup { budget: 2000, ..PLAIN.with(0, Declared::within(1.0, 0.0, upper)) });
        run.carry_over(&Record::of(ADAPTIVE, "1.1").bytes()).unwrap();
        // Without the constant that a bound adds, which would blunt the optimum.
        let sharp = |&[a, fixed, b, c, d]: &Point| cost(&[3.0, fixed, b, c, d + a - 3.0]) + 2.0 - a;
        while !run.status().is_done() {
            let point = run.ask().point;
            assert!(point[0] <= upper);
            run.tell(&if upper < OPTIMUM[0] { sharp(&point) } else { cost(&point) }.into());
        }
        let is_near =
            run.solution().point.iter().zip(best).all(|(x, best)| (x - best).abs() < 5e-3);
        assert!(is_near && run.status() == Status::Converged, "{}", run.answers());
    }
}
