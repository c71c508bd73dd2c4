//! The scores that the default method must keep, over all runs of each table.

use crate::case::Plan;
use crate::referee::{BUDGETS, FAULTS};
use crate::scores::{Row, Scores};

struct Limits {
    least_digits: [f64; BUDGETS.len()],
    /// In percent of the runs.
    most_faults: [f64; FAULTS.len()],
}

const NOISE: Limits = Limits { least_digits: [2.3, 2.65, 2.95], most_faults: [1.0, 0.5, 0.5, 0.5] };
/// A flaw may cost digits. It should cost no trust, but a long lag may be noticed too late.
const FLAWS: Limits = Limits { least_digits: [2.0, 2.4, 2.75], most_faults: [1.0, 2.0, 0.5, 0.5] };

/// At most 1.2 million experiments: about a minute of one core.
pub fn plan() -> Plan {
    Plan { sizes: vec![2, 6], seeds: 4, first_seed: 0 }
}

/// # Errors
/// A line for each limit that is missed.
pub fn check([noise, flaws]: &[Scores; 2]) -> Result<(), String> {
    let misses =
        [NOISE.misses(noise.title, noise.all()), FLAWS.misses(flaws.title, flaws.all())].concat();
    if misses.is_empty() { Ok(()) } else { Err(misses.join("\n")) }
}

impl Limits {
    fn misses(&self, title: &str, row: &Row) -> Vec<String> {
        let mut misses = Vec::new();
        for ((budget, least), digits) in BUDGETS.into_iter().zip(self.least_digits).zip(row.digits)
        {
            if digits < least {
                misses.push(format!("{title}, {budget}n: {digits:.3} digits, below {least}"));
            }
        }
        for ((fault, most), share) in FAULTS.into_iter().zip(self.most_faults).zip(row.faults) {
            if share > most {
                misses.push(format!("{title}, {fault}: {share:.2}% of runs, above {most}%"));
            }
        }
        misses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits =
        Limits { least_digits: [2.0, 2.7, 3.0], most_faults: [1.0, 0.5, 0.5, 0.5] };

    #[test]
    fn a_row_on_its_limits_passes() {
        let row = Row { name: "all", digits: LIMITS.least_digits, faults: LIMITS.most_faults };
        assert!(LIMITS.misses("noise", &row).is_empty());
    }

    #[test]
    fn each_missed_limit_is_named() {
        let row = Row { name: "all", digits: [3.0, 2.6, 3.0], faults: [0.6, 0.0, 0.6, 0.0] };
        let expected =
            ["noise, 50n: 2.600 digits, below 2.7", "noise, quit: 0.60% of runs, above 0.5%"];
        assert_eq!(LIMITS.misses("noise", &row), expected);
    }
}
