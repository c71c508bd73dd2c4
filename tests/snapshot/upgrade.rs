//! A release with another work revision keeps what evaluations paid for, and goes on.

use crate::job::{CAPPED, MAX_MOVE, PLAIN, Setup};
use crate::kind::{ADAPTIVE, LEAN, all, each, singles};
use crate::layout::Layout;
use crate::run::Run;

fn upgraded(run: &Run) -> Run {
    run.kind.restored(&Layout::of(run).with_work(&[]))
}

#[test]
fn a_work_section_of_any_size_is_skipped_and_the_rest_is_kept() {
    for kind in all() {
        let old = kind.under_way();
        let layout = Layout::of(&old);
        for work in [&[][..], &[0xFF; 7], &[0x5A; 2000]] {
            let new = kind.restored(&layout.with_work(work));
            assert_eq!(new.save()[..layout.end()], layout.bytes[..layout.end()]);
            assert_eq!((new.report(), new.metric()), (old.report(), old.metric()));
        }
    }
}

#[test]
fn nothing_is_left_of_the_run_that_it_replaces() {
    for kind in singles() {
        let bytes = Layout::of(&kind.fresh()).with_work(&[]);
        kind.under_way().restoring(&bytes).assert_same_future(kind.restored(&bytes), 50);
    }
}

#[test]
fn the_run_keeps_its_move_cap_and_converges_whenever_the_upgrade_came() {
    for kind in singles() {
        let mut old = kind.fresh();
        for _ in 0..20 {
            let mut new = upgraded(&old);
            assert_eq!(new.report(), old.report());
            for _ in 0..10 {
                let last = new.ask().point[CAPPED];
                new.evaluate(1);
                let next = new.ask().point[CAPPED];
                assert!((next - last).abs() <= MAX_MOVE, "from {last} to {next}");
            }
            println!("  after {}", old.evaluations());
            new.assert_converges();
            old.evaluate(3);
        }
    }
}

#[test]
fn under_noise_the_solution_is_still_a_mean_of_many_readings() {
    for kind in each([ADAPTIVE, LEAN]) {
        let shift = |seed| {
            let mut old = kind.start(Setup { seed, ..PLAIN });
            old.evaluate_noisily(1200 + seed as usize, 0.1);
            let mut new = upgraded(&old);
            new.evaluate_noisily(5, 0.1);
            (new.solution().value.unwrap() - old.solution().value.unwrap()).abs()
        };
        let mut shifts: Vec<_> = (0..11).map(shift).collect();
        // One fresh sample in place of the mean would shift the value by a median of 0.05.
        shifts.sort_by(f64::total_cmp);
        assert!(shifts[shifts.len() / 2] < 0.02, "{shifts:?}");
    }
}
