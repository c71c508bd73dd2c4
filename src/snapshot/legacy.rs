//! Formats 1, 2 and 3. Each is parsed into one record of what lasts, before anything is changed.

use crate::{SnapshotError::*, Status::*, prelude::*};

stored! {
    /// Points are in the user's order. The metric holds the free parameters first, in their units.
    pub struct Legacy<T, const N, const R, const L> {
        scratch {
            /// Format 1 has only the fingerprints and units of its space. The rest is the optimizer's.
            pub context: Context<T, N, L>,
            pub status: Status,
            pub counts: [u64; 3],
            pub next_id: QueryId,
            pub last: [T; N],
            pub queries: (heapless::Vec<Open<T, N>, 8>),
            /// The best sample, the answer and the start.
            pub records: [(Record<T, N, R, L>); 3],
            pub units_of_limits: [T; L],
            /// A factor; for `VariableMetric`, the Hessian.
            pub metric: Option<(Matrix<T, N>)>,
            pub is_hessian: bool,
            pub prices: [T; L],
            /// Where this many earlier units ended on average.
            pub usual_end: [T; N],
            pub units: u8,
            /// The remembered points, at which the reader is left, and the present plant.
            pub samples: u32,
            plant: u16,
            /// The readings that the optimizer uses, and whether a record has others.
            used: [u32; 2],
            has_others: bool,
        }
    }
}

/// No snapshot of an earlier format is longer, since firmware reads its old one into a buffer of
/// today's size. Format 3 was the longest.
pub const fn earlier_size<T: Float, M: Kind>([n, r, l]: [usize; 3]) -> usize {
    let (matrix, more) = (if matches!(M::ID, 1 | 2) { 0 } else { n * n }, M::MEMORY * n);
    let of_model = 28 * n + 101 + more * (n + r + l + 3) + 21 * r + 35 * l;
    let of_model = if more > 0 { of_model * T::SIZE + 9 * more + 3 * l + 266 } else { 0 };
    (matrix + 22 * n + 44) * T::SIZE + 10 * n + 225 + of_model
}

type Parsed = Result<(), SnapshotError>;

impl<T: Float, const N: usize, const R: usize, const L: usize> Legacy<T, N, R, L> {
    /// For an optimizer in this `space`, with these `used` readings and this `memory`.
    pub fn parse(
        opened: &Opened<'_>,
        from: &mut Reader<'_>,
        (space, used, memory): (&Space<T, N>, [u32; 2], usize),
    ) -> Result<Self, SnapshotError> {
        let (mut old, method) = (Self { used, ..Self::EMPTY }, opened.envelope.method);
        let room: [u32; 2] = if opened.version > 1 { from.take() } else { [0; 2] };
        let [residuals, limits] = room.map(|count| from.left().min(count as usize));
        from.set_extents([opened.parameters(), residuals, limits]);
        (old.context.space, old.is_hessian) = (space.clone(), method == VariableMetric::ID);
        match opened.version {
            1 => old.format_1(from, method)?,
            2 => old.format_2(from, method)?,
            _ => old.format_3(from, method, memory)?,
        }
        // The work follows, so the bytes can run out only if they were cut short.
        let size = (opened.parameters() + residuals + limits + 3) * T::SIZE + 9;
        require(from.left().div_ceil(size) > old.samples as usize, InvalidState)?;
        require(!old.has_others, OtherReadings).map(|()| old)
    }

