//! Several queries may be open, and be answered in any order or withdrawn.

use std::collections::HashSet;

use vmrp::{Query, ReplyError};

use super::job::{Bench, EXACT, Job, KINDS};
use crate::in_f32::*;

const MOST: usize = 8;

/// Benches that each hold a query, and finish in any order.
struct Lab {
    run: Bench,
    /// The oldest is first.
    open: Vec<Query<f32, N>>,
    chance: Chance,
}

impl Lab {
    fn new(run: Bench, seed: u64) -> Self {
        Self { run, open: Vec::new(), chance: Chance::new(!seed) }
    }

    fn fill(&mut self, benches: usize) {
        if self.open.is_empty() {
            self.open.push(self.run.ask());
        }
        let missing = benches.saturating_sub(self.open.len());
        self.open.extend((0..missing).map_while(|_| self.run.ask_another()));
        assert_eq!(self.run.ask(), self.open[0], "`ask` gives the oldest");
    }

    /// One bench replies, or breaks down with this probability.
    fn finish_one(&mut self, job: &mut Job, breakdowns: f64) -> Query<f32, N> {
        let query = self.open.remove(self.chance.between(0.0, self.open.len() as f32) as usize);
        if self.chance.strikes(breakdowns) {
            self.run.withdraw(query.id()).unwrap();
        } else {
            let (cost, residuals, limits) = job.measure(query.point());
            self.run.tell_readings_for(query.id(), cost, &residuals, &limits).unwrap();
        }
        query
    }
}

#[test]
fn eight_may_be_open_at_any_moment_and_each_has_its_own_id() {
    for length in 0..40 {
        let mut lab = Lab::new(Job::new(EXACT, 0).after(length), 0);
        lab.fill(MOST);
        let ids: HashSet<_> = lab.open.iter().map(Query::id).collect();
        assert_eq!(ids.len(), MOST, "after {length}");
        let before = save(&lab.run);
        assert_eq!((lab.run.ask_another(), save(&lab.run)), (None, before));
    }
}

#[test]
fn a_run_converges_with_replies_in_any_order_and_withdrawals() {
    for kind in KINDS {
        assert_fails_at_most(2, 40, &mut |seed| {
            let mut job = Job::new(kind, seed);
            let mut lab = Lab::new(job.start(), seed);
            while !lab.run.status().is_done() && lab.run.evaluations() < 5000 {
                lab.fill(2 + seed as usize * 2 % (MOST - 1));
                lab.finish_one(&mut job, 0.1);
            }
            let (status, regret) = (lab.run.status(), job.regret(&answer(&lab.run)));
            let margin = if kind.has_limit { 20.0 * kind.noise } else { kind.noise };
            require!(status == Status::Converged && regret <= 1e-3 + margin, kind, status, regret);
            Ok(())
        });
    }
}

#[test]
fn a_target_is_reached_sooner_with_four_benches_kept_busy_than_with_one() {
    for kind in KINDS.into_iter().filter(|kind| !kind.has_limit) {
        let experiments = |benches: usize, seed| {
            let mut job = Job::new(kind, seed);
            job.config = job.config.target(0.1).budget(1000);
            let mut lab = Lab::new(job.start(), seed);
            while !lab.run.status().is_done() {
                lab.fill(benches);
                lab.finish_one(&mut job, 0.0);
            }
            let is_reached = lab.run.status() == Status::TargetReached;
            if is_reached { lab.run.evaluations() } else { u64::MAX }
        };
        assert_passes(95, |seed| {
            let (one, four) = (experiments(1, seed), experiments(4, seed));
            require!(four / 4 < one, kind, one, four);
            Ok(())
        });
    }
}

#[test]
fn a_reply_that_comes_twice_or_after_its_withdrawal_is_refused_and_changes_nothing() {
    let mut job = Job::new(KINDS[1], 0);
    let (mut lab, mut closed) = (Lab::new(job.start(), 0), Vec::new());
    for _ in 0..60 {
        lab.fill(4);
        closed.push(lab.finish_one(&mut job, 0.3).id());
        let (before, (cost, residuals, limits)) = (save(&lab.run), reply(-100.0, &[], &[]));
        for &id in &closed {
            assert_eq!(
                lab.run.tell_readings_for(id, cost, &residuals, &limits),
                Err(ReplyError::Stale)
            );
            assert_eq!(lab.run.withdraw(id), Err(ReplyError::Stale));
        }
        assert!(save(&lab.run) == before);
    }
}

#[test]
fn a_withdrawal_is_no_experiment_and_leaves_a_query_open() {
    let mut run = Job::new(EXACT, 0).after(20);
    let (solution, mut ids) = (run.solution(), HashSet::new());
    for _ in 0..50 {
        assert!(ids.insert(run.ask().id()));
        run.withdraw(run.ask().id()).unwrap();
        assert_eq!((run.status(), run.evaluations(), run.failures()), (Status::Running, 20, 0));
        assert_eq!(run.solution(), solution);
    }
}

#[test]
fn tell_answers_the_oldest() {
    let mut run = Tuner::new(config(&[FREE; 3])).unwrap();
    let queries = [run.ask(), run.ask_another().unwrap(), run.ask_another().unwrap()];
    for query in queries {
        assert_eq!(run.ask(), query);
        run.tell(bowl(query.point()));
        assert_eq!(run.tell_for(query.id(), 0.0), Err(ReplyError::Stale));
    }
}

#[test]
fn the_budget_counts_open_queries() {
    for budget in 1..30 {
        let mut job = Job::new(EXACT, budget);
        job.config = job.config.budget(budget);
        let mut lab = Lab::new(job.start(), budget);
        while !lab.run.status().is_done() {
            lab.fill(MOST);
            let left = (budget - lab.run.evaluations()) as usize;
            assert_eq!(lab.open.len(), left.min(MOST), "with a budget of {budget}");
            lab.finish_one(&mut job, 0.2);
        }
        assert_eq!((lab.run.status(), lab.run.evaluations()), (Status::BudgetSpent, budget));
    }
}

#[test]
fn a_finished_run_opens_no_query_and_has_none_to_withdraw() {
    let mut run = Job::new(EXACT, 0).after(PATIENCE);
    assert_eq!((run.status(), run.ask_another()), (Status::Converged, None));
    assert_eq!(run.withdraw(run.ask().id()), Err(ReplyError::Done));
    assert_eq!(Tuner::empty().ask_another(), None);
}

#[test]
fn a_move_cap_allows_no_second_query() {
    let mut run = run(config(&[FREE, FREE.max_move(100.0)]), 0, 10, |point, _| bowl(point));
    assert_eq!((run.status(), run.ask_another()), (Status::Running, None));
}

#[test]
fn open_queries_survive_a_power_cut_bit_for_bit() {
    for kind in KINDS {
        let mut jobs = [(); 2].map(|()| Job::new(kind, 0));
        let mut labs = [(); 2].map(|()| Lab::new(jobs[0].start(), 0));
        while !labs[0].run.status().is_done() && labs[0].run.evaluations() < 100 {
            labs.iter_mut().for_each(|lab| lab.fill(MOST));
            let bytes = save(&labs[1].run);
            labs[1].run = jobs[1].start();
            labs[1].run.restore(&bytes).unwrap();
            let [unbroken, broken] = [0, 1].map(|i| {
                let query = labs[i].finish_one(&mut jobs[i], 0.1);
                (query, labs[i].run.solution(), labs[i].run.status())
            });
            assert_eq!(unbroken, broken, "{kind:?}");
        }
    }
}
