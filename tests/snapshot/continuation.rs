//! A restored run goes on bit for bit, or under another work revision with a new descent.

use kit::summary::middle;
use kit::tuner::{Reply, Tuner, start};
use vmrp::method::{Adaptive, Lean, VariableMetric};
use vmrp::{ReplyError, Stall, Status};

use crate::job::{CAPPED, MAX_MOVE, N, PLAIN, Setup, UNCAPPED};
use crate::kind::{ADAPTIVE, LEAN, VARIABLE, WITH_BOTH, all, each, padded, singles};
use crate::run::Run;

/// Between them, these take the search through all its phases.
#[derive(Clone, Copy, Debug)]
enum World {
    Smooth,
    Noisy,
    Unreliable,
    DeadAtFirst,
    Stairs,
    Drifting,
}

use World::*;

const WORLDS: [World; 6] = [Smooth, Noisy, Unreliable, DeadAtFirst, Stairs, Drifting];

impl World {
    fn setup(self) -> Setup {
        let stall = match self {
            Stairs => Stall::Restart,
            Drifting => Stall::Track,
            Smooth | Noisy | Unreliable | DeadAtFirst => Stall::Stop,
        };
        Setup { stall, seed: 5, ..PLAIN }
    }

    fn measure(self, run: &Run) -> Reply {
        let (point, time, chance) = (run.ask().point, run.evaluations(), run.chance());
        let reply = run.read(&point, if matches!(self, Noisy) { 0.05 } else { 0.0 });
        let cost = match self {
            Unreliable if chance < 0.1 => f64::NAN,
            Unreliable if chance < 0.13 => (chance - 0.115) * 1e9,
            DeadAtFirst if time < 12 => f64::INFINITY,
            Stairs => reply.cost.floor(),
            Drifting => reply.cost + point[4] * time as f64 / 100.0,
            Smooth | Noisy | Unreliable | DeadAtFirst => reply.cost,
        };
        Reply { cost, ..reply }
    }
}

/// Where there is a kind with padding, the run changes to that and back.
#[test]
fn a_run_that_loses_power_during_every_experiment_equals_an_unbroken_one() {
    let sides = all().map(|kind| [kind; 2]).chain(padded());
    for (kinds, world) in sides.flat_map(|kinds| WORLDS.map(|world| (kinds, world))) {
        let budget = if kinds[0].method == "Adaptive" { 150 } else { 600 };
        let mut unbroken = kinds[0].start(Setup { budget, ..world.setup() });
        let mut broken = unbroken.clone();
        for side in kinds.map(|kind| kind.fresh()).iter().cycle() {
            let (id, bytes) = (broken.ask().id, broken.save());
            broken = side.clone();
            broken.restore_current(&bytes).unwrap();
            assert_eq!(broken.answers(), unbroken.answers(), "{world:?}");
            if unbroken.status().is_done() {
                break;
            }
            let reply = world.measure(&unbroken);
            assert_eq!(broken.tell_for(id, &reply), Ok(unbroken.tell(&reply)), "{world:?}");
        }
        broken.assert_same_future(unbroken, 0);
    }
}

#[test]
fn so_does_one_with_several_queries_open_on_several_units() {
    for (kind, noise) in each([ADAPTIVE, WITH_BOTH]).flat_map(|kind| [(kind, 0.0), (kind, 0.05)]) {
        let (fresh, mut unbroken) = (kind.start(UNCAPPED), kind.start(UNCAPPED));
        let (mut broken, mut most_open) = (unbroken.clone(), 0);
        let cut = |run: &Run| fresh.clone().restoring(&run.save());
        for unit in 0..3 {
            while !unbroken.status().is_done() && unbroken.evaluations() < 70 {
                let mut open = vec![unbroken.ask()];
                for _ in 0..(unbroken.chance() * 10.0) as usize {
                    broken = cut(&broken);
                    let another = unbroken.ask_another();
                    assert_eq!(broken.ask_another(), another, "unit {unit}");
                    open.extend(another);
                }
                most_open = open.len().max(most_open);
                while !open.is_empty() {
                    broken = cut(&broken);
                    let query = open.remove((unbroken.chance() * open.len() as f64) as usize);
                    let reply = unbroken.read(&query.point, noise);
                    let status = unbroken.tell_for(query.id, &reply);
                    assert_eq!(broken.tell_for(query.id, &reply), status, "unit {unit}");
                    assert_eq!(broken.answers(), unbroken.answers(), "unit {unit}");
                }
            }
            broken = cut(&broken);
            broken.next_unit();
            unbroken.next_unit();
        }
        assert_eq!(most_open, 8);
        broken.assert_same_future(unbroken, 20);
    }
}

#[test]
fn a_maximum_is_still_sought() {
    for kind in singles().filter(|kind| kind.readings == [0, 0]) {
        let setup = Setup { maximize: true, ..PLAIN };
        let mut saved = kind.start(setup);
        saved.evaluate(30);
        kind.start(setup).restoring(&saved.save()).assert_same_future(saved, 30);
    }
}

