//! The scores that the optimizer must keep, over all runs.

use crate::referee::{BUDGETS, FAULTS};
use crate::scores::Row;

const LEAST_DIGITS: [f64; BUDGETS.len()] = [2.15, 2.65, 2.95];
/// In percent of the runs.
const MOST_FAULTS: [f64; FAULTS.len()] = [1.0, 0.5, 0.5, 0.5];

/// A line for each limit that `row` misses.
pub fn misses(row: &Row) -> Vec<String> {
    let mut misses = Vec::new();
    for ((budget, least), digits) in BUDGETS.into_iter().zip(LEAST_DIGITS).zip(row.digits) {
        if digits < least {
            misses.push(format!("{budget}n: {digits:.3} digits, below {least}"));
        }
    }
    for ((fault, most), share) in FAULTS.into_iter().zip(MOST_FAULTS).zip(row.faults) {
        if share > most {
            misses.push(format!("{fault}: {share:.2}% of runs, above {most}%"));
        }
    }
    misses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_on_its_limits_passes() {
        let row = Row { name: "all", digits: LEAST_DIGITS, faults: MOST_FAULTS };
        assert!(misses(&row).is_empty());
    }

    #[test]
    fn each_missed_limit_is_named() {
        let row = Row { name: "all", digits: [3.0, 2.6, 3.0], faults: [0.6, 0.0, 0.6, 0.0] };
        let expected = ["50n: 2.600 digits, below 2.65", "quit: 0.60% of runs, above 0.5%"];
        assert_eq!(misses(&row), expected);
    }
}
