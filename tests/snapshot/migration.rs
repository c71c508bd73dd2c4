//! Snapshots of formats 1 and 2, and of format 1 in the states that its migration must tell apart.
//!
//! The release at 18c57a8 wrote `fixtures/1.1-states/`, from runs of `FOLDED` on `job::cost`. The
//! noisy ones had noise from ±0.1, and the one that reached its target maximized −cost.

use kit::declared::Declared;
use kit::seal::seal;
use vmrp::SnapshotError::InvalidState;
use vmrp::Status;

use crate::job::{PLAIN, Point, Setup, cost};
use crate::kind::*;
use crate::record::Record;
use crate::run::Run;

/// The open query, and a way back under the move cap.
const WAY_TO_THE_ANSWER: usize = 4;

/// Two parameters start on a bound, so the search soon crossed a fold. One has a log scale.
const FOLDED: Setup = PLAIN
    .with(0, Declared::within(4.0, 0.0, 4.0))
    .with(2, Declared { log_scale: true, ..Declared::within(30.0, 10.0, 30.0) });

/// Every kind, with its record of each earlier format.
fn records() -> impl Iterator<Item = (Kind, Record)> {
    all().flat_map(|kind| {
        let formats = ["1.1", "2.1"].into_iter().skip((kind.readings != [0, 0]).into());
        formats.map(move |format| (kind, Record::of(kind, format)))
    })
}

/// What became of the default method.
fn heirs() -> impl Iterator<Item = Kind> {
    each([ADAPTIVE, LEAN])
}

fn open(name: &str, kind: Kind) -> Run {
    let record = Record::new("1.1-states", name);
    let run = record.open(kind.start(FOLDED));
    record.assert_held_by(&run);
    run
}

/// A run that had ended, and has the same results but a query open.
fn reopen(name: &str, run: Run) -> Run {
    let record = Record::new("1.1-states", name);
    let run = record.open(run);
    let (now, (then, _)) = (run.results(), record.recorded());
    assert_eq!((&now[0], &now[3..]), (&then[0], &then[3..]));
    record.assert_metric_held_by(&run);
    assert_eq!((then[1].as_str(), run.status()), ("restarts 0, done true", Status::Running));
    run
}

#[track_caller]
fn assert_measures_its_answer(mut run: Run) {
    let answer = run.solution().point;
    let is_asked = (0..WAY_TO_THE_ANSWER).any(|_| {
        // No better value comes between.
        run.tell(&f64::NAN.into());
        run.ask().point == answer
    });
    assert!(is_asked, "{answer:?} was not asked for");
}

fn finish(run: &mut Run, evaluations: u64, noise: f64, cost: impl Fn(&Point) -> f64) {
    let budget = run.evaluations() + evaluations;
    run.set_budget(budget);
    while !run.status().is_done() {
        let value = cost(&run.ask().point) + noise * (2.0 * run.chance() - 1.0);
        run.tell(&value.into());
    }
}

#[test]
fn the_open_query_takes_its_reply_and_the_answer_is_measured_next() {
    for (kind, record) in records() {
        let run = record.open(kind.fresh());
        let reply = run.read(&run.ask().point, 0.0);
        assert_eq!(run.clone().tell_for(run.ask().id, &reply), Ok(Status::Running));
        assert_measures_its_answer(run);
    }
}

#[test]
fn an_old_value_that_no_longer_holds_is_given_up() {
    for (kind, record) in records() {
        let mut run = record.open(kind.fresh());
        // Far more would round nearby values to the same, as if the sensor had frozen.
        let loss = 2.0 * run.solution().value.unwrap();
        for _ in 0..WAY_TO_THE_ANSWER + 6 {
            let mut reply = run.read(&run.ask().point, 0.0);
            reply.cost += loss;
            run.tell(&reply);
        }
        assert!(run.solution().value >= Some(loss), "{:?}", run.solution());
    }
}