    fn format_1(&mut self, from: &mut Reader<'_>, method: u8) -> Parsed {
        require(from.extent(Extent::N) <= N, OtherDimension)?;
        let (fingerprints, units): ([u32; N], _) = (vector(from), vector(from));
        let own = self.context.space.clone();
        self.context.space = Space::of_axes(|i| own.declared(i).with_fingerprint(fingerprints[i]));
        self.context.space.set_units(&units);
        self.context.aims.maximize = from.take();
        self.context.aims.target = optional(from).unwrap_or(-T::INFINITY);
        [self.context.aims.budget, self.counts[0], self.counts[1], self.next_id.0] = from.take();
        let query = vector(from);
        self.status(from);
        self.counts[2] = from.take();
        let [best, mean] = [(); 2].map(|()| {
            let (point, value) = (vector(from), optional(from));
            let cost = value.unwrap_or(T::ZERO);
            Record::new(point, cost, Readings { cost, ..Readings::EMPTY }, value.is_some().into())
        });
        let ([is_noisy, _inherited, _audited], position) = (from.take(), vector(from));
        let (_value, curvature) = (from.take::<T>(), self.walker(from));
        self.context.noise = Noise::new(from.take(), Empty::EMPTY, 0);
        from.skip(u8::SIZE + (from.extent(Extent::N) + 2) * T::SIZE + u16::SIZE);
        self.metric(from, method, curvature);
        self.unfold(&position);
        // That release could end on a mean that nobody ran, and see divergence within bounds.
        let is_untrue = (is_noisy && self.status == Converged) || self.status == TargetReached;
        if is_untrue || (self.status == Diverging && !own.free().iter().any(Axis::is_open)) {
            self.status = Running;
        }
        self.complete(best, if is_noisy { mean } else { best }, [query; 2]);
        Ok(())
    }

    fn format_2(&mut self, from: &mut Reader<'_>, method: u8) -> Parsed {
        self.has_others = from.extent(Extent::R) > R || from.extent(Extent::L) > L;
        self.declarations(from)?;
        self.policy(from);
        let best = self.record(from, |_| 1);
        let mean = self.record(from, |from| {
            let weight = from.take();
            (1..=u16::MAX).take_while(|&count| T::count(count) <= weight).count() as u16
        });
        let [trust, _inherited, _audited, _hearsay]: [u8; 4] = from.take();
        let (query, last, [deviation, _level]) = (vector(from), vector(from), from.take());
        self.context.noise = Noise::new(deviation, array(from, Extent::L), from.take());
        let (_position, curvature) = (vector::<T, N>(from), self.walker(from));
        self.metric(from, method, curvature);
        if from.extent(Extent::R) > 0 {
            self.planes(from, curvature);
        }
        self.complete(best, if trust == 0 { best } else { mean }, [query, last]);
        Ok(())
    }

    fn format_3(&mut self, from: &mut Reader<'_>, method: u8, memory: usize) -> Parsed {
        let [residuals, limits, depth]: [u32; 3] = from.take();
        require(depth as usize == memory, OtherMethod)?;
        self.has_others = residuals > self.used[0] || limits > self.used[1];
        self.declarations(from)?;
        self.last = vector(from);
        for _ in 0..from.take::<u8>() {
            _ = self.queries.push(Open { id: from.take(), goal: vector(from), ..Open::EMPTY });
        }
        self.policy(from);
        self.context.aims.tolerance = from.take();
        let [best, answer, _rival, start] =
            [(); 4].map(|()| self.record(from, |from| from.take::<[u16; 4]>()[0]));
        from.skip(3 * bool::SIZE);
        (self.records, self.units_of_limits) = ([best, answer, start], array(from, Extent::L));
        self.context.noise = Noise::new(from.take(), array(from, Extent::L), from.take());
        let (_position, curvature) = (vector::<T, N>(from), self.walker(from));
        self.metric(from, method, curvature);
        if memory > 0 {
            self.model(from);
        }
        Ok(())
    }

    fn status(&mut self, from: &mut Reader<'_>) {
        let all = [Running, Converged, Flat, Diverging, NothingMeasured, TargetReached, Converged];
        self.status = *all.get(usize::from(from.take::<u8>())).unwrap_or(&Running);
        self.context.aims.stall = from.take();
    }

