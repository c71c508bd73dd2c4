//! A restored run goes on bit for bit.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vmrp::{Config, Optimizer, ReplyError, Stall, Status};

use crate::job::{N, Tuner, config, cost, evaluate, restored, save, start, under_way};
use crate::kind::{Kind, Real};

/// Between them, these take the search through all its phases.
#[derive(Clone, Copy, Debug)]
enum World {
    Smooth,
    NoisyMaximum,
    Unreliable,
    DeadAtFirst,
    Stairs,
    Drifting,
}

use World::*;

impl World {
    fn config<T: Real, M: Kind>(self) -> Config<T, N, M> {
        match self {
            NoisyMaximum => config().maximize(),
            Stairs => config().on_stall(Stall::Restart),
            Drifting => config().on_stall(Stall::Track),
            Smooth | Unreliable | DeadAtFirst => config(),
        }
    }

    fn measure<T: Real, M: Kind>(self, optimizer: &Tuner<T, M>) -> T {
        let (query, time) = (optimizer.ask(), optimizer.evaluations());
        let (cost, chance) = (cost(query.point()), Pcg32::seed_from_u64(time).random::<f64>());
        T::narrow(match self {
            NoisyMaximum => chance / 10.0 - cost,
            Unreliable if chance < 0.1 => f64::NAN,
            Unreliable if chance < 0.13 => (chance - 0.115) * 1e9,
            DeadAtFirst if time < 12 => f64::INFINITY,
            Stairs => cost.floor(),
            Drifting => cost + query.point()[4].into() * time as f64 / 100.0,
            Smooth | Unreliable | DeadAtFirst => cost,
        })
    }
}

/// `Debug` prints floats exactly, and tells the two zeros apart.
pub fn answers<T: Real, M: Kind, const R: usize, const L: usize>(of: &Tuner<T, M, R, L>) -> String {
    let counters = (of.evaluations(), of.failures(), of.restarts());
    let results = (of.solution(), of.best_sample(), of.noise(), M::learned_metric(of));
    let readings = (of.residuals(), of.limits(), of.prices());
    format!("{:?}", (of.status(), of.ask(), counters, results, readings))
}

#[track_caller]
pub fn assert_same_future<T: Real, M: Kind, const R: usize, const L: usize>(
    mut a: Tuner<T, M, R, L>,
    mut b: Tuner<T, M, R, L>,
) {
    for _ in 0..200 {
        assert_eq!(a.ask(), b.ask());
        evaluate(&mut a, 1);
        evaluate(&mut b, 1);
    }
    assert_eq!(answers(&a), answers(&b));
    assert_eq!(save(&a), save(&b));
}

for_every_kind!(
    fn a_loss_of_power_after_any_of_60_calls_changes_none_of_the_next_200_queries<T, M>() {
        let mut unbroken = start::<T, M>(config().seed(3));
        for _ in 0..60 {
            assert_same_future(restored(&save(&unbroken)), unbroken.clone());
            evaluate(&mut unbroken, 1);
        }
    }

    fn a_run_that_loses_power_during_every_experiment_equals_an_unbroken_one<T, M>() {
        for world in [Smooth, NoisyMaximum, Unreliable, DeadAtFirst, Stairs, Drifting] {
            let mut unbroken = start::<T, M>(world.config().seed(5).budget(1000));
            let mut broken = unbroken.clone();
            loop {
                let (query, bytes) = (broken.ask(), save(&broken));
                broken = Optimizer::new(world.config()).unwrap();
                broken.restore(&bytes).unwrap();
                assert_eq!(answers(&broken), answers(&unbroken), "{world:?}");
                assert_eq!(save(&broken), save(&unbroken), "{world:?}");
                if unbroken.status().is_done() {
                    break;
                }
                let value = world.measure(&unbroken);
                assert_eq!(broken.tell_for(query.id(), value), Ok(unbroken.tell(value)));
            }
        }
    }

    fn nothing_is_left_of_the_run_that_a_snapshot_replaces<T, M>() {
        let mut saved = start::<T, M>(config());
        let mut used = start(Drifting.config().seed(1).noise(T::narrow(0.1)));
        for _ in 0..40 {
            let mut replaced = used.clone();
            replaced.restore(&save(&saved)).unwrap();
            assert_same_future(replaced, saved.clone());
            evaluate(&mut saved, 1);
            for _ in 0..7 {
                used.tell(Unreliable.measure(&used));
            }
        }
    }

    fn a_reply_from_before_the_snapshot_is_still_refused<T, M>() {
        let mut optimizer = under_way::<T, M>();
        let answered = optimizer.ask().id();
        evaluate(&mut optimizer, 1);
        let reply = restored::<T, M>(&save(&optimizer)).tell_for(answered, T::narrow(0.0));
        assert_eq!(reply, Err(ReplyError::Stale));
    }

    fn a_spent_budget_is_restored_and_can_be_raised<T, M>() {
        let (mut spent, mut unlimited) =
            (start::<T, M>(config().budget(25)), start::<T, M>(config()));
        evaluate(&mut spent, 25);
        evaluate(&mut unlimited, 25);
        let mut spent = restored(&save(&spent));
        assert_eq!(spent.status(), Status::BudgetSpent);
        spent.set_budget(u64::MAX);
        assert_same_future(spent, unlimited);
    }

    fn restore_current_does_what_restore_does<T, M>() {
        let (saved, mut optimizer) = (under_way::<T, M>(), start::<T, M>(config()));
        optimizer.restore_current(&save(&saved)).unwrap();
        assert_same_future(optimizer, saved);
    }

    fn the_target_is_restored<T, M>() {
        let mut optimizer =
            restored::<T, M>(&save(&start::<T, M>(config().target(T::narrow(1.0)))));
        evaluate(&mut optimizer, 2000);
        assert_eq!(optimizer.status(), Status::TargetReached);
    }

    fn the_rest_of_a_flash_page_is_neither_written_nor_read<T, M>() {
        let optimizer = under_way::<T, M>();
        for filler in [0x00, 0xFF, 0x5A] {
            let mut page = [filler; 4096];
            let length = optimizer.save(&mut page).unwrap();
            assert_eq!(page[..length], save(&optimizer));
            assert!(page[length..].iter().all(|&byte| byte == filler));
            assert_same_future(restored(&page), optimizer.clone());
        }
    }
);

#[test]
fn a_frozen_metric_stays_frozen_and_learning_on_demand_stays_on() {
    let mut frozen: Tuner<f32, vmrp::method::Adaptive> = under_way();
    frozen.set_learning(false);
    assert_same_future(restored(&save(&frozen)), frozen);

    let on_demand = start::<f64, _>(config().learn_on_demand());
    assert_same_future(restored(&save(&on_demand)), on_demand);
}
