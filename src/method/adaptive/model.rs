//! Universal kriging of every reading on the sample set, with one factorization for them all.
//!
//! A reading is a level, a slope, and a Gaussian process with the [`Kernel`]. Readings are taken
//! from the centre's and divided by their scales, so neither their offsets nor their units matter.

use super::*;

/// A point counts for at most this many deviations of what the others predict.
const WILD: f32 = 10.0;
/// A point further than this says nothing, and its powers would overflow.
const FURTHEST: f32 = 2000.0;
/// Ages are in this many experiments.
const AGE: f32 = 16.0;
/// Floats that are this share of a step apart count as a grid.
const GRID: f32 = 0.01;

stored! {
    /// All that is solved for. For a sample it ends as C⁻¹ times what the trend leaves.
    pub struct Row<T, const N, const R, const L> {
        scratch {
            /// Its share in the level, and in the slope along each of N independent errors.
            pub level: T,
            pub pull: [T; N],
            /// Of a random vector with the covariance that the weights are expected to have.
            draw: T,
            pub readings: Readings<T, R, L>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Row<T, N, R, L> {
    #[inline(always)]
    fn accumulate(&mut self, factor: T, other: &Self) {
        self.level += factor * other.level;
        self.draw += factor * other.draw;
        unrolled(N, |i| self.pull[i] += factor * other.pull[i]);
        self.readings.add_scaled(factor, &other.readings);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn add_scaled(&mut self, factor: T, other: &Self) {
        self.accumulate(factor, other);
    }

    /// Its entry in a column of the trend. The level's is the first.
    #[inline(never)]
    fn trend(&mut self, column: usize) -> &mut T {
        self.pull.get_mut(column.wrapping_sub(1)).unwrap_or(&mut self.level)
    }

    fn trend_squares(&self) -> T {
        self.level.squared() + dot(&self.pull, &self.pull)
    }
}

stored! {
    /// A sample, as the last fit saw it.
    pub struct Node<T, const N, const R, const L> {
        scratch {
            /// Its rise above the centre, squared.
            pub apart: T,
            /// The inverse variance of what the others predict of it.
            pub precision: T,
            pub site: Site<T, N>,
            pub row: Row<T, N, R, L>,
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
    pub believes: bool,
}

stored! {
    pub struct Model<T, const N, const K, const R, const L> {
        scratch {
            len: u32,
            is_fit: bool,
            /// The scale of a total. That of the residuals is the kernel's.
            unit: T,
            /// The rounding of the centre, in the metric.
            grain: T,
            /// How much a squared change of the Lagrangian counts beside that of a residual.
            cost_weight: T,
            kernel: Kernel<T>,
            limit_scales: [T; L],
            prices: [T; L],
            /// The centre's own readings, in their scales.
            centre: Readings<T, R, L>,
            /// What was last expected.
            expected: Row<T, N, R, L>,
            level: Row<T, N, R, L>,
            slopes: [(Row<T, N, R, L>); N],
            /// The metric's columns in those that it had at the fit.
            axes: [[T; N]; N],
            nodes: Pile<(Node<T, N, R, L>), N, K>,
            cholesky: Cholesky<T, N, K>,
        }
    }
}

/// Totals are above the centre's reading, in the `unit`.
impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Model<T, N, K, R, L>
{
    getters! { unit: T, grain: T }
    getters! { kernel: &Kernel<T>, centre: &Readings<T, R, L>, limit_scales: &[T; L] }

    pub fn fit(&mut self, data: &Data<'_, T, N, K, R, L>, context: &mut Context<T, N, L>) {
        (self.len, self.is_fit) = (data.samples.len() as u32, data.is_fit);
        set_identity(&mut self.axes, context.space.dimension());
        self.cholesky.prepare();
        self.locate(data, context);
        self.choose_scales(data, context);
        (0..self.len()).for_each(|index| self.fill_row(index, data));
        (0..self.len().div_ceil(4)).for_each(|panel| self.whiten(4 * panel, data.samples));
        self.take_out_trend(context.space.dimension(), &mut context.random);
        (0..self.len().div_ceil(4)).for_each(|panel| self.weigh(4 * panel));
    }

    fn locate(&mut self, data: &Data<'_, T, N, K, R, L>, context: &Context<T, N, L>) {
        let (centre, mut grains) = (data.samples.centre(), filled(T::ZERO));
        for (i, axis) in context.space.free().iter().enumerate().take(N) {
            let grain = axis.grain(centre.point[i]);
            grains[i] = if axis.has_grid() || grain > T::of(GRID) { T::ZERO } else { grain };
        }
        self.grain = length(&data.metric.whiten(&grains));
        self.limit_scales = [T::TINY; L];
        for index in 0..self.len() {
            let (site, sample) = (&mut self.nodes.at_mut(index).site, data.samples.at(index));
            // Now is the next experiment, for which a moving plant will have moved on.
            let age = context.clock.wrapping_sub(sample.time).wrapping_add(1) as usize;
            site.offset = data.metric.whiten(&context.space.offset(&centre.point, &sample.point));
            (site.square, site.plant) = (dot(&site.offset, &site.offset), sample.plant);
            site.age = T::count(if context.is_tracking { age } else { 0 }).times(1.0 / AGE);
            let is_read = !sample.readings.has_failed() && (sample.count > 0 || data.believes);
            site.is_void = !(is_read && site.square < T::of(FURTHEST * FURTHEST));
            for i in 0..L {
                let rise = (sample.readings.limits[i] - centre.readings.limits[i]).abs();
                let rise = if site.is_void { T::ZERO } else { rise / (T::ONE + site.square) };
                self.limit_scales[i] = rise.within(self.limit_scales[i], T::HUGE);
            }
        }
    }

    fn choose_scales(&mut self, data: &Data<'_, T, N, K, R, L>, context: &Context<T, N, L>) {
        let (own, Context { space, noise, .. }) = (&data.samples.centre().readings, context);
        let size = if self.is_fit() { own.squares().sqrt() } else { own.cost.abs() };
        let mut rounding = size * T::EPSILON + data.prior.whole_slope() * self.grain.times(0.3);
        if L > 0 && !self.is_fit() {
            rounding += dot(data.prices, noise.of_limits());
        }
        let is_ample = data.samples.is_full(space.dimension()) && noise.deviation() > T::ZERO;
        self.kernel.set(data.prior, rounding, space.count(), [context.is_tracking, is_ample]);
        let scale = self.kernel.scale();
        self.unit = if self.is_fit() { scale.squared().at_least(T::TINY) } else { scale };
        let weight = (scale / size).at_most(T::ONE).half().squared();
        self.cost_weight = if self.is_fit() { weight } else { T::ONE };
        for i in 0..L {
            let price = data.prices[i] * self.limit_scales[i] / self.unit;
            self.prices[i] = price.within(T::ZERO, T::of(1e9));
        }
        self.centre = self.converted(own, false);
    }

    /// From the user's units to the model's, or back.
    fn converted(&self, own: &Readings<T, R, L>, is_back: bool) -> Readings<T, R, L> {
        let (mut readings, factor) = (*own, |unit: T| if is_back { unit } else { unit.inverse() });
        readings.cost *= factor(self.unit);
        scale(&mut readings.residuals, factor(self.kernel.scale()));
        (0..L).for_each(|i| readings.limits[i] *= factor(self.limit_scales[i]));
        readings
    }

    #[inline(always)]
    fn lagrangian(&self, readings: &Readings<T, R, L>) -> T {
        if L == 0 { readings.cost } else { readings.cost + dot(&self.prices, &readings.limits) }
    }

    /// The product of the readings that teach the kernel: the Lagrangian, and any residuals.
    #[cfg_attr(target_os = "none", inline(never))]
    fn product(&self, a: &Readings<T, R, L>, b: &Readings<T, R, L>) -> T {
        let priced = self.lagrangian(a) * self.lagrangian(b);
        if R > 0 { dot(&a.residuals, &b.residuals) + priced * self.cost_weight } else { priced }
    }

    fn fill_row(&mut self, index: usize, Data { samples, .. }: &Data<'_, T, N, K, R, L>) {
        let rise = samples.at(index).readings.minus(&samples.centre().readings);
        let rise = self.converted(&rise, false);
        let square = self.product(&rise, &rise);
        let Node { site, row, apart, .. } = self.nodes.at_mut(index);
        site.is_void |= !(square < T::of(1e24));
        (*row, *apart) = (Row::EMPTY, T::ZERO);
        if !site.is_void {
            (*apart, row.level, row.pull, row.readings) = (square, T::ONE, site.offset, rise);
            row.readings.cost -= (self.kernel.bend() * site.square).half();
        }
    }

    /// The variance of a sample's noise and wildness.
    fn nugget(&self, index: usize, sample: &Sample<T, N, R, L>) -> T {
        let wild = (sample.wild / self.kernel.scale()).at_most(T::of(1e6)).squared();
        self.kernel.scatter(self.node(index).apart) / T::count(sample.count.max(1)) + wild
    }

    /// Fills a lane of the panel with the covariances of the first `len` nodes and a `site`.
    fn covariances(&mut self, site: &Site<T, N>, lane: usize, len: usize) {
        for (index, lanes) in self.cholesky.panel(len).iter_mut().enumerate() {
            let other = &self.nodes.at(index).site;
            let is_void = site.is_void || other.is_void;
            lanes[lane % 4] = if is_void { T::ZERO } else { self.kernel.between(site, other) };
        }
    }

    /// Adds to `sum` the rows `from..to`, each times its entry in a lane of the panel. A hot loop.
    #[inline(never)]
    fn gather(&mut self, sum: &mut Row<T, N, R, L>, lane: usize, from: usize, to: usize) {
        let panel = self.cholesky.panel(to).get(from..).unwrap_or_default();
        for (lanes, other) in panel.iter().zip(from..) {
            sum.accumulate(lanes[lane % 4], &self.nodes.at(other).row);
        }
    }

    /// Makes a node's row a `factor` times what its lane gathers.
    fn combine(&mut self, index: usize, factor: T, from: usize, to: usize) {
        let mut sum = Row::EMPTY;
        self.gather(&mut sum, index, from, to);
        let row = &mut self.nodes.at_mut(index).row;
        *row = Row::EMPTY;
        row.add_scaled(factor, &sum);
    }

    /// Adds four nodes to the factor L, and multiplies their rows by L⁻¹.
    #[inline(never)]
    fn whiten(&mut self, from: usize, samples: &SampleSet<T, N, K, R, L>) {
        let (to, mut pivots) = (self.len().min(from + 4), [T::ZERO; 4]);
        for index in from..to {
            let (site, nugget) = (self.node(index).site, self.nugget(index, samples.at(index)));
            let own = if site.is_void { T::ONE } else { nugget + self.kernel.own(&site) };
            self.covariances(&site, index, index + 1);
            self.cholesky.set_diagonal(index, T::ONE, own);
            pivots[index % 4] = own.half();
        }
        self.cholesky.extend(from, to, &mut pivots);
        for index in from..to {
            self.cholesky.set_diagonal(index, T::ZERO, -T::ONE);
            self.combine(index, -pivots[index % 4], 0, index + 1);
        }
    }

    /// Generalized least squares for the level and the slope, by Gram and Schmidt's method on the
    /// whitened rows. Their priors are further rows, which the same steps make their estimates.
    fn take_out_trend(&mut self, dimension: usize, random: &mut Random) {
        let (len, vague) = (self.len(), self.kernel.slope().inverse());
        for index in 0..len {
            let Node { site, row, .. } = self.nodes.at_mut(index);
            row.draw = random.bell::<T>() * T::count(!site.is_void);
        }
        for column in 0..N + 1 {
            let row = self.row(len + column);
            *row = Row::EMPTY;
            *row.trend(column) = if column <= dimension { -T::ONE } else { T::ZERO };
        }
        for column in 0..dimension + 1 {
            let mut sum = Row::EMPTY;
            for (index, [lane, ..]) in self.cholesky.panel(len).iter_mut().enumerate() {
                *lane = *self.nodes.at_mut(index).row.trend(column);
            }
            self.gather(&mut sum, 0, 0, len);
            for row in self.slopes.iter_mut().take(dimension) {
                sum.add_scaled(*row.trend(column) * vague, row);
            }
            let inverse = sum.trend(column).inverse();
            let norm = inverse.sqrt();
            for index in 0..len + dimension + 1 {
                let row = self.row(index);
                let own = *row.trend(column);
                row.add_scaled(-own * inverse, &sum);
                *row.trend(column) = own * norm;
            }
        }
    }

    /// Those of the nodes, then the level's, and then the slope's.
    #[inline(always)]
    fn row(&mut self, index: usize) -> &mut Row<T, N, R, L> {
        match index.checked_sub(self.len()) {
            None => &mut self.nodes.at_mut(index).row,
            Some(column) => self.slopes.get_mut(column.wrapping_sub(1)).unwrap_or(&mut self.level),
        }
    }

    /// Multiplies the rows of four nodes by L⁻ᵀ, and finds their precisions.
    fn weigh(&mut self, from: usize) {
        let (len, to) = (self.len(), self.len().min(from + 4));
        self.cholesky.panel(len).fill([T::ZERO; 4]);
        (from..to).for_each(|index| self.cholesky.set_diagonal(index, T::ZERO, T::ONE));
        self.cholesky.forward(from, len);
        for index in from..to {
            self.combine(index, T::ONE, index, len);
            let whole = self.cholesky.squares(index, index, len);
            let Node { precision, row, .. } = self.nodes.at_mut(index);
            *precision = (whole - row.trend_squares()).at_least(whole * jitter() + T::TINY);
        }
    }

    /// Renews how wild each sample is. True if one has become so, which must not teach the prior.
    /// `None` if most that take part are, so that the prior is wrong.
    pub fn tame(&self, samples: &mut SampleSet<T, N, K, R, L>) -> Option<bool> {
        let (scale, mut is_misled, mut lead) = (self.kernel.scale(), false, 0);
        for index in 0..self.len() {
            let (Node { row, precision, site, .. }, at) = (self.node(index), samples.at_mut(index));
            let expected = precision.inverse() - (at.wild / scale).squared();
            let miss = self.product(&row.readings, &row.readings) / precision.times(WILD).squared();
            let wild = (miss - expected.at_least(T::ZERO)).within(T::ZERO, T::of(1e12));
            is_misled |= wild > T::ZERO && at.wild == T::ZERO;
            at.wild = wild.sqrt() * scale;
            lead += if wild > T::ZERO { 1 } else { -i32::from(!site.is_void) };
        }
        (lead <= 1).then_some(is_misled)
    }

    /// Moves the `prior` toward the highest marginal likelihood. For a term σ²K of the covariance C
    /// that takes αᵀKα, and the trace of C⁻¹K, which the random draw estimates.
    pub fn teach(&self, samples: &SampleSet<T, N, K, R, L>, prior: &mut Prior<T>) {
        let (mut explained, mut due): (Terms<T>, Terms<T>) = (Empty::EMPTY, Empty::EMPTY);
        for index in (0..self.len()).filter(|&index| !self.node(index).site.is_void) {
            let (node, sample) = (self.node(index), samples.at(index));
            let (own, mut found) = (&node.site, T::ZERO);
            for other in (0..index + 1).filter(|&other| !self.nodes.at(other).site.is_void) {
                let Node { site, row, .. } = self.nodes.at(other);
                let times = T::of(if other < index { 2.0 } else { 1.0 });
                let (inner, ageing) = (dot(&own.offset, &site.offset), own.ageing(site));
                let shares = [inner * inner, inner * inner * inner, ageing * inner, ageing];
                found = self.product(&node.row.readings, &row.readings) * times;
                add_to_first_four(&mut explained, found, shares);
                add_to_first_four(&mut due, node.row.draw * row.draw * times, shares);
            }
            // The scatter of its repeats is evidence of the noise too.
            let (count, noise) = (T::count(sample.count.max(1)), self.kernel.scatter(node.apart));
            let scatter = (sample.scatter / self.kernel.scale() / noise).squared();
            let repeats = if scatter > T::ZERO { (count - T::ONE) / noise } else { T::ZERO };
            let add = |[.., tail, noise, rise]: &mut Terms<T>, part: T, of_repeats: T| {
                *tail += part * own.square.squared().squared();
                *noise += part / count + of_repeats;
                *rise += (part / count + of_repeats) * node.apart;
            };
            add(&mut explained, found, scatter);
            add(&mut due, node.precision, repeats);
        }
        prior.learn(self.kernel.variances(), &explained, &due, self.kernel.scale());
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn is_fit(&self) -> bool {
        R > 0 && self.is_fit
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn node(&self, index: usize) -> &Node<T, N, R, L> {
        self.nodes.at(index)
    }

    pub fn live_nodes(&self) -> impl Iterator<Item = &Node<T, N, R, L>> {
        (0..self.len()).map(|index| self.node(index)).filter(|node| !node.site.is_void)
    }

    /// Restates a vector from the nodes' coordinates in the metric's.
    pub fn turned(&self, vector: &[T; N]) -> [T; N] {
        times(&self.axes, vector)
    }

    /// At an `offset` in the metric, now.
    fn site(&self, offset: &[T; N]) -> Site<T, N> {
        Site { square: dot(offset, offset), offset: mix(&self.axes, offset), ..Site::EMPTY }
    }

    /// What a sample's point would read now, in the user's units.
    pub fn renewed(&mut self, index: usize, centre: &Sample<T, N, R, L>) -> Readings<T, R, L> {
        self.expect(&self.turned(&self.node(index).site.offset), T::ONE);
        let mut readings = self.converted(&self.expected.readings, true);
        readings.add_scaled(T::ONE, &centre.readings);
        readings
    }

    /// A sample's readings without what the fit takes for noise.
    pub fn denoised(&self, index: usize, sample: &Sample<T, N, R, L>) -> Readings<T, R, L> {
        let (mut readings, weights) = (sample.readings, &self.node(index).row.readings);
        readings.add_scaled(-self.nugget(index, sample), &self.converted(weights, true));
        readings
    }

    /// The slope of what `pick` takes.
    pub fn slope(&self, pick: &dyn Fn(&Row<T, N, R, L>) -> T) -> [T; N] {
        let mut slope = filled(T::ZERO);
        slope.iter_mut().zip(&self.slopes).for_each(|(entry, row)| *entry = pick(row));
        self.turned(&slope)
    }

    /// That of a limit; 0 past the last.
    #[inline(never)]
    pub fn limit_slope(&self, limit: usize) -> [T; N] {
        self.slope(&|row| *row.readings.limits.get(limit).unwrap_or(&T::ZERO))
    }

    /// How far the readings at an `offset` are expected above the centre's, with this `share` of
    /// what the slope adds; and how that depends on the errors of the level and the slope. The
    /// panel is left with its covariances.
    pub fn expect(&mut self, offset: &[T; N], share: T) -> &Row<T, N, R, L> {
        let (site, mut sum) = (&self.site(offset), Row::EMPTY);
        sum.readings.cost = (self.kernel.bend() * site.square).half();
        self.covariances(site, 0, self.len());
        self.gather(&mut sum, 0, 0, self.len());
        self.expected = Row::EMPTY;
        self.expected.add_scaled(T::ONE, &self.level);
        self.expected.add_scaled(T::ONE, &sum);
        (0..N).for_each(|i| self.expected.add_scaled(site.offset[i] * share, &self.slopes[i]));
        &self.expected
    }

    /// What a small `rise` of the residuals above the centre's adds to the total.
    fn across(&self, rise: &Readings<T, R, L>) -> T {
        if R > 0 { dot(&rise.residuals, &self.centre.residuals).times(2.0) } else { T::ZERO }
    }

    /// The total that is expected at the centre.
    pub fn here(&self) -> T {
        self.level.readings.total() + self.across(&self.level.readings)
    }

    /// How much lower it is where it was last expected, and whether every limit holds there.
    pub fn gain(&self) -> (T, bool) {
        let rise = &self.expected.readings;
        let holds = (0..L).all(|i| rise.limits[i] <= -self.centre.limits[i]);
        (self.here() - (rise.total() + self.across(rise)), holds)
    }

    /// The variance of the true reading at an `offset`, and its covariance with the slope's errors.
    pub fn doubt(&mut self, offset: &[T; N]) -> (T, [T; N]) {
        let (len, site) = (self.len(), &self.site(offset));
        let of_trend = self.expect(offset, T::ONE).trend_squares();
        self.cholesky.forward(0, len);
        let unknown = self.kernel.between(site, site) - self.cholesky.squares(0, 0, len);
        (unknown.at_least(T::ZERO) + self.kernel.own(site) + of_trend, self.expected.pull)
    }

    /// A limit's misses beside what the shared kernel expects: the factor for its doubt.
    pub fn need(&self, limit: usize) -> T {
        let (mut need, mut due) = (T::ZERO, T::TINY);
        for node in self.live_nodes() {
            let shared = self.kernel.round() * node.site.square.squared().at_most(T::ONE);
            let reach = shared + self.kernel.variance(Term::Noise);
            need += node.row.readings.limits[limit.min(L - 1)].squared() * reach;
            due += node.precision * reach;
        }
        (need / due).sqrt()
    }

    /// Writes the Hessian of the Lagrangian, with that of the residuals' squares. The caller turns
    /// the axes that are returned along with the metric.
    #[inline(never)]
    pub fn hessian(&mut self, hessian: &mut Matrix<T, N>, dimension: usize) -> &mut Matrix<T, N> {
        let mut round = self.kernel.bend();
        set_identity(hessian, 0);
        for Node { row, site: Site { offset, square, .. }, .. } in self.live_nodes() {
            let weight = (self.lagrangian(&row.readings) + self.across(&row.readings)).times(2.0);
            round += weight * *square * self.kernel.round();
            add_outer(hessian, weight * self.kernel.variance(Term::Twist), offset, offset);
        }
        for (i, (row, own)) in hessian.iter_mut().zip(&self.slopes).enumerate().take(dimension) {
            row[i.min(N - 1)] += round;
            for (entry, other) in row.iter_mut().zip(&self.slopes).filter(|_| R > 0) {
                *entry += dot(&own.readings.residuals, &other.readings.residuals).times(2.0);
            }
        }
        &mut self.axes
    }
}

#[inline(always)]
fn add_to_first_four<T: Float>([a, b, c, d, ..]: &mut Terms<T>, by: T, [p, q, r, s]: [T; 4]) {
    (*a, *b, *c, *d) = (*a + by * p, *b + by * q, *c + by * r, *d + by * s);
}