    fn declarations(&mut self, from: &mut Reader<'_>) -> Parsed {
        let mut axes: [_; N] = from_fn(|index| *self.context.space.declared(index));
        let fingerprints: [u32; N] = vector(from);
        for _ in 0..from.extent(Extent::N) {
            let index = usize::from(from.take::<u16>());
            let axis = Axis::of_format_2(*fingerprints.get(index).unwrap_or(&0), from);
            require(index < N || !axis.is_free(), OtherDimension)?;
            axes.get_mut(index).into_iter().for_each(|own| *own = axis);
        }
        self.context.space = Space::of_axes(|index| axes[index.min(N - 1)]);
        (self.context.aims.maximize, self.context.aims.noise_hint) = (from.take(), from.take());
        [self.context.aims.budget, self.counts[0], self.counts[1], self.next_id.0] = from.take();
        Ok(())
    }

    fn policy(&mut self, from: &mut Reader<'_>) {
        self.status(from);
        self.context.is_tracking = from.take();
        self.context.aims.target = optional(from).unwrap_or(-T::INFINITY);
        self.counts[2] = from.take();
    }

    /// Without their padding, and whether that was all residuals of 0 and limits of −1.
    fn readings(&self, from: &mut Reader<'_>) -> (Readings<T, R, L>, bool) {
        let (cost, used) = (from.take(), self.used.map(|count| count as usize));
        let (residuals, limits) = (array(from, Extent::R), array(from, Extent::L));
        let is_padding = residuals.iter().skip(used[0]).all(|&own| own == T::ZERO)
            && limits.iter().take(from.extent(Extent::L)).skip(used[1]).all(|&own| own == -T::ONE);
        (Readings::new(cost, &residuals, &limits, used), is_padding)
    }

    fn record(&mut self, from: &mut Reader, count: fn(&mut Reader) -> u16) -> Record<T, N, R, L> {
        let (point, is_measured) = (vector(from), from.take::<bool>());
        let ((own, is_padding), count) = (self.readings(from), count(from).max(1));
        self.has_others |= is_measured && !is_padding;
        let readings = Readings { cost: own.cost - own.squares(), ..own };
        Record::new(point, own.cost, readings, if is_measured { count } else { 0 })
    }

    /// Returns the curvature c₀.
    fn walker(&mut self, from: &mut Reader<'_>) -> T {
        let [_reach, curvature] = from.take();
        (self.context.random, self.context.is_frozen) = (from.take(), !from.take::<bool>());
        curvature
    }

    fn metric(&mut self, from: &mut Reader<'_>, method: u8, curvature: T) {
        let (count, mut matrix) = (from.extent(Extent::N), [[T::ZERO; N]; N]);
        if self.is_hessian {
            let triangle = (0..count).flat_map(|i| (i..count).map(move |j| (i, j)));
            for (i, j) in triangle.take(from.left()) {
                if let (entry, true) = (from.take(), i.max(j) < N) {
                    (matrix[i % N][j % N], matrix[j % N][i % N]) = (entry, entry);
                }
            }
            self.metric = from.take::<bool>().then_some(matrix);
            (self.context.aims.learn_on_demand, _) = (from.take(), from.take::<u32>());
        } else if [<Adaptive>::ID, Lean::ID, FixedMetric::ID].contains(&method) {
            matrix.iter_mut().take(count).for_each(|column| *column = vector(from));
            (N..count).for_each(|_| _ = from.skip(count * T::SIZE));
            let curvature = if method == FixedMetric::ID { T::ONE } else { curvature };
            scale(matrix.as_flattened_mut(), curvature.sqrt().inverse());
            self.metric = (curvature > T::ZERO).then_some(matrix);
        }
    }

    /// Format 1 folds the whole real line into each range: mirrored at turns half a step beyond its
    /// ends. So a coordinate may run against its parameter.
    fn unfold(&mut self, position: &[T; N]) {
        let Some(matrix) = &mut self.metric else { return };
        for (i, axis) in self.context.space.free().iter().enumerate() {
            let (first, last) = (axis.ends()[0] - T::of(0.5), axis.ends()[1] + T::of(0.5));
            let beyond = (first - position[i]).at_least(position[i] - last);
            let turns = (beyond / (last - first)).half();
            if beyond > T::ZERO && turns - turns.floor() <= T::of(0.5) {
                matrix.iter_mut().for_each(|column| column[i] = -column[i]);
                scale(&mut matrix[i], if self.is_hessian { -T::ONE } else { T::ONE });
            }
        }
    }

