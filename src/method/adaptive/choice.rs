//! Chooses the next experiment: a step if the model is sure enough, or else what teaches it most.

use heapless::Vec;

use super::bowl::{Bowl, Walls};
use super::knowledge::Which;
use super::surface::{Prior, Term};
use super::view::{Candidate, View};
use crate::api::query::Purpose;
use crate::math::dense::{add_square, eigen, times};
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::slots::Slots;
use crate::math::vector::{self, add_scaled, dot};
use crate::tuning::choice::*;

/// Room for a choice, kept off the stack.
#[derive(Clone, Debug)]
pub struct Desk<T, const N: usize, const K: usize> {
    /// The Hessian, and then how an error in the slope moves the step.
    pub give: Matrix<T, N>,
    pub axes: Matrix<T, N>,
    pub basis: Matrix<T, N>,
    /// The walls' normals, or the covariance of the slope.
    pub spare: Matrix<T, N>,
    /// How the slope depends on each site's reading.
    pub pulls: Slots<[T; N], N, K>,
    /// The spots that hold up a border.
    pub supports: Slots<bool, N, K>,
}

/// The step, and what the model shows on the way to it.
pub struct Survey<T, const N: usize, const L: usize> {
    pub step: Candidate<T, N>,
    /// The Hessian's eigenvalues, and the mean curvature to count on.
    pub bends: [T; N],
    pub bend: T,
    /// The step's Lagrange multipliers, in the user's units.
    pub prices: [T; L],
    pub held: [T; N],
    /// A limit or a border is in its way.
    pub is_barred: bool,
    /// How many units a scale of the main surface's slope is worth, squared.
    pub weight: T,
    /// What an error in the slope is expected to cost, twice over.
    pub regret: T,
    /// The gain without the trust region, if the model has a minimum.
    pub whole_gain: Option<T>,
}

/// An experiment that should teach something.
pub struct Lesson<T, const N: usize> {
    pub point: [T; N],
    /// How much it would lessen the regret.
    pub worth: T,
    /// Its nominal length, in spans.
    pub length: T,
    /// How much lower the slope makes it, in units; and the deviation of the main surface there.
    pub fall: T,
    pub doubt: T,
}

impl<T: Float, const N: usize> Lesson<T, N> {
    fn at(point: &[T; N], worth: T) -> Self {
        Self { point: *point, worth, length: T::ZERO, fall: T::ZERO, doubt: T::ZERO }
    }
}

