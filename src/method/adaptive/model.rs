//! Universal kriging of every reading on the sample set, with one factorization for them all.
//!
//! A reading is a level, a slope, and a Gaussian process with the [`Kernel`]. Readings are taken from the
//! centre's and divided by their scales, so neither their offsets nor their units matter.

use core::mem::swap;

use super::cholesky::{Cholesky, subtract_products};
use super::kernel::{Kernel, ageing};
use super::metric::Metric;
use super::prior::{Prior, Term, Terms, jitter};
use super::samples::SampleSet;
use super::storage::{Lanes, Pile};
use crate::math::*;
use crate::method::search::Context;
use crate::readings::Readings;
use crate::snapshot::Empty;

/// A point counts for at most this many deviations of what the others predict.
const WILD: f32 = 10.0;
/// A point further than this says nothing, and its powers would overflow.
const FURTHEST: f32 = 2000.0;
/// Ages are in this many experiments.
const AGE: f32 = 16.0;

stored! {
    /// A sample, as the last fit saw it.
    struct Node<T, const N, const R, const L> {
        scratch {
            /// It has failed, has no readings or is too far, and takes no part.
            is_void: bool,
            plant: u16,
            age: T,
            square: T,
            /// Its rise squared, and the variance that is its own: of one reading, and in all.
            apart: T,
            noise: T,
            nugget: T,
            /// Its entry on the diagonal of the inverse covariance, with the level and slope taken out.
            precision: T,
            /// Its share in the level, and in a random vector with the weights' expected covariance.
            level: T,
            draw: T,
            offset: [T; N],
            /// Its share in the slope, along each column of the model's `root`.
            pull: [T; N],
            weights: Readings<T, R, L>,
        }
    }
}

/// What a fit is made from.
pub struct Data<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub samples: &'a SampleSet<T, N, K, R, L>,
    pub metric: &'a Metric<T, N>,
    pub prior: &'a Prior<T>,
    pub prices: &'a [T; L],
    pub is_fit: bool,
    /// Open queries count, with the readings that have been imputed to them.
    pub believes: bool,
}

stored! {
    pub struct Model<T, const N, const K, const R, const L> {
        scratch {
            len: u32,
            is_fit: bool,
            /// Some points are of another time or plant.
            is_timed: bool,
            /// The scale of a total. That of the residuals is the kernel's.
            unit: T,
            /// The rounding of the centre, in the metric.
            grain: T,
            /// Beside residuals, how much a change of the cost counts as one of them.
            cost_weight: T,
            /// The level is best known at `middle`, to this deviation.
            level_error: T,
            kernel: Kernel<T>,
            limit_scales: [T; L],
            prices: [T; L],
            middle: [T; N],
            /// The centre's own residuals and limits, in their scales.
            centre: Readings<T, R, L>,
            level: Readings<T, R, L>,
            slopes: [(Readings<T, R, L>); N],
            /// The slope's covariance is root·rootᵀ.
            root: [[T; N]; N],
            nodes: Pile<(Node<T, N, R, L>), N, K>,
            cholesky: Cholesky<T, N, K>,
        }
    }
}

