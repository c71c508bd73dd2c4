//! Stands in for the device: a landscape, read through a sensor, with a flaw or none.

use kit::dice::Dice;
use kit::tuner::Reply;

use crate::case::Case;
use crate::flaw::Flaw;
use crate::landscape::Landscape;
use crate::limit;

pub struct Rig {
    pub land: Landscape,
    pub experiments: usize,
    case: Case,
    dice: Dice,
    actuators: Vec<f64>,
    last_value: f64,
    /// In deviations. `None` before the first experiment.
    slow_noise: Option<f64>,
}

impl Rig {
    pub fn new(case: Case) -> Self {
        let (land, dice) = case.draw();
        let (actuators, last_value) =
            (land.start.clone(), case.sensor.typical(land.cost(&land.start)));
        Self { land, experiments: 0, case, dice, actuators, last_value, slow_noise: None }
    }

    /// Without noise or flaw. NaN where the experiment fails.
    pub fn cost(&self, point: &[f64]) -> f64 {
        if self.case.has_limit() {
            limit::pressed_cost(&self.land, point)
        } else {
            self.land.cost(point)
        }
    }

    pub fn breaks_limit(&self, point: &[f64]) -> bool {
        self.case.has_limit() && limit::excess(&self.land, point) > 0.0
    }

    /// How far one ordinary reading of a point of this cost strays.
    pub fn spread(&mut self, cost: f64) -> f64 {
        let fresh = self.case.sensor.read(cost, 0.0, &mut self.dice).spread;
        match self.case.flaw {
            Some(Flaw::SlowNoise { deviation, .. }) => fresh.hypot(deviation),
            _ => fresh,
        }
    }

    /// # Panics
    /// If `point` is outside the bounds.
    pub fn measure(&mut self, point: &[f64]) -> Reply {
        assert!(self.land.contains(point), "{point:?} is out of bounds");
        self.move_toward(point);
        let turn = self.experiments as f64 / self.case.n as f64;
        self.experiments += 1;
        let fresh = self.case.sensor.read(self.cost(&self.actuators), turn, &mut self.dice).value;
        let cost = self.distort(fresh);
        Reply { limits: self.gauge(point).into_iter().collect(), ..cost.into() }
    }

    fn move_toward(&mut self, point: &[f64]) {
        let play = match self.case.flaw {
            Some(Flaw::Backlash(steps)) => steps * self.land.step,
            _ => 0.0,
        };
        for (actuator, setting) in self.actuators.iter_mut().zip(point) {
            *actuator = actuator.clamp(setting - play, setting + play);
        }
    }

    fn distort(&mut self, value: f64) -> f64 {
        match self.case.flaw {
            _ if value.is_nan() => value,
            Some(Flaw::Lag(share)) => {
                (1.0 - share) * value + share * std::mem::replace(&mut self.last_value, value)
            }
            Some(Flaw::SlowNoise { deviation, correlation }) => {
                let draw = self.dice.normal();
                let next = |last| correlation * last + (1.0 - correlation.powi(2)).sqrt() * draw;
                value + deviation * *self.slow_noise.insert(self.slow_noise.map_or(draw, next))
            }
            _ => value,
        }
    }

    fn gauge(&mut self, point: &[f64]) -> Option<f64> {
        let Some(Flaw::Limit(show)) = self.case.flaw else { return None };
        Some(show(limit::excess(&self.land, point) + limit::NOISE * self.dice.normal()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::Plan;
    use crate::flaw::FLAWS;
    use kit::summary::mean;

    /// With an exact sensor, so that only the flaw shows.
    fn bowl_with(flaw: &str) -> Rig {
        let flaw = FLAWS.into_iter().find(|found| found.0 == flaw).map(|found| found.1);
        Rig::new(Case { flaw, ..Case::named("bowl", "exact", 2, 0).unwrap() })
    }

    #[test]
    fn a_lagging_reading_settles_at_its_first_repeat() {
        let mut rig = bowl_with("lag");
        let optimum = rig.land.optimum.clone();
        for expected in [0.8, 0.1] {
            assert!((rig.measure(&optimum).cost - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn an_actuator_with_backlash_stops_short_from_either_side() {
        let mut rig = bowl_with("backlash");
        for (setting, reached) in [(0.01, 0.0), (1.0, 0.98), (0.5, 0.52)] {
            let expected = rig.cost(&[reached; 2]) + 0.1;
            assert!((rig.measure(&[setting; 2]).cost - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn slow_noise_has_its_deviation_and_correlation() {
        let mut rig = bowl_with("slow-noise");
        let errors: Vec<_> = (0..50_000).map(|_| rig.measure(&[0.0; 2]).cost - 1.1).collect();
        let covariance = |lag| mean(errors.iter().zip(&errors[lag..]).map(|(a, b)| a * b));
        assert!((covariance(0).sqrt() - 0.03).abs() < 0.002);
        assert!((covariance(1) / covariance(0) - 0.95).abs() < 0.01);
    }

    #[test]
    fn gauges_hide_how_far_inside_a_point_is() {
        assert_eq!(bowl_with("clipped").measure(&[0.0; 2]).limits, [0.0]);
        assert_eq!(bowl_with("pass-fail").measure(&[0.0; 2]).limits, [-1.0]);
        assert!(bowl_with("clipped").measure(&[9.0; 2]).limits[0] > 1.5);
        assert_eq!(bowl_with("pass-fail").measure(&[9.0; 2]).limits, [1.0]);
    }

    #[test]
    fn every_optimum_costs_nothing_and_the_cost_falls_past_a_limit() {
        for case in (Plan { sizes: vec![2, 6], seeds: 20, first_seed: 0 }).with_each_flaw() {
            let rig = Rig::new(case);
            let Landscape { start, optimum, .. } = &rig.land;
            assert!(rig.cost(optimum).abs() < 1e-12, "{:?}", case.names);
            assert!(!rig.breaks_limit(optimum) && !rig.breaks_limit(start), "{:?}", case.names);
            // A kink and a bound hold against the slope by themselves.
            if case.has_limit() && !["kink", "on-bound"].contains(&case.names[0]) {
                let past: Vec<_> =
                    optimum.iter().zip(start).map(|(o, s)| o + 1e-4 * (o - s)).collect();
                assert!(rig.breaks_limit(&past) && rig.cost(&past) < 0.0, "{:?}", case.names);
            }
        }
    }
}
