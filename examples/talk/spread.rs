//! The median and the quartiles over seeds.

/// One more than a multiple of four, so that each quartile is one run.
pub const SEEDS: u64 = 21;

#[derive(Clone, Copy)]
pub struct Spread {
    pub lower: f64,
    pub median: f64,
    pub upper: f64,
}

pub fn for_each_seed<T>(run: impl Fn(u64) -> T) -> Vec<T> {
    (0..SEEDS).map(run).collect()
}

impl Spread {
    pub fn of(sample: impl IntoIterator<Item = f64>) -> Self {
        let mut sample: Vec<_> = sample.into_iter().collect();
        sample.sort_by(f64::total_cmp);
        let [lower, median, upper] = [1, 2, 3].map(|k| sample[k * (sample.len() - 1) / 4]);
        Self { lower, median, upper }
    }

    /// Across `traces`, at each of `indices`. A trace that has ended keeps its last value.
    pub fn along(traces: &[Vec<f64>], indices: impl Iterator<Item = usize>) -> Vec<(f64, Self)> {
        let at = |index: usize| Self::of(traces.iter().map(|run| run[index.min(run.len() - 1)]));
        indices.map(|index| ((index + 1) as f64, at(index))).collect()
    }

    /// "median (lower–upper)". Infinity stands for a run that did not arrive.
    pub fn cell(self, decimals: usize) -> String {
        let [lower, median, upper] = [self.lower, self.median, self.upper]
            .map(|x| if x.is_finite() { format!("{x:.decimals$}") } else { "∞".into() });
        format!("{median} ({lower}–{upper})")
    }
}