/// Fitting.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Model<T, N, K, R, L>
{
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(never)]
    pub fn fit(&mut self, data: &Data<'_, T, N, K, R, L>, context: &mut Context<T, N, L>) {
        self.cholesky.prepare();
        self.locate(data, context);
        self.choose_scales(data, context);
        self.scale_readings(data);
        for from in (0..self.len()).step_by(4) {
            self.factorize(from);
        }
        self.substitute(false);
        self.take_out_trend(&mut context.random, context.space.dimension());
        self.substitute(true);
        self.find_precisions();
    }

    fn locate(&mut self, data: &Data<'_, T, N, K, R, L>, context: &Context<T, N, L>) {
        let (centre, mut grains) = (&data.samples.centre().point, [T::ZERO; N]);
        for (i, axis) in context.space.free().iter().enumerate() {
            grains[i] = if axis.has_grid() { T::ZERO } else { axis.grain(centre[i]) };
        }
        self.grain = length(&data.metric.whiten(&grains));
        (self.len, self.is_fit, self.is_timed) =
            (data.samples.len() as u32, R > 0 && data.is_fit, context.is_tracking);
        for (index, sample) in data.samples.iter().enumerate() {
            let node = self.nodes.at_mut(index);
            node.offset = data.metric.whiten(&context.space.offset(centre, &sample.point));
            node.square = dot(&node.offset, &node.offset);
            node.age = T::count(context.clock.wrapping_sub(sample.time) as usize).times(1.0 / AGE);
            node.is_void = sample.readings.has_failed()
                || (sample.count == 0 && !data.believes)
                || !(node.square < T::of(FURTHEST * FURTHEST));
            (node.plant, self.is_timed) = (sample.plant, self.is_timed || sample.plant > 0);
        }
    }

    fn choose_scales(&mut self, data: &Data<'_, T, N, K, R, L>, context: &Context<T, N, L>) {
        let own = &data.samples.centre().readings;
        let size = if self.is_fit { own.squares().sqrt() } else { own.cost.abs() };
        let mut rounding = size * T::EPSILON + data.prior.whole_slope() * self.grain.times(0.3);
        if L > 0 && !self.is_fit {
            rounding = rounding.at_least(length(&weighted(data.prices, context.noise.of_limits())));
        }
        self.kernel = Kernel::new(data.prior, rounding, context.space.count(), context.is_tracking);
        let scale = self.kernel.scale();
        self.unit = if self.is_fit { (scale * scale).at_least(T::TINY) } else { scale };
        self.cost_weight = (size / scale).at_least(T::ONE).inverse().half();
        for i in 0..L {
            let slope = |(index, sample): (usize, &super::samples::Sample<T, N, R, L>)| {
                let node = self.nodes.at(index);
                let rise =
                    (sample.readings.limits[i] - own.limits[i]).abs() / (T::ONE + node.square);
                if node.is_void { T::ZERO } else { rise }
            };
            let most = data.samples.iter().enumerate().map(slope).fold(T::ZERO, T::at_least);
            self.limit_scales[i] =
                most.at_least(own.limits[i].abs() * T::EPSILON).within(T::TINY, T::HUGE);
            self.prices[i] =
                (data.prices[i] * self.limit_scales[i] / self.unit).within(T::ZERO, T::of(1e9));
        }
        self.centre = self.scaled(own);
    }

    #[inline(never)]
    fn scaled(&self, readings: &Readings<T, R, L>) -> Readings<T, R, L> {
        let mut scaled = *readings;
        scaled.cost = readings.cost / self.unit;
        if R > 0 {
            scale(&mut scaled.residuals, self.kernel.scale().inverse());
        }
        scaled
            .limits
            .iter_mut()
            .zip(self.limit_scales)
            .for_each(|(limit, scale)| *limit = *limit / scale);
        scaled
    }

    /// Readings in the user's units, from a `rise` above the `centre`'s in the model's.
    pub fn unscaled(
        &self,
        rise: &Readings<T, R, L>,
        centre: &Readings<T, R, L>,
    ) -> Readings<T, R, L> {
        let mut readings = *centre;
        readings.cost += rise.cost * self.unit;
        if R > 0 {
            add_scaled(&mut readings.residuals, self.kernel.scale(), &rise.residuals);
        }
        (0..L).for_each(|i| readings.limits[i] += rise.limits[i] * self.limit_scales[i]);
        readings
    }

    /// The product of the readings that teach the kernel: the Lagrangian, and any residuals.
    #[inline(always)]
    fn product(&self, a: &Readings<T, R, L>, b: &Readings<T, R, L>) -> T {
        let priced = self.priced(a) * self.priced(b);
        if R > 0 && self.is_fit {
            dot(&a.residuals, &b.residuals) + priced * self.cost_weight.squared()
        } else {
            priced
        }
    }

    #[inline(always)]
    fn priced(&self, readings: &Readings<T, R, L>) -> T {
        if L == 0 { readings.cost } else { readings.cost + dot(&self.prices, &readings.limits) }
    }

    fn scale_readings(&mut self, data: &Data<'_, T, N, K, R, L>) {
        for (index, sample) in data.samples.iter().enumerate() {
            let mut rise = self.scaled(&sample.readings.minus(&data.samples.centre().readings));
            let apart = self.product(&rise, &rise);
            let node = self.nodes.at_mut(index);
            node.is_void |= !(apart < T::of(1e24));
            rise.cost -= (self.kernel.bend() * node.square).half();
            node.noise = self.kernel.scatter(apart);
            let wild = (sample.wild / self.kernel.scale()).at_most(T::of(1e6)).squared();
            node.nugget =
                self.kernel.own(node.square).1 + node.noise / T::count(sample.count.max(1)) + wild;
            (node.apart, node.level, node.draw, node.pull, node.weights) =
                (apart, T::ONE, T::ZERO, node.offset, rise);
            if node.is_void {
                (node.apart, node.level, node.pull, node.weights) =
                    (T::ZERO, T::ZERO, [T::ZERO; N], Readings::EMPTY);
                (node.noise, node.nugget) = (T::ONE, T::ONE);
            }
        }
    }

    /// The offsets of four nodes, side by side and negated, with their squares. A void node's are 0.
    #[inline(never)]
    fn tile(&self, from: usize) -> ([Lanes<T>; N], Lanes<T>) {
        let (mut tile, mut squares) = ([[T::ZERO; 4]; N], [T::ZERO; 4]);
        for (lane, index) in (0..4).zip(from..self.len()) {
            let node = self.nodes.at(index);
            if !node.is_void {
                tile.iter_mut().zip(&node.offset).for_each(|(lanes, &entry)| lanes[lane] = -entry);
                squares[lane] = node.square;
            }
        }
        (tile, squares)
    }

    /// Fills the panel with the covariances of the first `len` nodes and four points: those of the `tile`,
    /// which may be the nodes `from` an index.
    #[inline(never)]
    fn covariances(
        &mut self,
        (tile, squares): &([Lanes<T>; N], Lanes<T>),
        len: usize,
        from: Option<usize>,
    ) {
        let Self { kernel, nodes, .. } = self;
        for (index, lanes) in self.cholesky.panel(len).iter_mut().enumerate() {
            let node = nodes.at(index);
            if node.is_void {
                *lanes = [T::ZERO; 4];
                continue;
            }
            let inners = subtract_products([T::ZERO; 4], &node.offset, tile);
            let between = |lane: usize| kernel.between(inners[lane], squares[lane] * node.square);
            *lanes = [between(0), between(1), between(2), between(3)];
            for (lane, index) in (0..4).zip(from.filter(|_| self.is_timed).unwrap_or(len)..len) {
                let other = nodes.at(index);
                let shares = node.plant > 0 && node.plant == other.plant;
                if !other.is_void {
                    lanes[lane] += kernel.across_time(inners[lane], [node.age, other.age], shares);
                }
            }
        }
    }

    /// Adds four nodes to the factor.
    fn factorize(&mut self, from: usize) {
        let (to, mut least) = (self.len().min(from + 4), [T::ZERO; 4]);
        self.covariances(&self.tile(from), to, Some(from));
        for (lane, lanes) in (0..4).zip(self.cholesky.panel(to).iter_mut().skip(from)) {
            let node = self.nodes.at_mut(from + lane);
            node.nugget += lanes[lane] * if self.is_timed { jitter() } else { T::ZERO };
            (lanes[lane], least[lane]) = (lanes[lane] + node.nugget, node.nugget.half());
        }
        self.cholesky.extend(from, to, &least);
    }

    /// Multiplies each column of the nodes by L⁻¹, or by L⁻ᵀ.
    #[inline(never)]
    fn substitute(&mut self, is_backward: bool) {
        self.solve(is_backward, &|node, [level, draw, cost, _]| {
            swap(&mut node.level, level);
            swap(&mut node.draw, draw);
            swap(&mut node.weights.cost, cost);
        });
        for from in (0..N).step_by(4) {
            self.solve(is_backward, &|node, lanes| exchange(&mut node.pull, from, lanes));
        }
        for from in (0..R).step_by(4) {
            self.solve(is_backward, &|node, lanes| {
                exchange(&mut node.weights.residuals, from, lanes)
            });
        }
        for from in (0..L).step_by(4) {
            self.solve(is_backward, &|node, lanes| exchange(&mut node.weights.limits, from, lanes));
        }
    }

    /// Does so for the four columns that `exchange` swaps with the lanes, unless they are padding.
    #[inline(never)]
    fn solve(
        &mut self,
        is_backward: bool,
        exchange: &dyn Fn(&mut Node<T, N, R, L>, &mut Lanes<T>),
    ) {
        let len = self.len();
        self.cholesky.panel(len).fill([T::ZERO; 4]);
        for is_done in [false, true] {
            let panel = self.cholesky.panel(len);
            panel
                .iter_mut()
                .enumerate()
                .for_each(|(index, lanes)| exchange(self.nodes.at_mut(index), lanes));
            if is_done || panel.as_flattened().iter().all(|&entry| entry == T::ZERO) {
                return;
            }
            if is_backward {
                self.cholesky.backward(len)
            } else {
                self.cholesky.forward(0, len)
            };
        }
    }

    /// Generalized least squares for the level and the slope, by Gram and Schmidt's method on the
    /// whitened columns. The slope's prior is further rows, which the same steps turn into `root`.
    #[inline(never)]
    fn take_out_trend(&mut self, random: &mut Random, dimension: usize) {
        (0..self.len()).for_each(|index| self.nodes.at_mut(index).draw = random.bell());
        let (square, offsets, readings, draw) = self.products(N);
        (self.level_error, self.middle, self.level) =
            (square.sqrt().inverse(), [T::ZERO; N], Readings::EMPTY);
        add_scaled(&mut self.middle, square.inverse(), &offsets);
        self.level.add_scaled(square.inverse(), &readings);
        self.eliminate(N, &{ self.middle }, &{ self.level }, draw / square, self.level_error);

        set_identity(&mut self.root, dimension);
        self.slopes.fill(Readings::EMPTY);
        let precision = self.kernel.slope().inverse();
        for j in 0..dimension.min(N) {
            let ((_, mut offsets, mut readings, draw), column) = (self.products(j), self.root[j]);
            add_scaled(&mut offsets, precision, &times(&self.root, &column));
            self.slopes
                .iter()
                .zip(column)
                .for_each(|(slope, entry)| readings.add_scaled(-precision * entry, slope));
            let (inverse, mut gain) = (offsets[j].inverse(), Readings::EMPTY);
            gain.add_scaled(inverse, &readings);
            scale(&mut offsets, inverse);
            offsets[..=j].fill(T::ZERO);
            self.eliminate(j, &offsets, &gain, draw * inverse, inverse.sqrt());
            self.slopes
                .iter_mut()
                .zip(column)
                .for_each(|(slope, entry)| slope.add_scaled(entry, &gain));
            add_outer(&mut self.root, -T::ONE, &column, &offsets);
            scale(&mut self.root[j], inverse.sqrt());
        }
        self.slopes
            .iter()
            .zip(self.middle)
            .for_each(|(slope, entry)| self.level.add_scaled(-entry, slope));
    }

    /// Column j of the pulls, or the level's for j = N: times itself, the pulls, the weights and the draw.
    #[inline(never)]
    fn products(&self, j: usize) -> (T, [T; N], Readings<T, R, L>, T) {
        let (mut square, mut offsets, mut readings, mut draw) =
            (T::ZERO, [T::ZERO; N], Readings::EMPTY, T::ZERO);
        for index in 0..self.len() {
            let node = self.nodes.at(index);
            let own = *node.pull.get(j).unwrap_or(&node.level);
            add_scaled(&mut offsets, own, &node.pull);
            readings.add_scaled(own, &node.weights);
            (square, draw) = (square + own * own, draw + own * node.draw);
        }
        (square, offsets, readings, draw)
    }

    /// Takes these multiples of column j out of the others, and then multiplies it by `norm`.
    #[inline(never)]
    fn eliminate(
        &mut self,
        j: usize,
        offsets: &[T; N],
        readings: &Readings<T, R, L>,
        draw: T,
        norm: T,
    ) {
        for index in 0..self.len() {
            let node = self.nodes.at_mut(index);
            let slot = node.pull.get_mut(j).unwrap_or(&mut node.level);
            let own = core::mem::replace(slot, *slot * norm);
            add_scaled(&mut node.pull, -own, offsets);
            node.weights.add_scaled(-own, readings);
            node.draw -= own * draw;
        }
    }

    fn find_precisions(&mut self) {
        let len = self.len();
        for from in (0..len).step_by(4) {
            for (index, lanes) in self.cholesky.panel(len).iter_mut().skip(from).enumerate() {
                *lanes = [T::ZERO; 4];
                lanes.get_mut(index).into_iter().for_each(|entry| *entry = T::ONE);
            }
            self.cholesky.forward(from, len);
            for (whole, index) in self.cholesky.squares(from, len).into_iter().zip(from..len) {
                let node = self.nodes.at_mut(index);
                let rest = whole - node.level.squared() - dot(&node.pull, &node.pull);
                node.precision = rest.at_least(whole * jitter()).at_least(T::TINY);
            }
        }
    }
}

