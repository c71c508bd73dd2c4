//! Replies that come late, twice or after the end.

use vmrp::{QueryId, ReplyError};

use super::support::*;

with_every_method!(a_late_or_repeated_reply_changes_nothing);

fn a_late_or_repeated_reply_changes_nothing<M: Method>() {
    for seed in seeds(20) {
        let mut run =
            Run::<2, M>::new(starting([-1.0, 2.0]).on_stall(Stall::Restart).method::<M>(), seed);
        let mut answered = Vec::new();
        while answered.len() < 100 {
            let (query, before) = (run.ask(), save(&run));
            for &id in &answered {
                assert_eq!(run.tell_for(id, -100.0), Err(ReplyError::Stale));
            }
            assert_eq!((run.ask(), save(&run)), (query, before));
            let id = QueryId::from_bits(query.id().to_bits());
            // A constant cost makes the run restart, and repeat points.
            let value = if seed % 2 == 0 { bent_valley(query.point()) } else { 7.0 };
            assert_eq!(run.tell_for(id, value), Ok(Status::Running));
            answered.push(id);
        }
    }
}

#[test]
fn a_finished_run_asks_for_its_solution_and_takes_no_reply() {
    for config in
        [starting([-1.0, 2.0]), starting([-1.0, 2.0]).budget(20), starting([-1.0, 2.0]).target(1.0)]
    {
        for mut run in runs(config, rosenbrock::<2>) {
            let (query, status, before) = (run.ask(), run.status(), save(&run));
            assert_eq!(head(query.point()), run.point());
            assert_eq!(run.tell(-100.0), status);
            assert_eq!(run.tell_for(query.id(), -100.0), Err(ReplyError::Done));
            assert_eq!(save(&run), before);
        }
    }
}

#[test]
fn a_reply_for_the_solution_is_refused_once_the_run_goes_on() {
    for mut run in runs(starting([-1.0, 2.0]).budget(20), rosenbrock::<2>) {
        let id = run.ask().id();
        run.set_budget(40);
        assert_eq!(run.tell_for(id, 0.0), Err(ReplyError::Stale));
    }
}

#[test]
fn a_reply_from_before_a_reset_is_refused() {
    let mut run = Run::<2>::new(starting([0.0; 2]), 0);
    let id = run.ask().id();
    run.reset(&starting([5.0; 2])).unwrap();
    assert_eq!(run.tell_for(id, 0.0), Err(ReplyError::Stale));
}
