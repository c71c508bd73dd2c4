//! The answer that the optimizer gives.

/// A point and its value, from [`solution`](crate::Optimizer::solution) or
/// [`best_sample`](crate::Optimizer::best_sample).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Solution<T, const N: usize> {
    pub(crate) point: [T; N],
    pub(crate) value: Option<T>,
    pub(crate) std_error: Option<T>,
}

impl<T: Copy, const N: usize> Solution<T, N> {
    getters! {
        /// The parameters: finite, within their bounds and on their grids.
        point: &[T; N],
        /// The cost there, with your sign; `None` until an experiment at this point has succeeded.
        value: Option<T>,
        /// The standard error of the [`value`](Self::value): 0 while repeats agree exactly. `None`
        /// until a point has been repeated, and for a best sample that noise may have favoured.
        std_error: Option<T>,
    }
}
