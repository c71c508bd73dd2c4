//! A short budget gives the gain that was measured.

use std::array::from_fn;

use vmrp::{Config, Optimizer, Param};

use crate::support::{at_most, bowl, boxed, inside};

/// The start costs 1, and the noise is 0.01. Nelder-Mead passes all three.
fn answer_within_a_short_budget<const N: usize>(budget: u64) {
    let cost = |x: &[f64; N]| x.iter().map(|x| (x - 1.0).powi(2)).sum::<f64>() / N as f64;
    at_most(2, 20, |seed, dice| {
        let mut optimizer =
            Optimizer::new(Config::new([Param::new(0.0); N]).budget(budget).seed(seed)).unwrap();
        let answer = cost(optimizer.run(|x| cost(x) + 0.01 * dice.normal()).point());
        let best = cost(optimizer.best_sample().point());
        (answer > 0.5)
            .then(|| format!("the answer costs {answer:.2}, and the best sample {best:.2}"))
    });
}

#[test]
fn ten_noisy_experiments_improve_two_parameters() {
    answer_within_a_short_budget::<2>(10);
}

#[test]
fn twelve_noisy_experiments_improve_three_parameters() {
    answer_within_a_short_budget::<3>(12);
}

#[test]
fn forty_eight_noisy_experiments_improve_eight_parameters() {
    answer_within_a_short_budget::<8>(48);
}

#[test]
fn a_table_that_spends_the_budget_gives_one_of_its_best_rows() {
    at_most(0, 10, |seed, dice| {
        let optimum = inside::<2>(dice);
        let rows: [[f64; 2]; 20] = from_fn(|_| from_fn(|_| dice.within(-2.0, 2.0)));
        let mut optimizer = Optimizer::new(boxed(seed).budget(20)).unwrap();
        for row in &rows {
            optimizer.tell_at(row, bowl(row, &optimum)).unwrap();
        }
        let answer = optimizer.run(|x| bowl(x, &optimum));
        let better =
            rows.iter().filter(|row| bowl(row, &optimum) < bowl(answer.point(), &optimum)).count();
        (answer.value().is_none() || better > 2)
            .then(|| format!("{} with {answer:?}", optimizer.status()))
    });
}