impl<T: Float, const N: usize, const K: usize> Desk<T, N, K> {
    const ZERO: Matrix<T, N> = [[T::ZERO; N]; N];
    pub const EMPTY: Self = Self {
        give: Self::ZERO,
        axes: Self::ZERO,
        basis: Self::ZERO,
        spare: Self::ZERO,
        pulls: Slots::filled([T::ZERO; N]),
        supports: Slots::filled(false),
    };
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    View<'_, T, N, K, R, L>
{
    pub fn main_prior(&self) -> &Prior<T> {
        self.model.prior(if self.is_fit() { Which::Residuals } else { Which::Cost })
    }

    /// Finds the step. If it `is_final`, the give is that of the optimum itself: the trust region does
    /// not damp it, and a wall holds it.
    #[inline(never)]
    pub fn survey(
        &self,
        desk: &mut Desk<T, N, K>,
        is_hazy: bool,
        is_final: bool,
    ) -> Survey<T, N, L> {
        let (dimension, count, cost) =
            (self.dimension, T::count(self.dimension), &self.model.cost.prior);
        self.hessian(&mut desk.give);
        let bends =
            eigen(&mut desk.give, &mut desk.axes, dimension, SWEEPS, T::of(SLIGHT_COUPLING));
        let expected = cost.bend * (cost.scale / self.unit);
        let bend = (bends.iter().fold(T::ZERO, |sum, &bend| sum + bend) / count).at_least(expected);
        let least = if is_hazy { expected.times(CONVEX) } else { -T::HUGE };
        let bowl = Bowl {
            bends: core::array::from_fn(|i| {
                if i < dimension { bends[i].at_least(least) } else { T::ZERO }
            }),
            axes: Some(&desk.axes),
        };
        let mut walls =
            Walls { basis: &mut desk.basis, normals: &mut desk.spare, active: Vec::new() };
        let offset = self.step(&bowl, &mut walls);
        let (step, active) = (self.candidate(self.place(&offset)), walls.active);

        let (mut prices, mut held, rows) =
            ([T::ZERO; L], [T::ZERO; N], self.rows(&[T::ZERO; N], T::ONE));
        let (damping, across) = if is_final {
            ((vector::largest(&bends) * T::EPSILON).at_least(T::EPSILON * T::EPSILON), T::ZERO)
        } else {
            let of_region = step.gain.at_least(T::ZERO) / self.radius.squared();
            (of_region + bend.times(LEAST_BEND) + self.least_damping(&bowl), T::of(ACROSS_A_ROW))
        };
        desk.give.as_flattened_mut().fill(T::ZERO);
        for (axis, bend) in desk.axes.iter().zip(bowl.bends).take(dimension) {
            add_square(&mut desk.give, T::ONE / (bend.abs() + damping), axis, dimension);
        }
        for wall in &active {
            let (price, limit) =
                (wall.price().at_least(T::ZERO) * self.unit, wall.row.wrapping_sub(2 * dimension));
            match (prices.get_mut(limit), held.get_mut(wall.row / 2)) {
                (Some(slot), _) if self.model.limits[limit].fit.varies() => {
                    *slot = price / self.model.limits[limit].fit.prior.scale
                }
                (_, Some(slot)) if wall.row < 2 * dimension => {
                    *slot = if wall.row % 2 == 0 { -price } else { price }
                }
                _ => {}
            }
            let mut normal = rows.plane(wall.row).normal;
            vector::normalize(&mut normal);
            let along = times(&desk.give, &normal, dimension);
            add_square(
                &mut desk.give,
                (across - T::ONE) / dot(&along, &normal).at_least(T::TINY),
                &along,
                dimension,
            );
        }

        let mut weight = (cost.scale / self.unit).squared();
        if self.is_fit() {
            let (residuals, live) =
                (self.residuals(&[T::ZERO; N]), self.sources.knowledge.residual_count as usize);
            let misfit = dot(&residuals, &residuals) + self.main_prior().of(Term::Noise);
            weight += (self.residual_weight().squared() * misfit).times(RESIDUAL_WEIGHT)
                / T::count(live.min(dimension));
        }
        self.model.frame.pulls(self.main_prior(), &mut desk.pulls, &mut desk.spare);
        let trace = desk
            .give
            .iter()
            .zip(&desk.spare)
            .take(dimension)
            .fold(T::ZERO, |sum, (give, row)| sum + dot(give, row));

        // Along the step the total is about −t·fall + t²·rise/2.
        let along = times(&desk.axes, &offset, dimension);
        let rise = along
            .iter()
            .zip(bowl.bends)
            .fold(T::ZERO, |sum, (&length, bend)| sum + bend * length * length);
        let (fall, is_cut) =
            (step.gain + rise.half(), vector::length(&offset) > self.radius.times(BACKTRACK));
        // A margin that the step keeps is still to be gained, once the limit is better known.
        let (limits, surfaces) = (self.expect(&step.offset).limits, &self.sources.knowledge.limits);
        let margins = (0..L).fold(T::ZERO, |sum, i| {
            sum + prices[i] * (-limits[i] - surfaces[i].noise.times(CLEAR_BREACH)).at_least(T::ZERO)
        }) / self.unit;
        let whole_gain = if is_cut && step.gain > T::ZERO {
            (rise > T::ZERO).then(|| (fall * fall).half() / rise + margins)
        } else {
            Some((step.gain + margins).at_least(T::ZERO))
        };
        Survey {
            step,
            bends,
            bend,
            prices,
            held,
            is_barred: active.iter().any(|wall| wall.row >= 2 * dimension),
            weight,
            regret: (weight * trace).at_least(T::ZERO),
            whole_gain,
        }
    }

    /// What an error in the residuals themselves costs a fit: the part of it that a step follows.
    pub fn regret_of_level(&self) -> T {
        if !self.is_fit() {
            return T::ZERO;
        }
        let live = self.sources.knowledge.residual_count as usize;
        let variance = self.model.frame.variance(self.main_prior(), &[T::ZERO; N]);
        self.residual_weight() * variance * T::count(live.min(self.dimension)) / T::count(live)
    }

    /// Whether `step` gains enough beside the `regret`, after this many experiments without one.
    pub fn is_sure_of(
        &self,
        step: &Candidate<T, N>,
        regret: T,
        noise: T,
        since_step: usize,
    ) -> bool {
        let (waited, count) = (T::count(since_step), T::count(self.dimension));
        if self.sources.situation.is_moving() {
            return waited >= count.times(TRACKING_PATIENCE)
                && step.gain > regret.times(TRACKING_BOLDNESS);
        }
        let has_waited =
            step.gain * self.unit > noise.times(STRONG) && waited > count.times(PATIENCE);
        let rounds = waited / T::count(self.dimension + 1);
        has_waited || step.gain * (T::ONE + rounds.times(RESTLESSNESS)) > regret.times(BOLDNESS)
    }

    /// Whether an open query is much the same step.
    pub fn is_under_way(&self, step: &Candidate<T, N>) -> bool {
        self.sources.situation.open.iter().any(|open| {
            let apart =
                vector::difference(&self.model.offset(self.sources, &open.point), &step.offset);
            open.ticket.purpose == Purpose::Step
                && vector::length(&apart) < vector::length(&step.offset).times(SAME_STEP)
        })
    }

    fn regret_of(&self, error: &[T; N], desk: &Desk<T, N, K>) -> T {
        dot(error, &times(&desk.give, error, self.dimension))
    }

    pub fn is_known(&self, point: &[T; N]) -> bool {
        let memory = self.sources.memory;
        let is_final = |index: usize| {
            let facts = &memory.spots[index].facts;
            !facts.has_failed || !self.sources.knowledge.is_flaky || facts.count >= FLAKY_FAILURES
        };
        memory.find(point).is_some_and(is_final)
            || self.sources.situation.open.iter().any(|open| open.point == *point)
    }

    /// The best of the cells around the centre that has not been tried, by the model. With many grids
    /// it looks at a random few.
    #[inline(never)]
    pub fn best_neighbour(&self, random: &mut Random) -> Option<Candidate<T, N>> {
        let (space, centre) = (self.sources.situation.space, &self.sources.memory.centre().point);
        let cells = space.cells(centre);
        let grids = cells.iter().filter(|&&cell| cell > T::ZERO).count();
        let (count, mut best) = (3_usize.saturating_pow(grids as u32), None::<Candidate<T, N>>);
        for mut number in 0..count.min(NEIGHBOURS) {
            let steps = cells.map(|cell| {
                if cell == T::ZERO {
                    return cell;
                }
                let side = if count <= NEIGHBOURS { number % 3 } else { random.index(3) };
                number /= 3;
                cell * (T::count(side) - T::ONE)
            });
            let point = space.displace(centre, &steps);
            let offset = self.model.offset(self.sources, &point);
            let is_in_sight = dot(&offset, &offset) < T::of(NEIGHBOUR_SPANS * NEIGHBOUR_SPANS);
            if is_in_sight && !self.is_known(&point) {
                let candidate = self.candidate((point, offset));
                best = if candidate.gain > best.map_or(T::ZERO, |best| best.gain) {
                    Some(candidate)
                } else {
                    best
                };
            }
        }
        best
    }

    /// The best of a few probes of these `lengths`, along a random direction that leans toward what
    /// is least known. They keep within the rows.
    #[inline(never)]
    pub fn probe(
        &self,
        desk: &mut Desk<T, N, K>,
        lengths: &[T],
        may_repeat: bool,
        random: &mut Random,
    ) -> Lesson<T, N> {
        let (dimension, frame, prior) = (self.dimension, &self.model.frame, self.main_prior());
        let mut direction = [T::ZERO; N];
        direction.iter_mut().take(dimension).for_each(|entry| *entry = random.bell());
        vector::normalize(&mut direction);
        for _ in 0..LEANINGS {
            let mut leaned =
                times(&desk.give, &times(&desk.spare, &direction, dimension), dimension);
            if vector::normalize(&mut leaned).is_some() {
                direction = leaned;
            }
        }
        let downhill = -T::ONE.with_sign_of(dot(&direction, &self.slope));
        let mut best = Lesson::at(&self.sources.memory.centre().point, -T::ONE);
        for &length in lengths {
            for (sign, handicap) in [(downhill, 1.0), (-downhill, DOWNHILL)] {
                let (slope, round) = (
                    direction.map(|entry| -sign * length * entry),
                    Bowl { bends: [T::ONE; N], axes: None },
                );
                let mut walls =
                    Walls { basis: &mut desk.basis, normals: &mut desk.spare, active: Vec::new() };
                let mut wish = slope.map(|entry| -entry);
                for _ in 0..=usize::from(self.model.limits.iter().any(|limit| limit.fit.varies())) {
                    wish = round
                        .lowest(&slope, T::ZERO, &self.rows(&wish, length), &mut walls)
                        .unwrap_or(wish);
                }
                let (point, offset) = self.place(&wish);
                // How far a reading there would typically move the slope.
                let (column, mut news) =
                    (frame.column(prior, &offset), offset.map(|entry| entry * prior.slope));
                let known =
                    desk.pulls.weighted_sum(&column, 0..frame.all, |pull, &entry| (pull, entry));
                add_scaled(&mut news, -T::ONE, &known);
                let rise = (prior.bend * dot(&offset, &offset)).half();
                let variance = frame.variance(prior, &offset);
                let worth = self.regret_of(&news, desk) / (variance + prior.scatter(rise * rise));
                let worth = if !may_repeat && self.is_known(&point) {
                    -T::of(0.5)
                } else if offset == [T::ZERO; N] {
                    // Within one cell of a grid, only a longer probe leads anywhere.
                    length * T::TINY
                } else {
                    worth.at_least(T::ZERO)
                };
                if worth > best.worth.times(handicap).at_least(best.worth) {
                    let fall = (-dot(&self.slope, &offset)).at_least(T::ZERO);
                    best = Lesson { point, worth, length, fall, doubt: variance.sqrt() };
                }
            }
        }
        best
    }

    /// The near spot whose repeat is worth most.
    #[inline(never)]
    pub fn repeat(&self, desk: &Desk<T, N, K>) -> Option<Lesson<T, N>> {
        let mut best = None::<Lesson<T, N>>;
        for (site, pull) in self.model.frame.told().zip(desk.pulls.first(self.model.frame.told)) {
            let spot = &self.sources.memory.spots[site.spot as usize];
            let is_sound = site.wild == T::ZERO
                && site.plants_ago == 0
                && self.excess(&spot.facts.mean.limits) == T::ZERO;
            let less = site.noise(self.main_prior()) / (site.count + T::ONE);
            let worth =
                (self.regret_of(pull, desk) * less / (T::ONE - less * site.precision)).times(REUSE);
            let is_open =
                || self.sources.situation.open.iter().any(|open| open.point == spot.point);
            if is_sound
                && site.square < T::of(REPEAT_SPANS * REPEAT_SPANS)
                && worth > best.as_ref().map_or(T::ZERO, |best| best.worth)
                && !is_open()
            {
                best = Some(Lesson::at(&spot.point, worth));
            }
        }
        best
    }

    /// The spot that the slope would miss least, and by how much. One that holds up a border stays.
    #[inline(never)]
    pub fn spare(&self, desk: &Desk<T, N, K>) -> (usize, T) {
        let (memory, frame) = (self.sources.memory, &self.model.frame);
        let (mut sites, mut spare) =
            (frame.told().zip(desk.pulls.first(frame.told)).peekable(), (0, T::INFINITY));
        for index in 0..memory.len().saturating_sub(1) {
            let site = sites.next_if(|(site, _)| site.spot as usize == index);
            let loss =
                site.map_or(T::ZERO, |(site, pull)| self.regret_of(pull, desk) / site.precision);
            let loss = if desk.supports[index] { T::HUGE } else { loss };
            if loss < spare.1 && index != memory.centre_index() {
                spare = (index, loss);
            }
        }
        spare
    }
}
