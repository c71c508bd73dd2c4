//! The model as one total, and its lowest point within the trust region.
//!
//! Totals are measured from the centre's and in `unit`s, so that no product of two can overflow.

use super::border::Plane;
use super::bowl::{Bowl, Rows, Walls};
use super::model::{Model, Sources};
use super::surface::Term;
use crate::math::dense::{add_square, mix};
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::tuning::choice::*;

pub struct View<'a, T, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub model: &'a Model<T, N, K, R, L>,
    pub sources: &'a Sources<'a, T, N, K, R, L>,
    pub dimension: usize,
    pub unit: T,
    /// The trust region's, in spans.
    pub radius: T,
    /// What is expected at the centre.
    pub here: Outlook<T, L>,
    /// The slope of the cost alone, and of the total with the limits and bounds at their prices.
    pub cost_slope: [T; N],
    pub slope: [T; N],
    pub lagrangian: [T; N],
    pub rooms: [[T; 2]; N],
}

/// What is expected at a point.
#[derive(Clone, Copy)]
pub struct Outlook<T, const L: usize> {
    pub total: T,
    /// In their own units.
    pub limits: [T; L],
}

/// A point that can be asked for.
#[derive(Clone, Copy)]
pub struct Candidate<T, const N: usize> {
    pub point: [T; N],
    pub offset: [T; N],
    /// In units; from outside the limits, the fall of the excess.
    pub gain: T,
}

impl<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    View<'a, T, N, K, R, L>
{
    #[inline(never)]
    pub fn new(model: &'a Model<T, N, K, R, L>, sources: &'a Sources<'a, T, N, K, R, L>) -> Self {
        let (knowledge, space, centre) =
            (sources.knowledge, sources.situation.space, &sources.memory.centre().point);
        let (dimension, fit) = (model.frame.dimension, &model.residuals);
        let of_residuals = if R > 0 && knowledge.is_fit() {
            fit.prior.scale * (fit.prior.scale + vector::safe_length(&fit.base))
        } else {
            T::ZERO
        };
        let unit = (model.cost.prior.scale + of_residuals).within(T::TINY, T::HUGE);
        let (zero, here) = ([T::ZERO; N], Outlook { total: T::ZERO, limits: [T::ZERO; L] });
        let (radius, rooms) = (knowledge.radius / knowledge.span, space.rooms(centre));
        let mut view = Self {
            model,
            sources,
            dimension,
            unit,
            radius,
            here,
            cost_slope: zero,
            slope: zero,
            lagrangian: zero,
            rooms,
        };
        view.here = view.expect(&zero);
        add_scaled(&mut view.cost_slope, model.cost.prior.scale / unit, &model.cost.slopes[0]);
        view.lagrangian = view.cost_slope;
        let mut of_walls = sources.held().map(|entry| entry / unit);
        for (limit, &price) in model.limits.iter().zip(&knowledge.prices) {
            add_scaled(&mut of_walls, price * limit.fit.prior.scale / unit, &limit.fit.slopes[0]);
        }
        if knowledge.is_fit() {
            add_scaled(&mut view.lagrangian, T::ONE, &of_walls);
        } else if model.cost.varies() {
            add_scaled(&mut view.cost_slope, -T::ONE, &of_walls);
        }
        let of_residuals = view.residual_slope(&zero);
        view.slope = view.cost_slope;
        add_scaled(&mut view.slope, T::ONE, &of_residuals);
        add_scaled(&mut view.lagrangian, T::ONE, &of_residuals);
        // A grid holds a coordinate still once the trust region lies within its cell.
        if !space.is_plain() {
            let (cells, reach) = (space.cells(centre), knowledge.radius.at_least(knowledge.span));
            for (i, (rooms, cell)) in view.rooms.iter_mut().zip(cells).enumerate() {
                if reach * vector::length(&sources.factor.row(i)) < cell.half() {
                    *rooms = [T::ZERO; 2];
                }
            }
        }
        view
    }

    pub fn is_fit(&self) -> bool {
        R > 0 && self.sources.knowledge.is_fit() && self.model.residuals.varies()
    }

    /// One scale of the residuals, squared, in units.
    pub fn residual_weight(&self) -> T {
        let scale = self.model.residuals.prior.scale;
        scale / self.unit * scale
    }

    /// The residuals at `offset`, in scales.
    pub fn residuals(&self, offset: &[T; N]) -> [T; R] {
        let fit = &self.model.residuals;
        let mut residuals = fit.mean(&self.model.frame, offset);
        add_scaled(&mut residuals, T::ONE / fit.prior.scale, &fit.base);
        residuals
    }

