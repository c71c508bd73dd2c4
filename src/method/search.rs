//! What the verdict and a method say to each other. A method proposes points, and claims nothing.

use core::fmt::Debug;

use crate::api::error::MetricError;
use crate::api::query::{Purpose, Query, QueryId};
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::readings::Readings;
use crate::snapshot::{Reader, Writer, stored_enum, word};
use crate::space::Space;

/// Who waits for a reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    /// The user ran a point that was not asked for.
    User,
    Method,
    /// The method, of whose line it is the next point.
    Line,
    Verdict,
    /// It was asked for before an edit, or is only on the way.
    Nobody,
    /// It was asked for before the plant changed, so its readings may be of either.
    OldPlant,
}

stored_enum!(Asker, size 1, { 0 => User, 1 => Method, 2 => Line, 3 => Verdict, 4 => Nobody, 5 => OldPlant });

/// What goes out with a query, and comes back with its reply.
#[derive(Clone, Copy, Debug)]
pub struct Ticket<T> {
    pub asker: Asker,
    pub purpose: Purpose,
    /// The point is expected to be lower than `from` by this `gain`; from outside the limits, its
    /// excess is.
    pub from: T,
    pub gain: T,
    /// Its distance from the centre, in the metric.
    pub length: T,
}

word!(Ticket<T> { asker: Asker, purpose: Purpose, from: T, gain: T, length: T });

impl<T: Float> Ticket<T> {
    pub const EMPTY: Self = Self::new(Asker::User, Purpose::Line);

    pub const fn new(asker: Asker, purpose: Purpose) -> Self {
        Self { asker, purpose, from: T::ZERO, gain: T::ZERO, length: T::ZERO }
    }
}

/// A query that waits for its reply.
#[derive(Clone, Copy, Debug)]
pub struct Open<T, const N: usize> {
    pub id: QueryId,
    pub point: [T; N],
    pub ticket: Ticket<T>,
}

impl<T: Float, const N: usize> Open<T, N> {
    pub const EMPTY: Self = Self { id: QueryId(0), point: [T::ZERO; N], ticket: Ticket::EMPTY };

    pub fn query(&self) -> Query<T, N> {
        Query { id: self.id, point: self.point, purpose: self.ticket.purpose }
    }
}

/// Room for as many open queries as a method can use.
pub trait Queue<T, const N: usize>:
    AsRef<[Open<T, N>]> + AsMut<[Open<T, N>]> + Clone + Debug + Send + Sync
{
    const EMPTY: Self;
    const CAPACITY: usize;
}

impl<T: Float, const N: usize, const Q: usize> Queue<T, N> for [Open<T, N>; Q] {
    const EMPTY: Self = [Open::EMPTY; Q];
    const CAPACITY: usize = Q;
}

pub struct Experiment<'a, T, const N: usize, const R: usize, const L: usize> {
    pub point: &'a [T; N],
    pub ticket: Ticket<T>,
    /// `None` if it failed.
    pub readings: Option<&'a Readings<T, R, L>>,
    /// The part of the value that is not residuals.
    pub cost: T,
}

/// What a method may know of the run. It cannot change any of it.
pub struct Situation<'a, T, const N: usize, const L: usize> {
    pub space: &'a Space<T, N>,
    pub open: &'a [Open<T, N>],
    pub answer: &'a [T; N],
    /// σ of the value and of each limit, by repeats; 0 if they show none.
    pub noise: T,
    pub noise_of_limits: &'a [T; L],
    /// σ of the value between two visits to a point.
    pub wander: T,
    /// The size of each limit, by which excesses are compared.
    pub units_of_limits: &'a [T; L],
    /// A gain that is not worth an experiment.
    pub tolerance: T,
    /// No point has given two different readings.
    pub is_exact: bool,
    /// Points read otherwise when the run comes back to them.
    pub is_drifting: bool,
    /// The run has stalled, and now follows the optimum for ever.
    pub is_tracking: bool,
}

impl<T, const N: usize, const L: usize> Situation<'_, T, N, L> {
    /// Each reading is of its own time.
    pub fn is_moving(&self) -> bool {
        self.is_tracking || (self.is_drifting && !self.is_exact)
    }
}

/// What a method is ready for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// Its centre is as good as it knows, and may be checked.
    Paused,
    /// It is in the middle of a round.
    Busy,
    /// It wants its centre checked before it goes on.
    Doubtful,
    /// It finds nothing better.
    Stalled,
}

