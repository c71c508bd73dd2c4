//! The gait of the round in progress, and the choice of the next.

use super::field::Field;
use super::sprint::Sprint;
use super::survey::Survey;
use super::sweep::Sweep;
use crate::math::float::Float;
use crate::method::rounds::Context;
use crate::snapshot::{stored_enum, word};
use crate::tuning::gait::*;

#[derive(Clone, Copy, Debug)]
#[repr(u32)] // So that the first variant is all zeros, and is copied by words.
pub enum Gait<T> {
    /// No round has been made from this centre or with this metric.
    Standing,
    Sweep(Sweep<T>),
    Sprint(Sprint<T>),
    Survey(Survey),
}

stored_enum!(Gait<T>, size 1 + <Sweep<T>>::SIZE, {
    0 => Standing,
    1 => Sweep(sweep),
    2 => Sprint(sprint),
    3 => Survey(survey),
});

/// When to try sprints again.
#[derive(Clone, Copy, Debug)]
pub struct Rota {
    /// Other rounds since the last sprint, and how many the next one waits for.
    since: u8,
    wait: u8,
}

word!(Rota { since: u8, wait: u8 });

impl Rota {
    pub const EMPTY: Self = Self { since: 0, wait: 0 };
    pub const AFTER_A_SWEEP: Self = Self { since: 0, wait: 2 };
}

impl<T: Float> Gait<T> {
    /// The gait of the next round.
    pub fn choose<const N: usize>(self, rota: &mut Rota, field: &mut Field<'_, T, N>) -> Self {
        let Context { noise, gain, .. } = *field.context;
        let is_clear = noise == T::ZERO || gain > noise.times(OUTRUN);
        let may_sprint = is_clear && Sprint::is_possible(field);
        rota.since = rota.since.saturating_add(1);
        let next = match self {
            Self::Survey(survey) if survey.patience > 0 => return self,
            Self::Standing | Self::Survey(_) => match field.walker.curvature() {
                None => Self::Sweep(Sweep::FIRST),
                Some(_) if may_sprint => Self::Sprint(Sprint::new(false)),
                Some(_) => Self::Sweep(Sweep::LATER),
            },
            Self::Sprint(sprint) if may_sprint && sprint.is_going() => return self,
            Self::Sprint(sprint) => {
                let wait = if sprint.has_paid() { 0 } else { rota.wait.saturating_mul(2) };
                *rota = Rota { since: 0, wait: wait.max(WAIT) };
                Self::Sweep(Sweep::LATER)
            }
            Self::Sweep(_) if may_sprint && rota.since >= rota.wait => {
                field.walker.set_reach(field.walker.reach() * field.count().rough_sqrt());
                Self::Sprint(Sprint::new(true))
            }
            Self::Sweep(_) => return self,
        };
        field.riders().forget_moves();
        next
    }
}