    /// The slope at the centre of the residuals' squares, if they were planes through what is
    /// expected at `offset`.
    #[inline(never)]
    fn residual_slope(&self, offset: &[T; N]) -> [T; N] {
        let mut slope = [T::ZERO; N];
        if self.is_fit() {
            for (row, residual) in self.model.residuals.slopes.iter().zip(self.residuals(offset)) {
                add_scaled(
                    &mut slope,
                    (self.residual_weight() * (residual - dot(row, offset))).times(2.0),
                    row,
                );
            }
        }
        slope
    }

    #[inline(never)]
    pub fn expect(&self, offset: &[T; N]) -> Outlook<T, L> {
        let (model, sources) = (self.model, self.sources);
        let mut total =
            model.cost.mean(&model.frame, offset)[0] * (model.cost.prior.scale / self.unit);
        let mut toll = dot(&sources.held(), offset);
        let limits = core::array::from_fn(|i| {
            let fit = &model.limits[i].fit;
            let rise = fit.mean(&model.frame, offset)[0] * fit.prior.scale;
            toll += sources.knowledge.prices[i] * rise;
            fit.base[0] + rise
        });
        if model.cost.varies() && !sources.knowledge.is_fit() {
            total -= toll / self.unit;
        }
        if self.is_fit() {
            let fit = &model.residuals;
            let rises = fit.mean(&model.frame, offset);
            let squares = rises.iter().zip(fit.base).fold(T::ZERO, |sum, (&rise, base)| {
                sum + rise * (rise + (base / fit.prior.scale).times(2.0))
            });
            total += self.residual_weight() * squares;
        }
        Outlook { total, limits }
    }

    /// How far beyond the limits that clearly is.
    pub fn excess(&self, limits: &[T; L]) -> T {
        self.sources.knowledge.clear_excess(limits, self.sources.situation.units_of_limits)
    }

    /// The centre is outside the limits, so that the excess comes first.
    pub fn is_outside(&self) -> bool {
        let centre = &self.sources.memory.centre().facts.mean;
        L > 0
            && self.excess(if self.sources.situation.is_exact {
                &centre.limits
            } else {
                &self.here.limits
            }) > T::ZERO
    }

    fn merit(&self, outlook: &Outlook<T, L>) -> T {
        if self.is_outside() { self.excess(&outlook.limits) } else { outlook.total }
    }

    /// The admissible point nearest to `offset`, and its true offset.
    #[inline(never)]
    pub fn place(&self, offset: &[T; N]) -> ([T; N], [T; N]) {
        let mut steps = mix(&self.sources.factor.columns, offset, self.dimension);
        vector::scale(&mut steps, self.sources.knowledge.span);
        let point =
            self.sources.situation.space.displace(&self.sources.memory.centre().point, &steps);
        (point, self.model.offset(self.sources, &point))
    }

    pub fn candidate(&self, (point, offset): ([T; N], [T; N])) -> Candidate<T, N> {
        let outlook = self.expect(&offset);
        let is_barred = !self.is_outside() && self.excess(&outlook.limits) > T::ZERO;
        Candidate {
            point,
            offset,
            gain: if is_barred { T::ZERO } else { self.merit(&self.here) - self.merit(&outlook) },
        }
    }

