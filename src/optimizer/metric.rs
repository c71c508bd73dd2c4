//! The metric, in the user's hands. These calls take O(N³), and a few matrices of stack.

use super::Optimizer;
use crate::api::error::MetricError;
use crate::math::factor::{Factor, Matrix};
use crate::math::float::Float;
use crate::method::search::{Asker, Search};
use crate::method::{LearningMethod, MetricMethod, VariableMetric};

impl<T: Float, const N: usize, M: MetricMethod, const L: usize> Optimizer<T, N, M, 0, L> {
    /// Searches along directions from N(0, `metric`) from now on: a warm start, or the Σ of
    /// [`FixedMetric`](crate::method::FixedMetric).
    ///
    /// The best metric is the inverse of the cost's Hessian, in your units, as
    /// [`metric`](Self::metric) gives it. Rows and columns of fixed parameters are not used,
    /// and a parameter that was fixed when the metric was read gets the mean of the others. It
    /// takes O(N³) and three matrices of stack. The open query stays the same.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let valley = |x: f64, y: f64| (x + y).powi(2) + 1e4 * (x - y).powi(2);
    /// let config = Config::new([Param::new(3.0), Param::new(-2.0)]).target(1e-9);
    /// let mut cold = Optimizer::new(config)?;
    /// cold.run(|&[x, y]| valley(x, y));
    ///
    /// let mut warm = Optimizer::new(config)?;
    /// warm.set_metric(&cold.metric().ok_or("nothing learned")?)?;
    /// warm.run(|&[x, y]| valley(x - 1.0, y - 2.0));
    /// assert!(warm.evaluations() < cold.evaluations());
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the matrix is not finite, symmetric and positive definite.
    pub fn set_metric(&mut self, metric: &[[T; N]; N]) -> Result<(), MetricError> {
        let metric = self.space.import_metric(&self.position(), metric)?;
        self.search.set_metric(&metric, self.space.dimension())?;
        self.disown_queries(Asker::Nobody);
        Ok(())
    }
}

impl<T: Float, const N: usize, M: LearningMethod, const R: usize, const L: usize>
    Optimizer<T, N, M, R, L>
{
    /// The learned metric Σ in your units: an estimate of the inverse Hessian at the current point.
    ///
    /// It is symmetric and positive definite, but for the zero rows and columns of fixed
    /// parameters. It is rough in directions that the run hardly needed. `None` until a curvature
    /// has been measured (again, after a restart), or if an entry would overflow. It takes O(N³).
    #[must_use]
    pub fn metric(&self) -> Option<[[T; N]; N]> {
        self.space.export_metric(&self.position(), &self.metric_in_steps()?)
    }

    /// Which parameters matter: for each, how much worse the cost gets if it alone moves one
    /// [step](crate::Param::step) from the optimum.
    ///
    /// It comes from the [`metric`](Self::metric), so it is a guide to orders of magnitude, and is
    /// `None` when that is. Fixed parameters get 0. It takes O(N³).
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let mut optimizer = Optimizer::new(Config::new([Param::new(1.0_f64).step(1.0); 2]))?;
    /// optimizer.run(|&[x, y]| 100.0 * x * x + 0.1 * y * y);
    /// let [x, y] = optimizer.sensitivity().ok_or("nothing learned")?;
    /// assert!(x > 100.0 * y);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    #[must_use]
    pub fn sensitivity(&self) -> Option<[T; N]> {
        let hessian = Factor::invert(&self.metric_in_steps()?, self.space.dimension())?;
        Some(self.space.unpack(&core::array::from_fn(|i| hessian[i][i].half().at_most(T::HUGE))))
    }

    fn metric_in_steps(&self) -> Option<Matrix<T, N>> {
        self.search.metric(self.space.dimension())
    }
}

impl<T: Float, const N: usize, M: LearningMethod, const L: usize> Optimizer<T, N, M, 0, L> {
    /// Freezes the shape of the metric, or lets it learn again. Default: learning.
    ///
    /// A frozen metric saves [`VariableMetric`] two evaluations in five.
    pub fn set_learning(&mut self, learning: bool) {
        self.search.set_learning(learning);
    }
}

impl<T: Float, const N: usize> Optimizer<T, N, VariableMetric> {
    /// The published method's estimate X of the Hessian, in your units, of the cost as minimized.
    ///
    /// Unlike the [`metric`](Self::metric), it is often indefinite. `None` when the metric is.
    #[must_use]
    pub fn hessian(&self) -> Option<[[T; N]; N]> {
        self.space.export_hessian(&self.position(), &self.search.hessian()?)
    }
}
