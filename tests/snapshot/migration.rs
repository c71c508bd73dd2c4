//! Snapshots of format 1, in the states that its migration must tell apart.
//!
//! The release at 18c57a8 wrote `fixtures/1.1-states/`, from runs of `config` on `job::cost`. The
//! noisy ones had noise from ±0.1, and the one that reached its target maximized −cost.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vmrp::SnapshotError::{InvalidState, OlderVersion};
use vmrp::method::{Adaptive, VariableMetric};
use vmrp::{Config, Optimizer, Param, Status};

use crate::continuation::assert_same_future;
use crate::job::{N, Tuner, assert_converges, cost, evaluate, fresh, params, refusal, save};
use crate::kind::{self, Kind, Real};
use crate::record::{Record, assert_same_metric, metric, report};
use crate::seal::seal;

/// The open query, and a way back under the move cap.
const WAY_TO_THE_ANSWER: usize = 4;

/// Two parameters start on a bound, so the search soon crossed a fold. One has a log scale.
fn config<T: Real, M: Kind>() -> Config<T, N, M> {
    let (x, mut params) = (T::narrow, params());
    params[0] = Param::new(x(4.0)).bounds(x(0.0), x(4.0));
    params[2] = Param::new(x(30.0)).log_scale().bounds(x(10.0), x(30.0));
    Config::new(params).method()
}

fn open<T: Real, M: Kind>(name: &str, config: Config<T, N, M>) -> Tuner<T, M> {
    let record = Record::new("1.1-states", name);
    let optimizer = record.open(Optimizer::new(config).unwrap());
    record.assert_held_by(&optimizer);
    optimizer
}

/// A run that had ended, and has the same results but a query open.
fn reopen(name: &str, config: Config<f32, N>) -> Tuner<f32, Adaptive> {
    let record = Record::new("1.1-states", name);
    let optimizer = record.open(Optimizer::new(config).unwrap());
    let (now, (then, entries)) = (report(&optimizer), record.recorded());
    assert_eq!((&now[0], &now[3..]), (&then[0], &then[3..]));
    assert_same_metric(&metric(&optimizer), &entries);
    assert_eq!((then[1].as_str(), optimizer.status()), ("restarts 0, done true", Status::Running));
    optimizer
}

#[track_caller]
fn assert_measures_its_answer<T: Real, M: Kind>(mut optimizer: Tuner<T, M>) {
    let answer = *optimizer.solution().point();
    let is_asked = (0..WAY_TO_THE_ANSWER).any(|_| {
        // No better value comes between.
        optimizer.tell(T::narrow(f64::NAN));
        *optimizer.ask().point() == answer
    });
    assert!(is_asked, "{answer:?} was not asked for");
}

fn run_noisily(optimizer: &mut Tuner<f32, Adaptive>, cost: impl Fn(&[f32; N]) -> f64) {
    let mut random = Pcg32::seed_from_u64(1);
    optimizer.set_budget(optimizer.evaluations() + 20_000);
    optimizer.run(|point| (cost(point) + random.random_range(-0.1..0.1)) as f32);
}