#[test]
fn a_migrated_run_is_saved_in_today_s_format_and_owes_nothing_to_the_run_it_replaced() {
    for (kind, record) in records() {
        let (mut used, mut again) = (kind.fresh(), kind.fresh());
        used.evaluate_noisily(77, 0.1);
        again.restore_current(&record.open(used).save()).unwrap();
        again.assert_same_future(record.open(kind.fresh()), 50);
    }
}

#[test]
fn a_lasting_section_that_is_cut_short_changes_nothing() {
    for (kind, record) in records() {
        let (bytes, mut run) = (record.bytes(), kind.fresh());
        for length in 48..200 {
            let mut cut = bytes[..length].to_vec();
            seal(&mut cut);
            assert_eq!(run.restore(&cut), Err(InvalidState), "{length} bytes");
        }
        assert!(run.state() == kind.fresh().state());
    }
}

#[test]
fn a_run_in_a_fold_keeps_its_metric_and_converges() {
    let states: [(&str, &[Kind]); 4] = [
        ("mirrored", &[ADAPTIVE_F64, LEAN_F64]),
        ("mirrored-log", &[ADAPTIVE, LEAN]),
        ("in-a-turn", &[ADAPTIVE_F64, LEAN_F64]),
        ("mirrored-hessian", &[VARIABLE_F64]),
    ];
    for (name, kinds) in states {
        for run in each(kinds.iter().copied()).map(|kind| open(name, kind)) {
            assert_measures_its_answer(run.clone());
            run.assert_converges();
        }
    }
}

#[test]
fn a_noisy_run_keeps_its_noise_and_has_no_error_bar_until_it_has_measured() {
    for kind in heirs() {
        let mut run = open("noisy", kind);
        assert!((0.03..0.12).contains(&run.noise()), "{}", run.noise());
        assert_eq!(run.solution().std_error, None);
        assert_measures_its_answer(run.clone());
        finish(&mut run, 20_000, 0.1, cost);
        assert_eq!(run.status(), Status::Converged);
        assert!(cost(&run.solution().point) < 0.03, "{:?}", run.solution());
    }
}

#[test]
fn a_mean_that_nobody_ran_is_given_up_if_it_is_bad_or_fails() {
    for (kind, surprise) in heirs().flat_map(|kind| [(kind, 50.0), (kind, f64::NAN)]) {
        for mut run in [open("noisy", kind), reopen("noisy-converged", kind.start(FOLDED))] {
            let mean = run.solution().point;
            let surprising = |point: &Point| if *point == mean { surprise } else { cost(point) };
            finish(&mut run, 20_000, 0.1, surprising);
            let solution = run.solution();
            assert_ne!(solution.point, mean, "{surprise}: {}", run.answers());
            assert!(cost(&solution.point) < 0.03, "{surprise}: {solution:?}");
        }
    }
}

#[test]
fn an_exact_run_that_converged_stays_so() {
    for kind in heirs() {
        let run = open("converged", kind);
        assert_eq!(run.status(), Status::Converged);
        assert_eq!(kind.start(FOLDED).restoring(&run.save()).answers(), run.answers());
    }
}

#[test]
fn a_spent_budget_stays_spent_and_can_be_raised() {
    for mut run in heirs().map(|kind| open("budget-spent", kind)) {
        assert_eq!(run.status(), Status::BudgetSpent);
        run.set_budget(u64::MAX);
        run.assert_converges();
    }
}

#[test]
fn a_target_is_reached_again_only_if_it_still_holds() {
    for kind in heirs() {
        for (loss, status) in [(0.0, Status::TargetReached), (1.0, Status::BudgetSpent)] {
            let mut run = reopen("target-reached", kind.start(Setup { maximize: true, ..FOLDED }));
            finish(&mut run, 10, 0.0, |point| -cost(point) - loss);
            assert_eq!(run.status(), status);
        }
    }
}