#[inline(never)]
fn exchange<T: Float>(entries: &mut [T], from: usize, lanes: &mut Lanes<T>) {
    let entries = entries.get_mut(from..).unwrap_or_default();
    entries.iter_mut().zip(lanes).for_each(|(entry, lane)| swap(entry, lane));
}

/// Learning.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Model<T, N, K, R, L>
{
    /// Renews how wild each sample is. True if one has become so, which must not teach the prior.
    #[inline(never)]
    pub fn tame(&self, samples: &mut SampleSet<T, N, K, R, L>) -> bool {
        let (scale, mut is_misled) = (self.kernel.scale(), false);
        for index in 0..self.len() {
            let (node, sample) = (self.nodes.at(index), samples.at_mut(index));
            let expected =
                (node.precision.inverse() - (sample.wild / scale).squared()).at_least(T::ZERO);
            let miss = self.product(&node.weights, &node.weights) / node.precision / node.precision;
            let wild = (miss.times(1.0 / (WILD * WILD)) - expected).within(T::ZERO, T::of(1e12));
            is_misled |= wild > T::ZERO && sample.wild == T::ZERO;
            sample.wild = if wild > T::ZERO { wild.sqrt() * scale } else { T::ZERO };
        }
        is_misled
    }

    /// Moves the `prior` toward the highest marginal likelihood. For a term σ²K of the covariance C that
    /// takes αᵀKα, and the trace of C⁻¹K, which the random draw estimates.
    #[inline(never)]
    pub fn teach(&self, samples: &SampleSet<T, N, K, R, L>, prior: &mut Prior<T>) {
        let (mut explained, mut due): (Terms<T>, Terms<T>) = (Empty::EMPTY, Empty::EMPTY);
        for from in (0..self.len()).step_by(4) {
            self.sum_pairs(from, &mut explained, &mut due);
        }
        for (index, sample) in
            samples.iter().enumerate().filter(|(index, _)| !self.nodes.at(*index).is_void)
        {
            let (node, count, zero) =
                (self.nodes.at(index), T::count(sample.count.max(1)), T::ZERO);
            let mut parts = [
                zero,
                zero,
                node.square.squared().squared(),
                zero,
                zero,
                count.inverse(),
                node.apart / count,
            ];
            add_scaled(&mut explained, self.product(&node.weights, &node.weights), &parts);
            add_scaled(&mut due, node.precision, &parts);
            if sample.scatter > zero {
                parts[Term::Tail as usize] = zero;
                scale(&mut parts, count / node.noise);
                add_scaled(
                    &mut explained,
                    (sample.scatter / self.kernel.scale()).squared() / node.noise,
                    &parts,
                );
                add_scaled(&mut due, count - T::ONE, &parts);
            }
        }
        prior.learn(self.kernel.variances(), &explained, &due, self.kernel.scale());
    }

    /// Adds the terms that points share, for the pairs of four nodes with those up to them.
    fn sum_pairs(&self, from: usize, explained: &mut Terms<T>, due: &mut Terms<T>) {
        let ((tile, _), to) = (self.tile(from), self.len().min(from + 4));
        let others = [
            self.nodes.at(from),
            self.nodes.at(from + 1),
            self.nodes.at(from + 2),
            self.nodes.at(from + 3),
        ];
        let mut sums = [T::ZERO; 4];
        for index in (0..to).filter(|&index| !self.nodes.at(index).is_void) {
            let (node, both_ways) =
                (self.nodes.at(index), T::of(if index < from { 2.0 } else { 1.0 }));
            let inners = subtract_products([T::ZERO; 4], &node.offset, &tile);
            for (other, inner) in others.iter().zip(inners).take(to - from) {
                let (found, drawn) =
                    (self.product(&node.weights, &other.weights), node.draw * other.draw);
                let part = inner * inner * both_ways;
                let (twist, due_twist) = (found * part, drawn * part);
                sums = [
                    sums[0] + twist,
                    sums[1] + twist * inner,
                    sums[2] + due_twist,
                    sums[3] + due_twist * inner,
                ];
                if self.is_timed && !other.is_void {
                    let part = ageing([node.age, other.age]) * both_ways;
                    for (term, part) in [(Term::Drift, part), (Term::Sway, part * inner)] {
                        explained[term as usize] += found * part;
                        due[term as usize] += drawn * part;
                    }
                }
            }
        }
        for (term, offset) in [(Term::Twist, 0), (Term::Cubic, 1)] {
            explained[term as usize] += sums[offset];
            due[term as usize] += sums[2 + offset];
        }
    }
}

