//! The gait of the round in progress, and the choice of the next.

use super::field::Field;
use super::fit::Fit;
use super::sprint::Sprint;
use super::stencil::Stencil;
use super::survey::Survey;
use super::sweep::Sweep;
use crate::math::float::Float;
use crate::method::Context;
use crate::snapshot::{stored_enum, word};
use crate::tuning::gait::*;
use crate::tuning::sprint::FIRST_NOISY_PROBE;

#[derive(Clone, Copy, Debug)]
#[repr(u32)] // So that the first variant is all zeros, and is copied by words.
pub enum Gait<T> {
    /// No round has been made from this centre or with this metric.
    Standing,
    Sweep(Sweep<T>),
    Sprint(Sprint<T>),
    Stencil(Stencil<T>),
    Survey(Survey),
    Fit(Fit<T>),
    /// A fit has given up, and no other round has been made since.
    Relieving,
}

const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

stored_enum!(Gait<T>, size 1 + larger(<Fit<T>>::SIZE, larger(<Stencil<T>>::SIZE, <Sweep<T>>::SIZE)), {
    0 => Standing,
    1 => Sweep(sweep),
    2 => Sprint(sprint),
    3 => Stencil(stencil),
    4 => Survey(survey),
    5 => Fit(fit),
    6 => Relieving,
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
}

/// What the state of the run allows the next round to be.
struct Outlook {
    is_exact: bool,
    is_inside: bool,
    /// A curvature is known.
    is_warm: bool,
    may_sprint: bool,
    may_sweep: bool,
}

impl<T: Float> Gait<T> {
    /// The gait of the next round that works on the total alone.
    pub fn choose<const N: usize, const L: usize>(
        self,
        rota: &mut Rota,
        field: &mut Field<'_, T, N, L>,
    ) -> Self {
        let outlook = self.outlook(field);
        let Outlook { is_exact, is_inside, may_sprint, may_sweep, .. } = outlook;
        let reach = field.walker.reach();
        rota.since = rota.since.saturating_add(1);
        let next = match self {
            Self::Survey(survey) if survey.patience > 0 => return self,
            Self::Standing | Self::Survey(_) | Self::Fit(_) | Self::Relieving => {
                Self::opening(&outlook, field)
            }
            Self::Sprint(sprint) if may_sprint && sprint.is_going() => return self,
            Self::Sprint(sprint) => {
                let wait = if sprint.has_paid() || L > 0 { 0 } else { rota.wait.saturating_mul(2) };
                *rota = Rota { since: 0, wait: wait.max(if L > 0 { 1 } else { WAIT }) };
                if may_sweep {
                    Self::Sweep(Sweep::LATER)
                } else if is_exact {
                    return Self::Sprint(Sprint::new(true));
                } else {
                    // The last move still teaches the metric.
                    return Self::Stencil(Stencil::enter(field, reach / field.count().sqrt()));
                }
            }
            _ if (may_sprint && rota.since >= rota.wait) || (is_exact && !is_inside) => {
                if !matches!(self, Self::Sweep(_)) {
                    return Self::Sprint(Sprint::new(true));
                }
                field.walker.set_reach(reach * field.count().rough_sqrt());
                Self::Sprint(Sprint::new(true))
            }
            Self::Sweep(_) if may_sweep => return self,
            Self::Sweep(_) => Self::Stencil(Stencil::enter(field, reach)),
            Self::Stencil(stencil) if may_sweep && !stencil.is_moving() => {
                field.walker.set_reach(stencil.width());
                Self::Sweep(Sweep::LATER)
            }
            Self::Stencil(_) => return self,
        };
        field.riders().forget_moves();
        next
    }

    fn outlook<const N: usize, const L: usize>(&self, field: &Field<'_, T, N, L>) -> Outlook {
        let Context { noise, gain, idle_rounds, is_tracking, .. } = *field.context;
        let is_exact = !field.context.is_noisy() && !is_tracking;
        let outruns_noise = gain > noise.times(OUTRUN) && noise > T::ZERO;
        let is_clear = match self {
            _ if is_exact => true,
            _ if cfg!(vmrp_without = "outrunning-noise") || is_tracking => false,
            Self::Stencil(stencil) => outruns_noise && !stencil.is_moving(),
            _ => outruns_noise || (noise == T::ZERO && L == 0),
        };
        let is_inside = field.walker.aim.origin.excess() == T::ZERO;
        let is_warm = field.walker.curvature().is_some();
        let is_far_above_noise =
            noise.times(SWEEP_ABOVE) < field.walker.value() && idle_rounds < SWEEP_IDLE_ROUNDS;
        Outlook {
            is_exact,
            is_inside,
            is_warm,
            may_sprint: is_clear && (Sprint::is_possible(field) || (L > 0 && !is_warm)),
            may_sweep: is_inside && (is_exact || (L == 0 && !is_tracking && is_far_above_noise)),
        }
    }

    /// The first round from a new centre, or with a new metric.
    fn opening<const N: usize, const L: usize>(
        outlook: &Outlook,
        field: &mut Field<'_, T, N, L>,
    ) -> Self {
        let Outlook { is_exact, is_inside, is_warm, may_sprint, .. } = *outlook;
        let (context, walker) = (field.context, &*field.walker);
        // A sprint learns where the limits are from the fewest and the shortest probes.
        let needs_planes = L > 0 && !is_warm && !context.is_tracking;
        let is_above_noise = context.noise.times(FIRST_SWEEP_ABOVE) < walker.value().abs();
        if (is_exact && (may_sprint || !is_inside)) || needs_planes {
            Self::Sprint(Sprint::new(!is_warm))
        } else if is_exact && is_warm {
            Self::Sweep(Sweep::LATER)
        } else if is_exact || (!is_warm && L == 0 && is_above_noise) {
            Self::Sweep(Sweep::FIRST)
        } else {
            let width = walker.reach().times(if L > 0 { FIRST_NOISY_PROBE } else { 1.0 });
            Self::Stencil(Stencil::enter(field, width))
        }
    }
}
