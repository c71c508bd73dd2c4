//! Sums up the figures of many runs.

/// The distinct `keys`, in the order in which they first come.
pub fn distinct<K: PartialEq>(keys: impl IntoIterator<Item = K>) -> Vec<K> {
    let mut seen = Vec::new();
    for key in keys {
        if !seen.contains(&key) {
            seen.push(key);
        }
    }
    seen
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

pub fn percent(flags: impl ExactSizeIterator<Item = bool>) -> f64 {
    100.0 * mean(flags.map(f64::from))
}

/// NaN if there are no values.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    values[last / 2].midpoint(values[last.div_ceil(2)])
}

/// The median that is one of the `values`: of an even count, the upper one.
pub fn middle<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> T {
    /// Apart, so that the sort is compiled once for each type of value.
    #[inline(never)]
    fn of<T: PartialOrd + Copy>(mut values: Vec<T>) -> T {
        values.sort_unstable_by(|a, b| a.partial_cmp(b).expect("no value is NaN"));
        values[values.len() / 2]
    }
    of(values.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_ignores_the_few_runs_that_never_arrive() {
        assert_eq!(median([f64::INFINITY, 1.0, 4.0].into_iter()), 4.0);
        assert_eq!(median([f64::INFINITY, 1.0, 4.0, 2.0].into_iter()), 3.0);
        assert!(median([].into_iter()).is_nan());
    }
}
