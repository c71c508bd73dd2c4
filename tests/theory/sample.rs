//! Comparisons of a sample's mean with its expectation, in standard errors.

/// A true claim misses by this many standard errors once in 1.7 million. The tests make under a
/// thousand comparisons, so a change of the random sequence should not fail any.
const STANDARD_ERRORS: f64 = 5.0;

/// The mean of uncorrelated observations.
#[derive(Clone, Copy, Debug)]
pub struct Mean {
    value: f64,
    tolerance: f64,
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(observations: I) -> Self {
        let sample = nalgebra::DVector::from_vec(observations.into_iter().collect());
        assert!(sample.len() >= 1000, "{} observations are too few", sample.len());
        let standard_error = (sample.variance() / (sample.len() - 1) as f64).sqrt();
        Self { value: sample.mean(), tolerance: STANDARD_ERRORS * standard_error }
    }
}

impl Mean {
    #[track_caller]
    pub fn assert_near(self, expected: f64) {
        assert!((self.value - expected).abs() <= self.tolerance, "{self:?} is not {expected}");
    }

    /// For a factor below 1. The sample must also be large enough to tell the bound from 1.
    #[track_caller]
    pub fn assert_factor_at_most(self, bound: f64) {
        assert!(bound + 2.0 * self.tolerance < 1.0, "{self:?} is too coarse to test {bound}");
        assert!(self.value <= bound + self.tolerance, "{self:?} exceeds {bound}");
    }

    #[track_caller]
    pub fn assert_clearly_above(self, limit: f64) {
        assert!(self.value - self.tolerance > limit, "{self:?} is not clearly above {limit}");
    }
}