stored_enum!(Stance, size 1, { 0 => Paused, 1 => Busy, 2 => Doubtful, 3 => Stalled });

/// What no longer holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The round in progress: something better was found nearby.
    Round,
    /// The metric too, since it missed the way there.
    Metric,
    /// The values: the plant has changed.
    Plant,
    /// The curvature near the lowest point says nothing about the highest.
    Goal,
    /// All that was learned here. The search begins again, with a survey of this patience unless
    /// that is 0.
    Basin { patience: u8 },
}

/// A method at work. It minimizes.
pub(crate) trait Search<T: Float, const N: usize, const R: usize, const L: usize>:
    Clone + Debug + Send + Sync
{
    const EMPTY: Self;
    const LASTING_SIZE: usize;
    const WORK_SIZE: usize;
    /// About how many times n + 1 experiments it takes to look in every direction and move.
    const ROUND: usize;

    /// Starts from the metric of the user's steps.
    fn reset(&mut self, space: &Space<T, N>, seed: u64);

    /// Takes every experiment, whoever asked for it.
    fn hear(&mut self, experiment: &Experiment<'_, T, N, R, L>, situation: &Situation<'_, T, N, L>);

    fn stance(&self) -> Stance;

    /// Writes the free parameters of the next trial.
    fn aim(&mut self, situation: &Situation<'_, T, N, L>, point: &mut [T; N]) -> Ticket<T>;

    /// Writes the free parameters of the centre, and returns its value as far as that is known.
    fn centre(&self, space: &Space<T, N>, point: &mut [T; N]) -> Option<T>;

    /// Repeats have shown what `point` reads, and the search goes on from there.
    fn settle(
        &mut self,
        point: &[T; N],
        readings: &Readings<T, R, L>,
        situation: &Situation<'_, T, N, L>,
    );

    /// `point` keeps failing.
    fn give_up(&mut self, _point: &[T; N]) {}

    /// The next `settle` may be anywhere. The optimum may be `reach` steps from there.
    fn change(&mut self, change: Change, reach: T, space: &Space<T, N>);

    /// Restates what was learned for other declarations, from the `old` dimension.
    fn redeclare(&mut self, lineage: &Lineage<T, N>, old: usize, space: &Space<T, N>);

    /// The same for declarations that [are like](Space::is_like) the old, so that the work goes on.
    fn adjust(&mut self, lineage: &Lineage<T, N>, space: &Space<T, N>);

    /// How much lower the cost could be for each unit by which a limit were eased.
    fn prices(&self) -> [T; L] {
        [T::ZERO; L]
    }

    /// The same, steadied for the user.
    fn quotes(&self) -> [T; L] {
        [T::ZERO; L]
    }

    fn limits_in_the_way(&self) -> [bool; L] {
        [false; L]
    }

    /// The coordinates that the readings seem to ignore.
    fn idle_coordinates(&self, _situation: &Situation<'_, T, N, L>) -> [bool; N] {
        [false; N]
    }

    /// Its own repeats read higher and higher, or lower and lower.
    fn sees_a_trend(&self) -> bool {
        false
    }

    /// The gain that the method expects to be left.
    fn remaining_gain(&self) -> Option<T> {
        None
    }

    /// The estimate of the inverse Hessian, in coordinates, once there is one.
    fn metric(&self, dimension: usize) -> Option<Matrix<T, N>>;

    /// Takes a finite, symmetric matrix in coordinates. An error changes nothing.
    fn set_metric(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Result<(), MetricError>;

    fn set_learning(&mut self, learning: bool);

    fn learns_on_demand(&self) -> bool {
        false
    }

    fn set_learn_on_demand(&mut self, _on_demand: bool) {}

    fn write_lasting(&self, writer: &mut Writer<'_>);
    fn read_lasting(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>);
    fn write_work(&self, writer: &mut Writer<'_>);
    fn read_work(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>);

    /// In place of a work section that cannot be read.
    fn clear_work(&mut self, space: &Space<T, N>);

    /// Reads what formats 1 and 2 hold of the method, and forgets the rest.
    fn read_legacy(&mut self, reader: &mut Reader<'_>, part: Legacy, space: &Space<T, N>);
}

/// The method's parts of a snapshot of format 1 or 2.
#[derive(Clone, Copy, PartialEq)]
pub enum Legacy {
    /// The centre, and in format 1 its value, then the reach, the curvature and the generator.
    Walker {
        has_value: bool,
    },
    Learned,
}