    /// The rows for a move of up to `reach`, with each limit as a plane through what is expected at
    /// `offset`, less a margin.
    #[inline(never)]
    pub fn rows(&self, offset: &[T; N], reach: T) -> Rows<'a, T, N, L> {
        let (model, square) = (self.model, dot(offset, offset));
        let limits = core::array::from_fn(|i| {
            let limit = &model.limits[i];
            let (fit, [constant, linear, quadratic]) = (&limit.fit, limit.variance);
            if !fit.varies() {
                return limit.border;
            }
            let (normal, value) =
                (fit.slopes[0], fit.base[0] / fit.prior.scale + fit.mean(&model.frame, offset)[0]);
            let rise = reach * vector::length(&normal);
            // Its own readings must show that the answer is inside, so their noise counts too.
            let doubt = (constant + square * (linear + square * quadratic)).sqrt();
            let margin = doubt.times(MARGIN)
                + fit.prior.of(Term::Noise).sqrt().times(NOISE_MARGIN)
                + self.sources.leeway(i) / fit.prior.scale;
            let margin = if value < -rise.times(FAR_INSIDE) { T::ZERO } else { margin };
            Plane {
                normal,
                room: (dot(&normal, offset) - value - margin).at_least(-rise.times(RESTORE)),
            }
        });
        let (columns, span) = (&self.sources.factor.columns, self.sources.knowledge.span);
        Rows {
            columns,
            span,
            dimension: self.dimension,
            rooms: self.rooms,
            limits,
            border: model.border,
        }
    }

    /// The Lagrangian's Hessian, with Gauss and Newton's for the residuals.
    #[inline(never)]
    pub fn hessian(&self, hessian: &mut Matrix<T, N>) {
        let model = self.model;
        hessian.as_flattened_mut().fill(T::ZERO);
        if model.cost.varies() {
            model.cost.add_hessian(&model.frame, model.cost.prior.scale / self.unit, hessian);
        }
        if self.is_fit() {
            let priced = model.limits.iter().zip(self.sources.knowledge.prices);
            for (limit, price) in
                priced.filter(|(limit, price)| *price > T::ZERO && limit.fit.varies())
            {
                limit.fit.add_hessian(
                    &model.frame,
                    price * limit.fit.prior.scale / self.unit,
                    hessian,
                );
            }
            for row in
                model.residuals.slopes.iter().take(self.sources.knowledge.residual_count as usize)
            {
                add_square(hessian, self.residual_weight().times(2.0), row, self.dimension);
            }
        }
    }

    /// Less damping than this would change no step.
    pub fn least_damping(&self, bowl: &Bowl<'_, T, N>) -> T {
        let slopes = vector::length(&self.lagrangian).times(LEAST_DAMPING)
            + vector::length(&self.slope) * T::EPSILON.times(DAMPING_ROUNDINGS);
        (slopes / self.radius + vector::largest(&bowl.bends) * T::EPSILON)
            .at_least(T::EPSILON * T::EPSILON)
    }

    /// One step within `reach`. A second pass allows for what limits and residuals bend.
    fn try_step(
        &self,
        bowl: &Bowl<'_, T, N>,
        reach: T,
        walls: &mut Walls<'_, T, N>,
    ) -> Option<[T; N]> {
        let mut step = [T::ZERO; N];
        let bends = self.is_fit() || self.model.limits.iter().any(|limit| limit.fit.varies());
        for _ in 0..=usize::from(bends) {
            let mut slope = self.residual_slope(&step);
            add_scaled(&mut slope, T::ONE, &self.cost_slope);
            step = bowl.step(
                &slope,
                self.least_damping(bowl),
                reach,
                &self.rows(&step, reach),
                walls,
            )?;
        }
        Some(step)
    }

    /// Down the slope of the excess, for limits that contradict each other.
    fn try_restoring(&self, reach: T, walls: &mut Walls<'_, T, N>) -> Option<[T; N]> {
        let (mut slope, units) = ([T::ZERO; N], self.sources.situation.units_of_limits);
        for ((limit, &value), &unit) in self.model.limits.iter().zip(&self.here.limits).zip(units) {
            if value > T::ZERO {
                add_scaled(
                    &mut slope,
                    value / unit * (limit.fit.prior.scale / unit),
                    &limit.fit.slopes[0],
                );
            }
        }
        vector::normalize(&mut slope)?;
        let rows = Rows { limits: [Plane::NONE; L], ..self.rows(&[T::ZERO; N], reach) };
        Bowl { bends: [T::ZERO; N], axes: None }.lowest(&slope, T::ONE / reach, &rows, walls)
    }

    /// The step, shortened while the whole model prefers that. It leaves its `walls`.
    #[inline(never)]
    pub fn step(&self, bowl: &Bowl<'_, T, N>, walls: &mut Walls<'_, T, N>) -> [T; N] {
        let (mut best, mut lowest, mut reach, mut kept) =
            ([T::ZERO; N], T::INFINITY, self.radius, None);
        for _ in 0..BACKTRACKS {
            let mut trial = self.try_step(bowl, reach, walls);
            let merit = |step: &[T; N]| self.merit(&self.expect(step));
            if self.is_outside() && trial.is_none_or(|step| merit(&step) >= self.merit(&self.here))
            {
                trial = self.try_restoring(reach, walls);
            }
            let Some(step) = trial else {
                reach = reach.half();
                continue;
            };
            let value = merit(&step);
            let is_inside =
                L == 0 || self.is_outside() || self.excess(&self.expect(&step).limits) == T::ZERO;
            if is_inside && value >= lowest {
                break;
            } else if is_inside {
                (best, lowest, kept) = (step, value, (!walls.active.is_empty()).then_some(reach));
            }
            reach = vector::length(&step).times(BACKTRACK).at_least(T::TINY);
        }
        let reach = if lowest == T::INFINITY { Some(self.radius) } else { kept };
        if reach.and_then(|reach| self.try_step(bowl, reach, walls)).is_none() {
            walls.active.clear();
        }
        best
    }
}
