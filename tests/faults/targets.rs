//! `TargetReached` needs a target that was met.

use vmrp::method::{Adaptive, Method};
use vmrp::{Optimizer, Status};

use crate::support::{at_most, bowl, boxed, inside, run_on_benches};

fn miss_the_target_despite_dropouts<M: Method>(share: f64, noise: f64, target: f64) {
    at_most(2, 50, |seed, dice| {
        let optimum = inside::<2>(dice);
        let config = boxed(seed).target(target).budget(3000).method::<M>();
        let mut optimizer = Optimizer::new(config).unwrap();
        let cost = |x: &[f64; 2]| 0.2 + bowl(x, &optimum);
        let answer = optimizer
            .run(|x| if dice.chance(share) { 0.0 } else { cost(x) + noise * dice.normal() });
        (optimizer.status() == Status::TargetReached).then(|| {
            format!("reports {:.2} for {:.2}", answer.value().unwrap(), cost(answer.point()))
        })
    });
}

#[test]
fn dropouts_to_zero_do_not_reach_an_impossible_target() {
    miss_the_target_despite_dropouts::<Adaptive>(0.1, 0.0, 0.1);
}

#[test]
fn a_bench_that_reads_low_does_not_reach_the_target_alone() {
    at_most(2, 30, |seed, dice| {
        let optimum = inside::<3>(dice);
        let mut optimizer = Optimizer::new(boxed(seed).target(0.02).budget(2000)).unwrap();
        run_on_benches(&mut optimizer, &[-0.05, 0.05], |x| bowl(x, &optimum));
        let (answer, status) = (optimizer.solution(), optimizer.status());
        let (cost, told) = (bowl(answer.point(), &optimum), (answer.value(), answer.std_error()));
        (status == Status::TargetReached && cost > 0.02)
            .then(|| format!("{told:.3?} for {cost:.3}"))
    });
}

#[test]
fn slow_noise_does_not_reach_an_impossible_target() {
    at_most(2, 50, |seed, dice| {
        let (optimum, mut noise) = (inside::<2>(dice), 0.02 * dice.normal());
        let mut optimizer = Optimizer::new(boxed(seed).target(0.19).budget(2000)).unwrap();
        optimizer.run(|x| {
            noise = 0.9 * noise + 0.02 * 0.19_f64.sqrt() * dice.normal();
            0.2 + bowl(x, &optimum) + noise
        });
        (optimizer.status() == Status::TargetReached)
            .then(|| format!("after {}", optimizer.evaluations()))
    });
}

/// A game reads 1 or 0, and no point wins more than 80%. A run that saw only wins is excused.
#[test]
fn a_winning_streak_does_not_reach_an_impossible_win_rate() {
    at_most(5, 100, |seed, dice| {
        let optimum = inside::<4>(dice);
        let rate = |x: &[f64; 4]| 0.1 + 0.7 / (1.0 + bowl(x, &optimum));
        let mut optimizer = Optimizer::new(boxed(seed).maximize().target(0.9).budget(500)).unwrap();
        let mut has_lost = false;
        let answer = optimizer.run(|x| {
            let wins = dice.chance(rate(x));
            has_lost |= !wins;
            f64::from(wins)
        });
        (has_lost && optimizer.status() == Status::TargetReached).then(|| {
            format!(
                "after {} games, at a rate of {:.2}",
                optimizer.evaluations(),
                rate(answer.point())
            )
        })
    });
}