/// Reading the fit. Totals are above the centre's reading, in the `unit`.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Model<T, N, K, R, L>
{
    getters! { unit: T, grain: T }
    getters! { &kernel: Kernel<T>, &centre: Readings<T, R, L>, &level: Readings<T, R, L> }
    getters! { &root: Matrix<T, N>, &limit_scales: [T; L] }

    pub fn is_fit(&self) -> bool {
        R > 0 && self.is_fit
    }

    /// Of a sample: its offset and the square of that; its pull on the slope; and its precision.
    pub fn offset(&self, index: usize) -> (&[T; N], T) {
        let node = self.nodes.at(index);
        (&node.offset, node.square)
    }

    pub fn pull(&self, index: usize) -> (&[T; N], T) {
        let node = self.nodes.at(index);
        (&node.pull, node.precision)
    }

    /// The variance of one more reading of a sample.
    pub fn noise(&self, index: usize) -> T {
        self.nodes.at(index).noise
    }

    /// What the fit takes off a sample's readings as noise.
    pub fn denoised(&self, index: usize, readings: &Readings<T, R, L>) -> Readings<T, R, L> {
        let (node, mut rise) = (self.nodes.at(index), Readings::EMPTY);
        rise.add_scaled(self.kernel.own(node.square).1 - node.nugget, &node.weights);
        self.unscaled(&rise, readings)
    }

    /// The slope of the reading that `pick` takes.
    #[inline(never)]
    pub fn slope(&self, pick: &dyn Fn(&Readings<T, R, L>) -> T) -> [T; N] {
        let mut slope = [T::ZERO; N];
        slope.iter_mut().zip(&self.slopes).for_each(|(entry, slopes)| *entry = pick(slopes));
        slope
    }

    /// How far the readings at `offset` are expected above the centre's.
    #[inline(never)]
    pub fn mean(&self, offset: &[T; N]) -> Readings<T, R, L> {
        let (square, mut mean) = (dot(offset, offset), self.level);
        mean.cost += (self.kernel.bend() * square).half();
        for node in (0..self.len()).map(|index| self.nodes.at(index)).filter(|node| !node.is_void) {
            mean.add_scaled(
                self.kernel.between(dot(offset, &node.offset), square * node.square),
                &node.weights,
            );
        }
        self.slopes.iter().zip(offset).for_each(|(slope, &entry)| mean.add_scaled(entry, slope));
        mean
    }

    /// The total for readings that are this `rise` above the centre's.
    pub fn total(&self, rise: &Readings<T, R, L>) -> T {
        match R > 0 && self.is_fit {
            true => rise.total() + dot(&rise.residuals, &self.centre.residuals).times(2.0),
            false => rise.cost,
        }
    }

    /// For four offsets: the variance of the true reading, and its covariance with the slope, along each
    /// column of the `root`.
    #[inline(never)]
    pub fn doubts(&mut self, offsets: &[[T; N]]) -> [(T, [T; N]); 4] {
        let (len, mut tile, mut squares) = (self.len(), [[T::ZERO; 4]; N], [T::ZERO; 4]);
        for (lane, offset) in (0..4).zip(offsets) {
            tile.iter_mut().zip(offset).for_each(|(lanes, &entry)| lanes[lane] = -entry);
            squares[lane] = dot(offset, offset);
        }
        self.covariances(&(tile, squares), len, None);
        let mut doubts = [(T::ZERO, [T::ZERO; N]); 4];
        for ((lane, offset), (variance, news)) in (0..4).zip(offsets).zip(&mut doubts) {
            let (mut level, mut away) = (self.level_error, *offset);
            add_scaled(&mut away, -T::ONE, &self.middle);
            *news = times(&self.root, &away);
            for (index, lanes) in self.cholesky.panel(len).iter().enumerate() {
                let node = self.nodes.at(index);
                level -= lanes[lane] * node.level;
                add_scaled(news, -lanes[lane], &node.pull);
            }
            *variance = level * level + dot(news, news);
        }
        self.cholesky.forward(0, len);
        for (((variance, _), known), square) in
            doubts.iter_mut().zip(self.cholesky.squares(0, len)).zip(squares)
        {
            let (shared, own) = self.kernel.own(square);
            *variance += (shared - known).at_least(T::ZERO) + own;
        }
        doubts
    }

    /// By how much a limit's misses exceed what the shared kernel expects: the factor for its doubt.
    pub fn need(&self, limit: usize) -> T {
        let (mut need, mut due) = (T::ZERO, T::TINY);
        for node in (0..self.len()).map(|index| self.nodes.at(index)).filter(|node| !node.is_void) {
            let shared = self.kernel.own(node.square).0.at_most(self.kernel.round());
            let reach = shared + self.kernel.variance(Term::Noise);
            need +=
                node.weights.limits.get(limit).map_or(T::ZERO, |weight| weight.squared()) * reach;
            due += node.precision * reach;
        }
        (need / due).sqrt()
    }

    /// Writes the Hessian of the Lagrangian, with Gauss and Newton's for the residuals.
    #[inline(never)]
    pub fn hessian(&self, hessian: &mut Matrix<T, N>, dimension: usize) {
        let nodes =
            || (0..self.len()).map(|index| self.nodes.at(index)).filter(|node| !node.is_void);
        let round =
            nodes().fold(T::ZERO, |sum, node| sum + self.priced(&node.weights) * node.square);
        set_identity(hessian, dimension);
        scale(
            hessian.as_flattened_mut(),
            self.kernel.bend() + (round * self.kernel.round()).times(2.0),
        );
        for node in nodes() {
            let factor =
                (self.priced(&node.weights) * self.kernel.variance(Term::Twist)).times(2.0);
            add_outer(hessian, factor, &node.offset, &node.offset);
        }
        for slope in (0..R).map(|k| self.slope(&|slopes| slopes.residuals[k.min(R - 1)])) {
            if slope != [T::ZERO; N] {
                add_outer(hessian, T::of(2.0), &slope, &slope);
            }
        }
    }

    /// Restates the fit along the rows of `turn`.
    #[inline(never)]
    pub fn turn(&mut self, turn: &Matrix<T, N>) {
        for index in 0..self.len() {
            let node = self.nodes.at_mut(index);
            node.offset = times(turn, &node.offset);
        }
        self.root
            .iter_mut()
            .chain([&mut self.middle])
            .for_each(|column| *column = times(turn, column));
        let old = core::mem::replace(&mut self.slopes, Empty::EMPTY);
        for (slope, axis) in self.slopes.iter_mut().zip(turn) {
            old.iter().zip(axis).for_each(|(old, &weight)| slope.add_scaled(weight, old));
        }
    }

    /// The variance of the slope along `offset`.
    pub fn slope_doubt(&self, offset: &[T; N]) -> T {
        let along = times(&self.root, offset);
        dot(&along, &along)
    }

    /// What the fit leaves of a sample's readings when it is left out.
    pub fn left_out(&self, index: usize) -> Option<Readings<T, R, L>> {
        let (node, mut miss) = (self.nodes.at(index), Readings::EMPTY);
        miss.add_scaled(node.precision.inverse(), &node.weights);
        (!node.is_void).then_some(miss)
    }
}
