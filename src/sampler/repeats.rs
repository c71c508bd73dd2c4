//! Two readings of a point, and a third if they disagree. Their spread renews the noise.

use super::readings::blend;
use super::{Observation, Outcome, Phase, Readings, Recent, Report, Sampler, Tally, difference};
use crate::math::float::Float;
use crate::math::vector;
use crate::tuning::noise::{COARSE_GRAINS, GAP_RATIO};

impl<T: Float, const N: usize, const R: usize, const L: usize> Sampler<T, N, R, L> {
    pub(super) fn repeat(
        &mut self,
        new: &Readings<T, R, L>,
        recent: &Recent<T>,
    ) -> Report<T, R, L> {
        let mut seen = Observation::single(new);
        if R > 0 && self.holds_last && self.last == self.goal {
            let apart = vector::difference(&new.residuals, &self.held.residuals);
            seen.scatter = Some(vector::safe_length(&apart));
        }
        let pending = |has_dissent| Report { outcome: Outcome::Pending, has_dissent };
        let gaps = match self.phase {
            Phase::Second { attempts, is_fresh } => {
                if !self.noise.explains(&self.first, &new.tally()) {
                    self.phase = Phase::Third { attempts, is_fresh };
                    return pending(true);
                }
                if is_fresh {
                    self.average(&mut seen);
                }
                let gap = |i: usize| difference(self.first.limits[i], new.limits[i]);
                Tally {
                    value: difference(self.first.value, new.value),
                    limits: core::array::from_fn(gap),
                }
            }
            Phase::Third { is_fresh, .. } => self.outvote(&mut seen, is_fresh, recent),
            Phase::First { attempts } => {
                (self.phase, self.first) =
                    (Phase::Second { attempts, is_fresh: true }, new.tally());
                return pending(false);
            }
            Phase::Trial | Phase::Retrial => return pending(false),
        };
        self.noise.observe(&gaps, seen.value(), recent.memory, recent.is_coarse);
        Report { outcome: Outcome::Seen(seen), has_dissent: false }
    }

    /// Makes `seen` the mean of itself and the reading before.
    fn average(&self, seen: &mut Observation<T, R, L>) {
        seen.cost = blend(seen.cost, self.held.cost(), T::of(0.5));
        seen.readings.blend(&self.held, T::of(0.5));
        seen.count = 2;
    }

    /// The median of three readings outvotes one wild one, and follows a lasting change. Returns
    /// the gaps that noise accounts for.
    fn outvote(
        &mut self,
        seen: &mut Observation<T, R, L>,
        is_fresh: bool,
        recent: &Recent<T>,
    ) -> Tally<T, L> {
        let (first, second, third) = (self.first, self.held, seen.readings);
        // One step of a coarse sensor is noise, though the other two readings agree exactly.
        let quantum =
            if recent.is_coarse { self.noise.grain().times(COARSE_GRAINS) } else { T::ZERO };
        let known = self.noise.at(third.value);
        let (value, gap) = vote([first.value, second.value, third.value], is_fresh, known, quantum);
        if (second.value - value).abs() < (third.value - value).abs() {
            (seen.readings, seen.cost) = (second, second.cost());
        }
        if (second.value - third.value).abs() > gap.times(GAP_RATIO) {
            seen.scatter = None;
        }
        let mut gaps = Tally { value: gap, limits: [T::ZERO; L] };
        for i in 0..L {
            let limits = [first.limits[i], second.limits[i], third.limits[i]];
            (seen.readings.limits[i], gaps.limits[i]) =
                vote(limits, is_fresh, self.noise.of_limits[i], T::ZERO);
        }
        (seen.readings.value, seen.count) = (value, 2);
        gaps
    }
}

/// The median, and the gap between two readings that is to be put down to noise. `known` is σ so
/// far, and a gap up to `quantum` is never wild.
#[inline(never)]
fn vote<T: Float>([a, b, c]: [T; 3], is_fresh: bool, known: T, quantum: T) -> (T, T) {
    let median = c.within(a.at_most(b), a.at_least(b));
    let below = difference(median, a.at_most(b).at_most(c));
    let above = difference(median, a.at_least(b).at_least(c));
    let (near, far) = (below.at_most(above), below.at_least(above));
    if near == T::ZERO && far <= quantum {
        return (median, far);
    }
    // The range of three readings is on average 1.5 times the gap between two.
    let gap = if is_fresh { (near + far).times(1.0 / 1.5) } else { difference(b, c) };
    (median, gap.at_most(near.at_least(known).times(GAP_RATIO)).at_most(T::HUGE))
}