for_every_kind!(
    fn the_open_query_takes_its_reply_and_the_answer_is_measured_next<T, M>() {
        let optimizer = Record::new("1.1", &kind::name::<T, M>()).open(fresh::<T, M>());
        let reply = optimizer.clone().tell_for(optimizer.ask().id(), T::narrow(9.0));
        assert_eq!(reply, Ok(Status::Running));
        assert_measures_its_answer(optimizer);
    }

    fn an_old_value_that_no_longer_holds_is_given_up<T, M>() {
        let mut optimizer = Record::new("1.1", &kind::name::<T, M>()).open(fresh::<T, M>());
        for _ in 0..WAY_TO_THE_ANSWER + 6 {
            optimizer.tell(T::narrow(cost(optimizer.ask().point()) + 100.0));
        }
        assert!(
            optimizer.solution().value().unwrap().into() >= 100.0,
            "{:?}",
            optimizer.solution()
        );
    }

    fn a_migrated_run_is_saved_as_format_2_and_owes_nothing_to_the_run_it_replaced<T, M>() {
        let (record, mut used) = (Record::new("1.1", &kind::name::<T, M>()), fresh::<T, M>());
        evaluate(&mut used, 77);
        let (migrated, mut again) = (record.open(used), fresh::<T, M>());
        again.restore_current(&save(&migrated)).unwrap();
        assert_same_future(again, record.open(fresh()));
    }

    fn restore_current_refuses_it<T, M>() {
        let bytes = Record::new("1.1", &kind::name::<T, M>()).bytes();
        let mut optimizer = fresh::<T, M>();
        assert_eq!(optimizer.restore_current(&bytes), Err(OlderVersion));
        assert_eq!(save(&optimizer), save(&fresh::<T, M>()));
    }

    fn a_lasting_section_that_is_cut_short_changes_nothing<T, M>() {
        let bytes = Record::new("1.1", &kind::name::<T, M>()).bytes();
        for length in 40..200 {
            let mut cut = bytes[..length].to_vec();
            seal(&mut cut);
            assert_eq!(refusal(fresh::<T, M>(), &cut), InvalidState, "{length} bytes");
        }
    }
);

#[test]
fn a_run_in_a_fold_keeps_its_metric_and_converges() {
    fn check<T: Real, M: Kind>(name: &str) {
        let optimizer = open::<T, M>(name, config());
        assert_measures_its_answer(optimizer.clone());
        assert_converges(optimizer);
    }
    check::<f64, Adaptive>("mirrored");
    check::<f32, Adaptive>("mirrored-log");
    check::<f64, Adaptive>("in-a-turn");
    check::<f64, VariableMetric>("mirrored-hessian");
}

#[test]
fn a_noisy_run_keeps_its_noise_and_has_no_error_bar_until_it_has_measured() {
    let mut optimizer = open::<f32, Adaptive>("noisy", config());
    assert!((0.03..0.12).contains(&optimizer.noise()), "{}", optimizer.noise());
    assert_eq!(optimizer.solution().std_error(), None);
    assert_measures_its_answer(optimizer.clone());
    run_noisily(&mut optimizer, cost);
    assert_eq!(optimizer.status(), Status::Converged);
    assert!(cost(optimizer.solution().point()) < 0.03, "{:?}", optimizer.solution());
}

#[test]
fn a_mean_that_nobody_ran_is_given_up_if_it_is_bad_or_fails() {
    for surprise in [50.0, f64::NAN] {
        for mut optimizer in [open("noisy", config()), reopen("noisy-converged", config())] {
            let mean = *optimizer.solution().point();
            run_noisily(
                &mut optimizer,
                |point| if *point == mean { surprise } else { cost(point) },
            );
            let solution = optimizer.solution();
            assert_ne!(*solution.point(), mean, "{surprise}");
            assert!(cost(solution.point()) < 0.03, "{surprise}: {solution:?}");
        }
    }
}

#[test]
fn an_exact_run_that_converged_stays_so() {
    assert_eq!(open::<f32, Adaptive>("converged", config()).status(), Status::Converged);
}

#[test]
fn a_spent_budget_stays_spent_and_can_be_raised() {
    let mut optimizer = open::<f32, Adaptive>("budget-spent", config());
    assert_eq!(optimizer.status(), Status::BudgetSpent);
    optimizer.set_budget(u64::MAX);
    assert_converges(optimizer);
}

#[test]
fn a_target_is_reached_again_only_if_it_still_holds() {
    for (loss, status) in [(0.0, Status::TargetReached), (1.0, Status::BudgetSpent)] {
        let mut optimizer = reopen("target-reached", config().maximize());
        optimizer.set_budget(optimizer.evaluations() + 10);
        optimizer.run(|point| (-cost(point) - loss) as f32);
        assert_eq!(optimizer.status(), status);
    }
}
