//! What a method must do. It proposes points, and claims nothing.

use {super::adaptive::Sample, crate::prelude::*};

pub(crate) trait Search<T: Float, const N: usize, const R: usize, const L: usize>:
    Stored + Clone + Debug + Send + Sync
{
    /// A factor on the experiments that a descent may take without progress.
    const PATIENCE: f32 = 4.0;
    /// It is so sure to finish a smooth cost that it is tested again only where a look finds none.
    const POLISHES: bool = false;
    /// It takes a tolerance, and several open queries.
    const HAS_MODEL: bool = false;

    /// Forgets all that outlasts a descent.
    fn clear(&mut self, _dimension: usize) {}

    /// Begins a descent, whose first proposal is its `origin`.
    fn begin(&mut self, origin: &[T; N], outset: Outset<T>, context: &mut Context<T, N, L>);

    /// Writes the next point. `None` if nothing would help.
    fn propose(&mut self, turn: Turn<T, N>, context: &mut Context<T, N, L>) -> Option<Ticket<T>>;

    /// Takes an experiment, whoever asked for it. Its readings have been validated.
    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>);

    /// Its best estimate of the optimum.
    fn centre(&self) -> &[T; N];

    /// By how many standard errors all its readings put the centre below the descent's origin.
    fn lead(&self) -> T {
        T::ZERO
    }

    // What the user and old snapshots may do to a method. A program holds only what it calls.

    /// F, where FFᵀ is the metric in steps. `None` until there is one.
    fn factor(&self, _context: &Context<T, N, L>) -> Option<Matrix<T, N>> {
        None
    }

    /// The remembered points stay. A warm descent must follow, which without a factor begins cold.
    fn set_factor(&mut self, _factor: Option<&Matrix<T, N>>, _dimension: usize) {}

    /// The estimate of a method that keeps the Hessian itself, as an earlier format holds it.
    fn set_hessian(&mut self, _hessian: &Matrix<T, N>) {}

    /// Keeps the remembered points for which `restate` is true.
    fn restate(&mut self, _restate: &dyn Fn(&mut [T; N]) -> bool) {}

    /// The readings so far are of another plant.
    fn leave_plant(&mut self) {}

    /// Takes a remembered point, and the prices of the limits, as an earlier format holds them.
    fn adopt(&mut self, _sample: &Sample<T, N, R, L>, _prices: &[T; L], _dimension: usize) {}

    /// Whether an experiment that was not asked for is near enough to learn from.
    fn is_near(&self, _point: &[T; N], _space: &Space<T, N>) -> bool {
        false
    }

    /// For each free parameter, in steps: the standard error of the `answer`.
    fn uncertainty(&self, _answer: &[T; N], _context: &Context<T, N, L>) -> Option<[T; N]> {
        None
    }

    /// What it expects the optimum nearby to gain, and the price of each limit.
    fn outlook(&self) -> (Option<T>, [T; L]) {
        (None, [T::ZERO; L])
    }
}

/// Where a method writes its `point`, beside the queries that are `open`.
pub struct Turn<'a, T, const N: usize> {
    pub point: &'a mut [T; N],
    pub open: &'a [Open<T, N>],
}

/// How a descent begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Outset<T> {
    /// From a fresh metric, with probes of this many steps along the axes.
    Cold(T),
    /// In the metric that was learned, with probes of about this many steps.
    Warm(T),
}

/// Who waits for a reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    Nobody,
    Method,
    Look,
    /// The supervisor, to be sure of a point.
    Check,
    /// The same for a point that the search does not know. If it wins, a descent begins there.
    Lead,
    /// The plant has changed since, so the readings are not used.
    OldPlant,
}
stored_enum!(Asker: Nobody, Method, Look, Check, Lead, OldPlant);

stored! {
    /// What an asker notes on its query, so that replies may come in any order.
    #[derive(Copy)]
    pub struct Ticket<T> {
        fields {
            pub asker: Asker,
            pub purpose: Purpose,
            /// The descent or look that asked, and which of its probes it is.
            pub epoch: u16,
            pub tag: u32,
            /// The value that it starts from, what it may gain on that, and how long the move is.
            pub base: T,
            pub promise: T,
            pub length: T,
        }
    }
}

impl<T: Float> Ticket<T> {
    pub fn new(asker: Asker, purpose: Purpose) -> Self {
        // With only zeros after the two, a chip would link `memclr`.
        Self { asker, purpose, length: T::ONE, ..Self::EMPTY }
    }
}

stored! {
    /// A query that waits for its reply.
    #[derive(Copy)]
    pub struct Open<T, const N> {
        lasting {
            pub id: QueryId,
            /// Under a move cap the experiment may be a stop on the way there.
            pub goal: [T; N],
        }
        work {
            pub ticket: Ticket<T>,
        }
        lasting {
            /// Its id is stale until it is handed out again. Last, so that copies are aligned.
            pub is_withdrawn: bool,
        }
    }
}

pub struct Observation<'a, T: Float, const N: usize, const R: usize, const L: usize> {
    pub point: &'a [T; N],
    pub readings: &'a Readings<T, R, L>,
    pub ticket: &'a Ticket<T>,
    /// Another reading bears it out, so it overrules what was known of the point.
    pub is_verified: bool,
}

stored! {
    /// The run, as a method sees it. A method changes only the generator.
    pub struct Context<T, const N, const L> {
        lasting {
            pub is_tracking: bool,
            /// The metric keeps its shape.
            pub is_frozen: bool,
            /// Experiments that the method has heard of.
            pub clock: u32,
            pub aims: Aims<T>,
            pub random: Random,
        }
        fields {
            pub noise: Noise<T, L>,
        }
        scratch {
            /// The experiments that the budget has left, this one included.
            pub left: u32,
            pub space: Space<T, N>,
        }
    }
}
