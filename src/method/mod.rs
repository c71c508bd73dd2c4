//! The five methods. Choose one with [`Config::method`](crate::Config::method).
//!
//! They are types without values, so a program holds the code and the state of only the one that it
//! names. [`Adaptive`], the default, needs far fewer evaluations than the others. Those are the
//! published algorithms, for which convergence rates are proved.
//!
//! ```
//! use vmrp::method::RandomPursuit;
//! use vmrp::{Config, Optimizer, Param};
//!
//! let config = Config::new([Param::new(1.0_f32); 16]).method::<RandomPursuit>();
//! let mut optimizer = Optimizer::new(config)?;
//! let solution = optimizer.run(|x| x.iter().map(|x| (x - 2.0).powi(2)).sum());
//! assert!(solution.value().is_some_and(|value| value < 1e-6));
//! # Ok::<(), vmrp::ConfigError>(())
//! ```

mod adaptive;
mod line;
mod pace;
mod published;
mod searcher;
mod strategy;
mod walker;

use core::fmt::Debug;

pub(crate) use self::searcher::Searcher;
pub(crate) use self::strategy::{Context, Kind, Round};
use self::strategy::{HoldsMetric, Learns, Strategy};
use crate::math::float::Float;

/// One of the five methods. This trait is sealed.
pub trait Method: Kind + Copy + Debug + Send + Sync + 'static {}

/// A method that can be [given a metric](crate::Optimizer::set_metric). This trait is sealed.
pub trait MetricMethod: Method + HoldsMetric {}

/// A method that [learns its metric](crate::Optimizer::metric). This trait is sealed.
pub trait LearningMethod: MetricMethod + Learns {}

macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident = $id:literal, $strategy:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub struct $name;

        impl Method for $name {}

        impl Kind for $name {
            const ID: u8 = $id;
            type Strategy<T: Float, const N: usize, const R: usize, const L: usize> = $strategy;
        }
    )*};
}

// The numbers name the methods in snapshots.
methods! {
    /// The default: pursuit along lines from a metric that every line improves.
    ///
    /// It holds one N×N matrix, and each call costs O(N²), and as much again for each bound or
    /// limit that is in the way. Only it takes residuals and limits.
    Adaptive = 0, adaptive::Gaits<T, N, R, L>;

    /// The (1+1) evolution strategy with the one-fifth success rule.
    ///
    /// One evaluation for each step, no matrix, and O(N) for each call.
    OnePlusOneEs = 1, published::Evolution;

    /// Random Pursuit: line searches along uniformly random directions.
    ///
    /// Three evaluations for each step, no matrix, and O(N) for each call.
    RandomPursuit = 2, published::Pursuit<T, published::Uniform>;

    /// Random Pursuit along directions from N(0, Σ), with your Σ.
    ///
    /// Give Σ with [`set_metric`](crate::Optimizer::set_metric); until then it is the diagonal of
    /// the squared steps. Three evaluations for each step, one N×N matrix, and O(N²) for each call.
    FixedMetric = 3, published::Pursuit<T, crate::math::factor::Factor<T, N>>;

    /// Variable Metric Random Pursuit as published, with the Leventhal–Lewis Hessian update.
    ///
    /// Five evaluations for each step and one N×N matrix. One call in five factorizes it, in O(N³).
    VariableMetric = 4, published::Pursuit<T, published::Hessian<T, N>>;
}

impl MetricMethod for Adaptive {}
impl MetricMethod for FixedMetric {}
impl MetricMethod for VariableMetric {}
impl LearningMethod for Adaptive {}
impl LearningMethod for VariableMetric {}
