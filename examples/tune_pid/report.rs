//! Prints what the optimizer claims, beside what is true of the motor without its noise.

use crate::experiment::Experiment;
use crate::job::{self, Tuner};
use crate::motor::Figures;
use crate::response::Response;

/// Each limit's name, unit and ceiling, in the order of `job::limits`.
const LIMITS: [(&str, &str, f32); 2] =
    [("Overshoot", "%", job::MAX_OVERSHOOT_PERCENT), ("Current", "A", job::MAX_AMPS)];

pub fn print(tuner: &Tuner, before: &Response, after: &Response, experiments: &[Experiment]) {
    println!("Stopped after {} experiments: {}.", tuner.evaluations(), tuner.status());
    let breaches = experiments.iter().filter(|experiment| experiment.broke_a_limit()).count();
    println!("{breaches} broke a limit, and {} tripped the drive.\n", tuner.failures());

    println!("|        |    Kp |    Ki |    Kd |      Lag | Overshoot | Current |");
    println!("|--------|------:|------:|------:|---------:|----------:|--------:|");
    print_response("Before", before);
    print_response("After", after);

    let solution = tuner.solution();
    if let Some(claimed) = solution.value() {
        let error = solution.std_error().map_or(String::new(), |error| format!(" ± {error:.2}"));
        println!("\nLag claimed: {claimed:.2}{error} ms. True: {:.2} ms.", after.figures.lag_ms);
    }
    print_limits(tuner, after, experiments);
}

fn print_response(name: &str, response: &Response) {
    let [kp, ki, kd] = response.gains;
    let Figures { lag_ms, overshoot_percent, peak_amps } = response.figures;
    print!("| {name:6} | {kp:5.2} | {ki:5.1} | {kd:5.3} ");
    println!("| {lag_ms:5.1} ms | {overshoot_percent:7.2} % | {peak_amps:5.2} A |");
}

fn print_limits(tuner: &Tuner, after: &Response, experiments: &[Experiment]) {
    let (Some(claimed), Some(prices)) = (tuner.limits(), tuner.prices()) else {
        println!("\nThe answer does not meet both limits.");
        return;
    };
    let truth = job::limits(&after.figures);
    println!("\n| Limit     | At most | Claimed |    True |      Price | Broken by |");
    println!("|-----------|--------:|--------:|--------:|-----------:|----------:|");
    for (i, (name, unit, ceiling)) in LIMITS.into_iter().enumerate() {
        print!("| {name:9} ");
        for excess in [0.0, claimed[i], truth[i]] {
            print!("| {:5.2} {unit} ", ceiling + excess);
        }
        let breaches = experiments.iter().filter(|experiment| experiment.breaches()[i]).count();
        println!("| {:5.2} ms/{unit} | {breaches:9} |", prices[i]);
    }
    println!("\nA price is the lag that easing the limit by one unit would save.");
}
