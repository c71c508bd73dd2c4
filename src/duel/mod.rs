//! Tuning by comparisons: the public calls.

mod pair;
mod pursuit;

pub use self::pair::{Pair, Winner};
use self::pursuit::Pursuit;
use crate::prelude::*;

/// Its place among the methods, in a snapshot's header.
const METHOD: u8 = 6;

/// Tunes `N` parameters by asking which of two settings is better: for a taste, or for matches.
/// It needs no gain and no hint of noise. Any call may come at any time, and none panics.
///
/// ```
/// use vmrp::{Config, Duel, Param, Winner};
///
/// let mut duel = Duel::new(Config::new([Param::new(1.0_f32).bounds(0.0, 10.0)]).budget(40))?;
/// while !duel.status().is_done() {
///     let [a, b] = [duel.ask().first(), duel.ask().second()].map(|[x]| (x - 3.0).abs());
///     duel.tell(if a < b { Winner::First } else { Winner::Second });
/// }
/// assert!((duel.solution().point()[0] - 3.0).abs() < 0.2);
/// # Ok::<(), vmrp::ConfigError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Duel<T: Float, const N: usize> {
    id: QueryId,
    choices: u64,
    budget: u64,
    pursuit: Pursuit<T, N>,
    space: Space<T, N>,
}

impl<T: Float, const N: usize> Duel<T, N> {
    /// The length of a snapshot in bytes. A later release may need more.
    pub const SNAPSHOT_SIZE: usize =
        Envelope::SIZE + <[u64; 4]>::SIZE + N * Axis::<T>::SIZE + Pursuit::<T, N>::SIZE;

    getters! {
        /// The choices told so far.
        choices: u64,
    }

    /// Starts a run with the parameters, seed, budget of choices and stall policy of `config`.
    /// Fails for a wrong parameter, a move cap, [`Stall::Restart`], or a setting that is about a cost.
    pub fn new(config: Config<T, N>) -> Result<Self, ConfigError> {
        let mut duel = Self::empty();
        duel.reset(&config).map(|()| duel)
    }

    /// For a `static`. It is [`NotConfigured`](Status::NotConfigured) until [`reset`](Self::reset).
    pub const fn empty() -> Self {
        const { assert!(N >= 1 && N <= u16::MAX as usize, "N must be from 1 to 65,535") };
        Self { id: Empty::EMPTY, choices: 0, budget: 0, pursuit: Empty::EMPTY, space: Empty::EMPTY }
    }

    /// [`new`](Self::new) in place. After an error, the old run goes on.
    #[inline(never)]
    pub fn reset(&mut self, config: &Config<T, N>) -> Result<(), ConfigError> {
        let Config { params, settings: Settings { seed, target, aims, .. }, .. } = config;
        require(target.is_none(), ConfigError::DuelWithTarget)?;
        require(aims.noise_hint == T::ZERO, ConfigError::DuelWithNoise)?;
        require(aims.tolerance == T::ZERO, ConfigError::DuelWithTolerance)?;
        require(!aims.maximize, ConfigError::DuelWithMaximize)?;
        require(aims.stall != Stall::Restart, ConfigError::DuelWithRestart)?;
        if let Some(index) = params.iter().position(|param| param.has(Setting::MaxMove)) {
            return Err(ConfigError::Param { index, problem: ParamProblem::MaxMoveInDuel });
        }
        self.space.reset(params)?;
        self.id.take();
        (self.choices, self.budget) = (0, aims.budget);
        self.pursuit.reset(&self.space, *seed, aims.stall == Stall::Track);
        Ok(())
    }

    /// The pair to compare, the same until the next `tell`. Once done, both are the solution.
    pub fn ask(&self) -> Pair<T, N> {
        let point = |which| match self.status() {
            Status::Running => self.space.unpack(&self.pursuit.contender(&self.space, which)),
            _ => self.solution().point,
        };
        Pair { id: self.id, first: point(0), second: point(1) }
    }

    /// Takes the choice for the open pair. Once the run is done, it is ignored.
    pub fn tell(&mut self, winner: Winner) -> Status {
        if !self.status().is_done() {
            self.id.take();
            self.choices += 1;
            self.pursuit.observe(&self.space, winner, self.budget == u64::MAX);
        }
        self.status()
    }

    /// [`tell`](Self::tell) for replies that may come late or twice, which it refuses.
    pub fn tell_for(&mut self, id: QueryId, winner: Winner) -> Result<Status, ReplyError> {
        require(!self.status().is_done(), ReplyError::Done)?;
        require(id == self.id, ReplyError::Stale).map(|()| self.tell(winner))
    }

    /// A budget is used up, since more choices always tell more. Without one, the run ends as
    /// [`Converged`](Status::Converged) once the chooser can tell nothing nearby to be better, or
    /// as [`Flat`](Status::Flat) if even the widest pairs are coin flips.
    pub fn status(&self) -> Status {
        match self.pursuit.status() {
            Status::Running if self.choices >= self.budget => Status::BudgetSpent,
            status => status,
        }
    }

    /// The best estimate, which need not have been played. It has no value.
    pub fn solution(&self) -> Solution<T, N> {
        let point = self.space.unpack(&self.pursuit.estimate(&self.space));
        Solution { point, value: None, std_error: None }
    }

    /// Changes the budget, which counts from the start. A run that had spent it goes on.
    pub fn set_budget(&mut self, choices: u64) {
        self.budget = choices;
    }

    /// As [`Optimizer::save`](crate::Optimizer::save).
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        require(self.status() != Status::NotConfigured, SnapshotError::NotConfigured)?;
        Envelope::of::<T, N>(METHOD).seal(bytes, Self::SNAPSHOT_SIZE, |writer| {
            // The zero stands for the counts of readings, with which every snapshot begins.
            [0, self.id.to_bits(), self.choices, self.budget].write(writer);
            self.space.write_axes(writer);
            writer.set_extents([self.space.dimension(), 0, 0]);
            self.pursuit.write(writer);
        })
    }

    /// As [`Optimizer::restore`](crate::Optimizer::restore): the parameters must be the same.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        require(self.status() != Status::NotConfigured, SnapshotError::NotConfigured)?;
        let opened = Opened::new(bytes)?;
        require(opened.envelope.method == METHOD, SnapshotError::OtherMethod)?;
        require(usize::from(opened.envelope.float_size) == T::SIZE, SnapshotError::OtherFloat)?;
        let mut reader = Reader::new(opened.body);
        let [_, id, choices, budget]: [u64; 4] = reader.take();
        self.space.compare(opened.parameters(), &mut |_| reader.take())?;
        (self.id, self.choices, self.budget) = (QueryId::from_bits(id), choices, budget);
        reader.set_extents([self.space.dimension(), 0, 0]);
        self.pursuit.read(&mut reader);
        Ok(())
    }
}

#[cfg(feature = "defmt")]
impl<T: Float + defmt::Format, const N: usize> defmt::Format for Duel<T, N> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "Duel {{ {}, {} }}", self.status(), self.solution());
    }
}
