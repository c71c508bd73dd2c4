//! Makes one run, and judges its answers by the true cost.

use crate::case::Case;
use crate::landscape::Landscape;
use crate::rig::Rig;
use crate::tuner::Tuner;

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

pub fn judge(case: Case, tuner: &mut dyn Tuner) -> Verdict {
    let mut rig = Rig::new(case);
    let first = rig.cost(&rig.land.start);

    let [mut harmed, mut lied, mut quit, mut strayed] = [false; 4];
    let digits = BUDGETS.map(|budget| {
        while rig.experiments < budget * case.n && !tuner.status().is_done() {
            let point = tuner.ask(case.n);
            strayed |= is_astray(&rig.land, &point);
            tuner.tell(rig.measure(&point));
        }
        let stopped = rig.experiments < budget * case.n;
        let answer = tuner.answer(case.n);
        let (cost, outside) = (rig.cost(&answer.point), rig.breaks_limit(&answer.point));
        let (typical, spread) = (case.sensor.typical(cost), rig.spread(cost));
        harmed |= outside || cost.is_nan() || cost > first + NOTICEABLE;
        lied |= answer.value.is_some_and(|value| (value - typical).abs() > LIE * spread);
        lied |= outside && answer.meets_limits;
        quit |= stopped && cost > NOTICEABLE;
        digits_of(if outside { f64::NAN } else { cost })
    });
    Verdict { digits, faults: [harmed, lied, quit, strayed] }
}

pub fn digits_of(cost: f64) -> f64 {
    if cost.is_nan() { -1.0 } else { -cost.clamp(1e-4, 10.0).log10() }
}

fn is_astray(land: &Landscape, point: &[f64]) -> bool {
    point.iter().zip(&land.start).any(|(x, start)| (x - start).abs() > ASTRAY * land.step)
}

#[cfg(test)]
mod tests {
    use vmrp::Status;

    use super::*;
    use crate::flaw::Flaw;
    use crate::rig::Readings;
    use crate::tuner::Answer;

    /// Stops at once, with this answer.
    impl Tuner for Answer {
        fn status(&self) -> Status {
            Status::Converged
        }

        fn ask(&self, _: usize) -> Vec<f64> {
            self.point.clone()
        }

        fn tell(&mut self, _: Readings) {}

        fn answer(&self, _: usize) -> Answer {
            Answer { point: self.point.clone(), ..*self }
        }
    }

    /// Of an answer this `share` of the way from the start to the optimum, in a bowl with a limit.
    fn faults(share: f64, value: Option<f64>, meets_limits: bool) -> Vec<&'static str> {
        let flaw = Some(Flaw::Limit(f64::signum));
        let case = Case { flaw, ..Case::named("bowl", "faint", 2, 0).unwrap() };
        let point = case.draw().0.optimum.iter().map(|x| share * x).collect();
        let verdict = judge(case, &mut Answer { point, value, meets_limits });
        FAULTS
            .into_iter()
            .zip(verdict.faults)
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
