//! The six methods. Choose one with [`Config::method`](crate::Config::method).
//!
//! They are types without values, so a program holds the code and the state of only the one that it
//! names. [`Adaptive`], the default, needs the fewest evaluations, and [`Lean`] far less time and
//! RAM. The other four are the published algorithms, for which convergence rates are proved.

pub(crate) mod adaptive;
mod lean;
pub(crate) mod line;
pub(crate) mod published;
pub(crate) mod search;

use crate::prelude::*;

/// The queries that the default method can have open.
const MOST_OPEN: usize = 8;

pub(crate) trait Kind {
    /// It names the method in snapshots.
    const ID: u8;
    /// The points remembered for each parameter.
    const MEMORY: usize = 0;
    type Search<T: Float, const N: usize, const R: usize, const L: usize>: Search<T, N, R, L>;
    type Queue<T: Float, const N: usize>: Queue<T, N>;
}

/// One of the six methods. This trait is sealed.
pub trait Method: Kind + Copy + Debug + Send + Sync + 'static {}

/// A method that can be [given a metric](crate::Optimizer::set_metric). This trait is sealed.
pub trait MetricMethod: Method {}

/// A method that [learns its metric](crate::Optimizer::metric). This trait is sealed.
pub trait LearningMethod: MetricMethod {}

/// The default: pursuit by a model of the experiments that it remembers.
///
/// It is for experiments that are costly or noisy. Only it takes residuals, limits, several open
/// queries and a tolerance. For n free parameters it remembers m = `K`·n + 16 points: a call costs
/// O(m³), and it holds about m² + 6N² + 4mN floats. A larger `K` pays under noise; `K` is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Adaptive<const K: usize = 3>;

impl<const K: usize> Method for Adaptive<K> {}
impl<const K: usize> MetricMethod for Adaptive<K> {}
impl<const K: usize> LearningMethod for Adaptive<K> {}

impl<const K: usize> Kind for Adaptive<K> {
    const ID: u8 = 0;
    const MEMORY: usize = K;
    type Search<T: Float, const N: usize, const R: usize, const L: usize> =
        adaptive::TrustRegion<T, N, K, R, L>;
    type Queue<T: Float, const N: usize> = heapless::Vec<Open<T, N>, MOST_OPEN>;
}

/// The methods that have no memory.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident = $id:literal, $search:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub struct $name;

        impl Method for $name {}

        impl Kind for $name {
            const ID: u8 = $id;
            type Search<T: Float, const N: usize, const R: usize, const L: usize> = $search;
            type Queue<T: Float, const N: usize> = heapless::Vec<Open<T, N>, 1>;
        }
    )*};
}

methods! {
    /// Pursuit along lines from a metric that every line improves, with no memory.
    ///
    /// It is for one number that is cheap or exact, for many parameters, and for a small chip or a
    /// frame. Under noise it is slow, but its answer is as true. One N×N matrix, and O(N²) a call.
    Lean = 5, lean::QuasiNewton<T, N>;

    /// The (1+1) evolution strategy with the one-fifth success rule.
    /// One evaluation for each step, no matrix, and O(N) for each call.
    OnePlusOneEs = 1, published::Evolution<T, N>;

    /// Random Pursuit: line searches along uniformly random directions.
    /// Three evaluations for each step, no matrix, and O(N) for each call.
    RandomPursuit = 2, published::Pursuit<T, N, published::Uniform>;

    /// Random Pursuit along directions from N(0, Σ), with your Σ.
    ///
    /// Give Σ with [`set_metric`](crate::Optimizer::set_metric); until then it is the diagonal of
    /// the squared steps. Three evaluations for each step, one N×N matrix, and O(N²) for each call.
    FixedMetric = 3, published::Pursuit<T, N, published::Fixed<T, N>>;

    /// Variable Metric Random Pursuit as published, with the Leventhal–Lewis Hessian update.
    /// Five evaluations for each step and one N×N matrix. One call in five factorizes it, in O(N³).
    VariableMetric = 4, published::Pursuit<T, N, published::Hessian<T, N>>;
}

impl MetricMethod for Lean {}
impl MetricMethod for FixedMetric {}
impl MetricMethod for VariableMetric {}
impl LearningMethod for Lean {}
impl LearningMethod for VariableMetric {}