#[test]
fn nothing_is_left_of_the_run_that_a_snapshot_replaces() {
    for kind in singles() {
        let mut saved = kind.fresh();
        let mut used = kind.start(Setup { noise: 0.1, ..Drifting.setup() });
        for _ in 0..8 {
            used.clone().restoring(&saved.save()).assert_same_future(saved.clone(), 40);
            saved.evaluate(7);
            for _ in 0..17 {
                let reply = Unreliable.measure(&used);
                used.tell(&reply);
            }
        }
    }
}

#[test]
fn a_reply_from_before_the_snapshot_is_still_refused() {
    for kind in singles() {
        let mut run = kind.under_way();
        let answered = run.ask().id;
        run.evaluate(1);
        assert_eq!(
            kind.restored(&run.save()).tell_for(answered, &0.0.into()),
            Err(ReplyError::Stale)
        );
    }
}

#[test]
fn a_spent_budget_is_restored_and_can_be_raised() {
    for kind in singles() {
        let mut spent = kind.start(Setup { budget: 15, ..PLAIN });
        spent.evaluate(15);
        let mut restored = kind.restored(&spent.save());
        assert_eq!(restored.status(), Status::BudgetSpent);
        spent.set_budget(u64::MAX);
        restored.set_budget(u64::MAX);
        assert_eq!(restored.status(), Status::Running);
        restored.assert_same_future(spent, 50);
    }
}

#[test]
fn the_target_is_restored() {
    for kind in singles() {
        let mut run = kind.restored(&kind.start(Setup { target: Some(1.0), ..PLAIN }).save());
        run.evaluate(2000);
        assert_eq!(run.status(), Status::TargetReached);
    }
}

#[test]
fn the_rest_of_a_flash_page_is_neither_written_nor_read() {
    for kind in singles() {
        let run = kind.under_way();
        for filler in [0x00, 0xFF, 0x5A] {
            let mut page = [filler; 8192];
            let length = run.save_to(&mut page).unwrap();
            assert_eq!((length, &page[..length]), (run.snapshot_size(), &*run.save()));
            assert!(page[length..].iter().all(|&byte| byte == filler));
            kind.restored(&page).assert_same_future(run.clone(), 10);
        }
    }
}

#[test]
fn a_frozen_metric_stays_frozen_and_learning_on_demand_stays_on() {
    let setup = kit::setup::Setup { learn_on_demand: true, ..PLAIN.using([0, 0]) };
    let mut adaptive = start::<f32, N, Adaptive, 0, 0>(&setup);
    adaptive.set_learning(false);
    let mut lean = start::<f32, N, Lean, 0, 0>(&setup);
    lean.set_learning(false);
    let on_demand = start::<f32, N, VariableMetric, 0, 0>(&setup);
    let tuners: [Box<dyn Tuner<N>>; 3] = [Box::new(adaptive), Box::new(lean), Box::new(on_demand)];
    for (kind, tuner) in [ADAPTIVE, LEAN, VARIABLE].into_iter().zip(tuners) {
        let run = Run::new(kind, tuner);
        run.kind.restored(&run.save()).assert_same_future(run, 200);
    }
}

#[test]
fn under_other_work_it_keeps_its_results_and_its_move_cap_and_converges() {
    for kind in singles() {
        let mut old = kind.fresh();
        for _ in 0..8 {
            println!("  after {}", old.evaluations());
            let bytes = old.save_with_other_work();
            let mut new = kind.under_way().restoring(&bytes);
            assert_eq!(new.results(), old.results());
            // The first entry is on no log scale, so it is the same wherever it is stated.
            assert_eq!(new.metric_entries().first(), old.metric_entries().first());
            new.clone().assert_same_future(kind.restored(&bytes), 10);
            for _ in 0..10 {
                let last = new.ask().point[CAPPED];
                new.evaluate(1);
                assert!((new.ask().point[CAPPED] - last).abs() <= MAX_MOVE, "from {last}");
            }
            new.assert_converges();
            old.evaluate(7);
        }
    }
}

#[test]
fn under_other_work_a_noisy_solution_is_still_a_mean_of_many_readings() {
    for kind in each([ADAPTIVE, LEAN]) {
        let shift = |seed| {
            let mut old = kind.start(Setup { seed, budget: 600, ..PLAIN });
            old.evaluate_noisily(600, 0.1);
            let mut new = kind.restored(&old.save_with_other_work());
            new.set_budget(u64::MAX);
            new.evaluate_noisily(5, 0.1);
            (new.solution().value.unwrap() - old.solution().value.unwrap()).abs()
        };
        let shift = middle((0..11).map(shift));
        // One fresh sample in place of the mean would shift the value by a median of 0.05.
        assert!(shift < 0.02, "{shift}");
    }
}
