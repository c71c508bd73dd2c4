//! What the verdict is measuring for itself, and when it next will.

use crate::math::float::Float;
use crate::snapshot::{stored_enum, word};

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)] // So that the first variant is all zeros.
pub enum Task<T> {
    /// The method chooses the points.
    Free,
    /// The goal is run until its readings decide.
    Visit {
        cause: Cause<T>,
        /// Failures running.
        failures: u8,
        /// The readings that a target needs.
        confirmations: u8,
    },
    Look(Look<T>),
    Landing(Landing),
}

/// Why a point is visited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause<T> {
    /// It is the method's centre.
    Centre,
    /// It is the answer, and the method is to go on from there.
    Home,
    /// The method need not know.
    Aside,
    /// It seems better than the centre, `steps` away. If so, the method goes there, and drops a
    /// metric that `has_missed` it.
    Lead { steps: T, has_missed: bool },
    /// It is an answer that kept failing, now that another point has worked.
    Recall,
    /// It is the start, and then the answer, of a run that has found no neighbour to differ.
    Contrast,
    /// It is the answer of a run that is about to end with it.
    Last,
}

/// The answer with one parameter moved by `steps`: side 2i is the i-th up, and 2i + 1 down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look<T> {
    pub side: u32,
    pub steps: T,
    /// This neighbour has failed once, and is run again.
    pub is_retry: bool,
    /// Some neighbour has read otherwise than the answer.
    pub has_responded: bool,
    /// None did nearby, so this look goes much further.
    pub is_wide: bool,
}

impl<T: Float> Look<T> {
    pub const FIRST: Self =
        Self { side: 0, steps: T::ZERO, is_retry: false, has_responded: false, is_wide: false };
}

/// One reading of a new place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// Where the search begins again.
    Start,
    /// One of several places anywhere in the ranges, of which this many are `left` after it.
    Scan { left: u16 },
    /// Near an answer that keeps failing.
    Scatter { failures: u16 },
    /// The answer, with each parameter that has no effect back at its start.
    Back,
}

stored_enum!(Cause<T>, size 2 + T::SIZE, {
    0 => Centre,
    1 => Home,
    2 => Aside,
    3 => Lead { steps, has_missed },
    4 => Recall,
    5 => Last,
    6 => Contrast,
});
word!(Look<T> { side: u32, steps: T, is_retry: bool, has_responded: bool, is_wide: bool });
stored_enum!(Landing, size 3, { 0 => Start, 1 => Scatter { failures }, 2 => Scan { left }, 3 => Back });
stored_enum!(Task<T>, size 1 + <Look<T>>::SIZE, {
    0 => Free,
    1 => Visit { cause, failures, confirmations },
    2 => Look(look),
    3 => Landing(landing),
});

/// Counts the experiments that were asked for.
#[derive(Clone, Copy, Debug)]
pub struct Clock<T> {
    /// Since the run began, or its plant changed.
    pub experiments: u32,
    /// When the last check ended, a point from outside was last visited, the answer was last looked
    /// around, and a restart's pace was last taken.
    pub checked: u32,
    pub audited: u32,
    pub looked: u32,
    pub paced: u32,
    /// The answer's value at that look, and the centre's at that pace.
    pub milestone: T,
    pub pace: T,
    pub checks: u8,
    /// Failures running.
    pub failures: u16,
    /// Paces running at which a restart hardly caught up with the answer.
    pub lagging: u8,
    /// The last rival was not surely better than the start.
    pub is_start_in_doubt: bool,
}

word!(Clock<T> {
    experiments: u32,
    checked: u32,
    audited: u32,
    looked: u32,
    paced: u32,
    milestone: T,
    pace: T,
    checks: u8,
    failures: u16,
    lagging: u8,
    is_start_in_doubt: bool,
});

impl<T: Float> Clock<T> {
    pub const EMPTY: Self = Self {
        experiments: 0,
        checked: 0,
        audited: 0,
        looked: 0,
        paced: 0,
        milestone: T::ZERO,
        pace: T::ZERO,
        checks: 0,
        failures: 0,
        lagging: 0,
        is_start_in_doubt: false,
    };

    /// A failure `on_the_way` shows no outage: a check would turn back every trip that crosses failures.
    pub fn tick(&mut self, has_worked: bool, on_the_way: bool) {
        self.experiments = self.experiments.wrapping_add(1);
        let failure = u16::from(!on_the_way);
        self.failures = if has_worked { 0 } else { self.failures.saturating_add(failure) };
    }

    pub fn since(&self, then: u32) -> usize {
        self.experiments.wrapping_sub(then) as usize
    }
}
