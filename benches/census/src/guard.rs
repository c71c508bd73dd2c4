//! A short seeded census of the ordinary jobs, and the bounds that it must keep.

use crate::kind::Kind;
use crate::tally::{judged, survey, totals};

struct Bounds {
    is_lean: bool,
    jobs: u64,
    /// For each 100 jobs.
    most_broken: f64,
    least_digits: f64,
    most_rounds: f64,
}

/// Any change of the queries draws the runs anew, so each bound leaves room for chance.
const BOUNDS: [Bounds; 2] = [
    Bounds { is_lean: false, jobs: 300, most_broken: 6.0, least_digits: 3.6, most_rounds: 40.0 },
    Bounds { is_lean: true, jobs: 1000, most_broken: 3.0, least_digits: 3.55, most_rounds: 60.0 },
];
/// No chance excuses these.
const NEVER_BROKEN: [&str; 4] = ["panic", "safe", "restore", "was run"];

/// Prints the figures, and returns a line for each bound that they miss.
pub fn misses() -> Vec<String> {
    let mut misses = Vec::new();
    for bounds in BOUNDS {
        let method = if bounds.is_lean { "Lean" } else { "Adaptive" };
        let entries = survey(Kind::Ordinary, bounds.is_lean, 0..bounds.jobs);
        let [broken, digits, rounds] = totals(&entries);
        println!("{method}: {broken:.1} broken in 100, {digits:.2} digits, {rounds:.0} rounds");
        let mut require = |holds: bool, miss: String| {
            misses.extend((!holds).then(|| format!("{method}: {miss}")))
        };
        require(broken <= bounds.most_broken, format!("over {} broken", bounds.most_broken));
        require(digits >= bounds.least_digits, format!("under {} digits", bounds.least_digits));
        require(rounds <= bounds.most_rounds, format!("over {} rounds", bounds.most_rounds));
        for promise in NEVER_BROKEN {
            require(!judged(&entries, promise).contains(&true), format!("\"{promise}\" is broken"));
        }
    }
    misses
}
