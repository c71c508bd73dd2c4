//! The gait of the round in progress, and the choice of the next.

use super::field::Field;
use super::fit::Fit;
use super::sprint::Sprint;
use super::stencil::Stencil;
use super::survey::Survey;
use super::sweep::Sweep;
use crate::math::float::Float;
use crate::snapshot::{stored_enum, word};
use crate::tuning::k;
use crate::tuning::noise::OUTRUN;
use crate::tuning::sprint::WAIT;

#[derive(Clone, Copy, Debug)]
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

impl<T: Float> Gait<T> {
    /// The gait of the next round that works on the total alone.
    pub fn choose<const N: usize, const L: usize>(
        self,
        rota: &mut Rota,
        field: &mut Field<'_, T, N, L>,
    ) -> Self {
        let context = field.context;
        let is_exact = !context.is_noisy() && !context.is_tracking;
        let outruns = |deviations: f32| {
            context.gain > context.noise.times(deviations) && context.noise > T::ZERO
        };
        let is_clear = match self {
            _ if is_exact => true,
            _ if cfg!(vmrp_without = "outrunning-noise") || context.is_tracking => false,
            Self::Stencil(stencil) => outruns(k(42, OUTRUN)) && !stencil.is_moving(),
            _ => outruns(k(43, OUTRUN)) || (context.noise == T::ZERO && L == 0),
        };
        let may_sprint = is_clear
            && (Sprint::is_possible(field) || (L > 0 && field.walker.curvature().is_none()));
        let is_inside = field.walker.aim.origin.excess() == T::ZERO;
        let may_sweep = is_inside
            && (is_exact
                || (L == 0
                    && !context.is_tracking
                    && context.noise.times(k(104, 64.0)) < field.walker.value()
                    && f32::from(context.idle_rounds) < k(105, 32.0)));
        rota.since = rota.since.saturating_add(1);
        match self {
            Self::Survey(survey) if survey.patience > 0 => self,
            Self::Standing | Self::Survey(_) | Self::Fit(_) | Self::Relieving => {
                field.riders().forget_moves();
                let is_warm = field.walker.curvature().is_some();
                if (is_exact && (may_sprint || !is_inside))
                    || (L > 0 && !is_warm && !context.is_tracking && k(114, 0.3) > 0.0)
                {
                    Self::Sprint(Sprint::new(!is_warm))
                } else if is_exact && is_warm {
                    Self::Sweep(Sweep::LATER)
                } else if is_exact
                    || (!is_warm
                        && L == 0
                        && context.noise.times(k(45, 20.0)) < field.walker.value().abs())
                {
                    Self::Sweep(Sweep::FIRST)
                } else {
                    Self::Stencil(Stencil::enter(
                        field,
                        field.walker.reach().times(if L > 0 { k(46, 0.3) } else { k(47, 1.0) }),
                    ))
                }
            }
            Self::Sprint(sprint) if may_sprint && sprint.is_going() => self,
            Self::Sprint(sprint) => {
                let wait = if sprint.has_paid() || L > 0 { 0 } else { rota.wait.saturating_mul(2) };
                *rota = Rota { since: 0, wait: wait.max(if L > 0 { 1 } else { WAIT }) };
                if may_sweep {
                    field.riders().forget_moves();
                    Self::Sweep(Sweep::LATER)
                } else if is_exact {
                    Self::Sprint(Sprint::new(true))
                } else {
                    Self::Stencil(Stencil::enter(
                        field,
                        field.walker.reach() / field.count().sqrt().times(k(48, 1.0)),
                    ))
                }
            }
            _ if (may_sprint && rota.since >= rota.wait) || (is_exact && !is_inside) => {
                if let Self::Sweep(_) = self {
                    field.walker.set_reach(field.walker.reach() * field.count().rough_sqrt());
                    field.riders().forget_moves();
                }
                Self::Sprint(Sprint::new(true))
            }
            Self::Sweep(_) if may_sweep => self,
            Self::Sweep(_) => {
                field.riders().forget_moves();
                Self::Stencil(Stencil::enter(field, field.walker.reach().times(k(49, 1.0))))
            }
            Self::Stencil(stencil) if may_sweep && !stencil.is_moving() => {
                field.riders().forget_moves();
                field.walker.set_reach(stencil.width());
                Self::Sweep(Sweep::LATER)
            }
            Self::Stencil(_) => self,
        }
    }
}
