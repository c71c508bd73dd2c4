//! Runs a method that has no memory, in rounds. It is the sampler for such a method: it measures a
//! wild value again, has the centre checked under noise, and says when the rounds have stalled.

pub mod pace;
mod progress;
mod search;
mod strategy;
pub mod walker;

use self::progress::Progress;
pub(crate) use self::strategy::{Context, Round, Strategy};
use self::walker::Walker;
use super::search::Stance;
use crate::math::float::Float;
use crate::snapshot::stored_enum;
use crate::space::Space;

#[derive(Clone, Debug)]
pub struct Rounds<T, const N: usize, S> {
    pub walker: Walker<T, N>,
    pub strategy: S,
    progress: Progress<T>,
    stance: Stance,
    sample: Sample<T>,
}

/// Which reading of the trial comes next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)] // So that the first variant is all zeros.
enum Sample<T> {
    /// No round is under way.
    None,
    First,
    /// The first was wild.
    Second {
        first: T,
    },
}

stored_enum!(Sample<T>, size 1 + T::SIZE, { 0 => None, 1 => First, 2 => Second { first } });

/// What the strategy may know, borrowed beside it.
macro_rules! context {
    ($rounds:ident, $space:ident, $noise:ident) => {
        &Context {
            space: $space,
            noise: $noise,
            gain: $rounds.progress.last_gain,
            travel: $rounds.progress.travel,
            horizon: $rounds.progress.horizon,
        }
    };
}

impl<T: Float, const N: usize, S: Strategy<T, N>> Rounds<T, N, S> {
    pub const IDLE: Self = Self {
        walker: Walker::EMPTY,
        strategy: S::EMPTY,
        progress: Progress::EMPTY,
        stance: Stance::Paused,
        sample: Sample::None,
    };

    pub fn is_in_a_round(&self) -> bool {
        self.sample != Sample::None
    }

    pub fn has_stalled(&self) -> bool {
        self.progress.has_stalled()
    }

    /// The largest change that a trial has lately made.
    pub fn swing(&self) -> T {
        self.progress.swing()
    }

    /// Begins anew on a cost whose trials are known to change it by about this `swing`.
    pub fn resume(&mut self, swing: T) {
        self.abandon();
        self.progress.record(swing);
    }

    /// Drops the round in progress.
    #[inline(never)]
    pub fn abandon(&mut self) {
        self.strategy.forget_work();
        (self.progress, self.sample, self.stance) = (Progress::EMPTY, Sample::None, Stance::Paused);
    }

    /// Puts the centre at `point`, which reads `value`.
    #[inline(never)]
    pub fn stand_at(&mut self, point: &[T; N], value: T, space: &Space<T, N>) {
        let mut centre = *point;
        space.place(&self.walker.position, &mut centre);
        // On a grid the centre keeps its place within the cell, which averages many moves.
        if centre != *point {
            self.walker.position = space.locate(point);
        }
        (self.walker.aim.origin, self.walker.aim.is_measured) = (value, true);
    }

    /// Writes the free parameters of the trial, of a new round if none is under way.
    #[inline(never)]
    pub fn place_trial(&mut self, space: &Space<T, N>, noise: T, point: &mut [T; N]) {
        if !self.is_in_a_round() {
            self.begin_round(space, noise);
        }
        let mut trial = self.walker.position;
        space.advance(&mut trial, self.walker.aim.step, &self.walker.aim.direction);
        space.place(&trial, point);
    }

    #[inline(never)]
    fn begin_round(&mut self, space: &Space<T, N>, noise: T) {
        self.progress.begin_round(&self.walker, noise == T::ZERO, space);
        if !space.is_plain() && noise == T::ZERO {
            // At the edge of a cell even the shortest probe meets a cliff.
            space.centre(&mut self.walker.position);
        }
        (self.walker.aim.could_shorten, self.walker.aim.could_lengthen) = (false, false);
        self.strategy.begin_round(&mut self.walker, context!(self, space, noise));
        (self.sample, self.stance) = (Sample::First, Stance::Busy);
    }

    /// Takes the trial's value, `None` if it failed, and says how the round ended if it has.
    #[inline(never)]
    pub fn take_trial(
        &mut self,
        mut seen: Option<T>,
        space: &Space<T, N>,
        noise: T,
    ) -> Option<Round> {
        let centre = self.walker.value();
        match (self.sample, &mut seen) {
            (Sample::None, _) => return None,
            (Sample::First, &mut Some(first))
                if self.progress.is_wild(first - centre, noise + self.walker.rounding()) =>
            {
                self.sample = Sample::Second { first };
                return None;
            }
            (Sample::Second { first }, Some(second))
                if (first - centre).abs() < (*second - centre).abs() =>
            {
                *second = first
            }
            _ => {}
        }
        self.sample = Sample::First;
        seen.inspect(|&value| self.progress.record(value - centre));
        let round = self.strategy.tell(seen, &mut self.walker, context!(self, space, noise))?;
        self.progress.end_round(round, &self.walker, noise);
        self.sample = Sample::None;
        Some(round)
    }
}