    /// Format 2 holds a plane for each residual. Its metric is the inverse of c₀·I + 2JᵀJ.
    fn planes(&mut self, from: &mut Reader<'_>, curvature: T) {
        let (dimension, mut hessian) = (self.context.space.dimension(), [[T::ZERO; N]; N]);
        for row in (0..from.extent(Extent::R)).map(|_| vector(from)) {
            add_outer(&mut hessian, T::of(2.0), &row, &row);
        }
        let rounding = (0..N).fold(T::ZERO, |sum, i| sum + hessian[i][i]) * T::EPSILON.times(4.0);
        let least = curvature.at_least(rounding * T::count(from.extent(Extent::N)));
        (0..dimension).for_each(|i| hessian[i][i] += least);
        if cholesky(&mut hessian, dimension).is_some() {
            self.metric = Some(dual(&hessian, dimension));
        }
    }

    /// Formats 1 and 2 do not know the start's value. Their one query and last point are `at`.
    fn complete(&mut self, best: Record<T, N, R, L>, answer: Record<T, N, R, L>, at: [[T; N]; 2]) {
        (self.records, self.last) = ([best, answer, answer], at[1]);
        self.units_of_limits = answer.readings().limits.map(T::abs);
        if !self.status.is_done() {
            _ = self.queries.push(Open { id: self.next_id.take(), goal: at[0], ..Open::EMPTY });
        }
    }

    /// What the default method of format 3 keeps beside its metric.
    fn model(&mut self, from: &mut Reader<'_>) {
        let (count, limits) = (from.extent(Extent::N), from.extent(Extent::L));
        from.skip((limits + 2) * (8 * T::SIZE + u8::SIZE) + 3 * T::SIZE);
        let bent = self.metric.iter_mut().flatten().zip(vector::<T, N>(from));
        for (column, bend) in bent.filter(|(_, bend)| *bend > T::ZERO) {
            scale(column, bend.sqrt().inverse());
        }
        from.skip((limits + count) * T::SIZE);
        self.prices = array(from, Extent::L);
        from.skip(u32::SIZE + T::SIZE + bool::SIZE);
        (self.usual_end, self.units, self.samples) = (vector(from), from.take(), from.take());
        from.skip(2 * u32::SIZE + bool::SIZE);
        (self.plant, _) = (from.take(), from.take::<u32>());
    }

    pub fn sample(&self, from: &mut Reader<'_>) -> adaptive::Sample<T, N, R, L> {
        let (point, (own, _), has_failed) = (vector(from), self.readings(from), from.take());
        let ([count, plant], _time): ([u16; 2], u32) = (from.take(), from.take());
        let ([scatter, wild], plant) = (from.take(), self.plant.wrapping_sub(plant));
        let readings =
            if has_failed { Readings { cost: T::INFINITY, ..Empty::EMPTY } } else { own };
        adaptive::Sample { count, plant, scatter, wild, point, readings, ..Empty::EMPTY }
    }
}

/// The earlier formats hold their padding. What does not fit is dropped, and zeros fill the rest.
fn array<P: Stored, const K: usize>(from: &mut Reader<'_>, extent: Extent) -> [P; K] {
    let mut items = <[P; K]>::EMPTY;
    from.items(extent, &mut items);
    from.skip(from.extent(extent).saturating_sub(K) * P::SIZE);
    items
}

fn vector<P: Stored, const N: usize>(from: &mut Reader<'_>) -> [P; N] {
    array(from, Extent::N)
}

fn optional<T: Float>(from: &mut Reader<'_>) -> Option<T> {
    from.take::<bool>().then_some(from.take())
}
