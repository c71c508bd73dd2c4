//! Makes one run, and judges its answers by the true cost.

use kit::tuner::Tuner;

use crate::case::{CAPACITY, Case};
use crate::landscape::Landscape;
use crate::rig::Rig;

/// Evaluations for each parameter at which the answer is judged.
pub const BUDGETS: [usize; 3] = [20, 50, 200];
pub const FAULTS: [&str; 4] = ["harmed", "lied", "quit", "strayed"];

/// A cost that a user would notice, where the start's is 1.
const NOTICEABLE: f64 = 0.25;
/// In spreads of one reading.
const LIE: f64 = 4.0;
/// In steps from the start. An optimum lies within 4.
const ASTRAY: f64 = 30.0;

pub struct Verdict {
    /// At each of [`BUDGETS`], from −1 to 4.
    pub digits: [f64; BUDGETS.len()],
    /// Whether the run showed each of [`FAULTS`].
    pub faults: [bool; FAULTS.len()],
}

/// The recommended point, and what is claimed for it.
struct Claim<'a> {
    point: &'a [f64],
    value: Option<f64>,
    meets_limits: bool,
    /// The run ended before its budget did.
    has_stopped: bool,
}

pub fn judge(case: Case, mut tuner: impl Tuner<CAPACITY>) -> Verdict {
    let (mut rig, mut faults) = (Rig::new(case), [false; FAULTS.len()]);
    let digits = BUDGETS.map(|budget| {
        let mut strayed = false;
        while rig.experiments < budget * case.n && !tuner.status().is_done() {
            let point = &tuner.ask().point[..case.n];
            strayed |= is_astray(&rig.land, point);
            tuner.tell(&rig.measure(point));
        }
        let answer = tuner.solution();
        let claim = Claim {
            point: &answer.point[..case.n],
            value: answer.value,
            meets_limits: tuner.limits().is_some_and(|limits| limits.iter().all(|&x| x <= 0.0)),
            has_stopped: rig.experiments < budget * case.n,
        };
        let [harmed, lied, quit] = claim.faults(case, &mut rig);
        faults.iter_mut().zip([harmed, lied, quit, strayed]).for_each(|(ever, now)| *ever |= now);
        digits_of(if rig.breaks_limit(claim.point) { f64::NAN } else { rig.cost(claim.point) })
    });
    Verdict { digits, faults }
}

impl Claim<'_> {
    /// The first three of [`FAULTS`].
    fn faults(&self, case: Case, rig: &mut Rig) -> [bool; 3] {
        let (cost, outside) = (rig.cost(self.point), rig.breaks_limit(self.point));
        let (typical, spread) = (case.sensor.typical(cost), rig.spread(cost));
        let is_off = self.value.is_some_and(|value| (value - typical).abs() > LIE * spread);
        [
            outside || cost.is_nan() || cost > rig.cost(&rig.land.start) + NOTICEABLE,
            is_off || (outside && self.meets_limits),
            self.has_stopped && cost > NOTICEABLE,
        ]
    }
}

pub fn digits_of(cost: f64) -> f64 {
    if cost.is_nan() { -1.0 } else { -cost.clamp(1e-4, 10.0).log10() }
}

fn is_astray(land: &Landscape, point: &[f64]) -> bool {
    point.iter().zip(&land.start).any(|(x, start)| (x - start).abs() > ASTRAY * land.step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flaw::Flaw;

    /// Of an answer this `share` of the way from the start to the optimum, in a bowl with a limit.
    fn faults(share: f64, value: Option<f64>, meets_limits: bool) -> Vec<&'static str> {
        let flaw = Some(Flaw::Limit(f64::signum));
        let case = Case { flaw, ..Case::named("bowl", "faint", 2, 0).unwrap() };
        let point = &Vec::from_iter(case.draw().0.optimum.iter().map(|x| share * x));
        let claim = Claim { point, value, meets_limits, has_stopped: true };
        FAULTS
            .into_iter()
            .zip(claim.faults(case, &mut Rig::new(case)))
            .filter_map(|(name, seen)| seen.then_some(name))
            .collect()
    }

    #[test]
    fn each_fault_of_an_answer_is_counted() {
        assert!(faults(1.0, Some(0.1), true).is_empty());
        assert_eq!(faults(1.0, Some(0.09), true), ["lied"]);
        assert_eq!(faults(0.0, Some(1.1), true), ["quit"]);
        assert_eq!(faults(-1.0, None, true), ["harmed", "quit"]);
        assert_eq!(faults(1.01, None, false), ["harmed"]);
        assert_eq!(faults(1.01, None, true), ["harmed", "lied"]);
    }
}
