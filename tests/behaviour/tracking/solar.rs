//! Tracking a solar panel's best voltage. Every query is applied, so the queries are judged.

use std::f32::consts::TAU;
use std::ops::Range;

use crate::in_f32::*;

const LENGTH: usize = 4000;
const NOISE: f32 = 0.02;

struct Panel {
    dark: Range<usize>,
}

impl Panel {
    fn power(&self, k: usize, volts: f32) -> f32 {
        let wave = |period: f32| (TAU * k as f32 / period).sin();
        let light = if self.dark.contains(&k) { 0.0 } else { 0.7 + 0.3 * wave(1500.0) };
        let open = 38.0 + 4.0 * wave(2000.0);
        light * volts * (1.0 - ((volts - open) / 2.5).exp()).max(0.0)
    }

    /// What the best voltage, to a fiftieth of a volt, would yield from `first` on.
    fn available(&self, first: usize) -> f64 {
        let most = |k| (1300..1900).map(|i| self.power(k, 0.02 * i as f32)).fold(0.0, f32::max);
        (first..LENGTH).map(|k| f64::from(most(k))).sum()
    }

    fn harvest(&self, first: usize, voltages: &[f32]) -> f64 {
        (first..LENGTH).map(|k| f64::from(self.power(k, voltages[k]))).sum()
    }

    fn track(&self, seed: u64) -> Vec<f32> {
        let config = config(&[from(25.0).bounds(0.0, 45.0)]).maximize().on_stall(Stall::Track);
        let (mut voltages, mut counts) = (Vec::new(), 0..);
        run(config, seed, LENGTH, |&[volts, ..], e| {
            voltages.push(volts);
            self.power(counts.next().unwrap(), volts) + NOISE * e.normal()
        });
        voltages
    }

    /// Keeps striding one way until the power falls.
    fn perturb_and_observe(&self, seed: u64) -> Vec<f32> {
        let mut chance = Chance::new(seed);
        let (mut volts, mut stride, mut last) = (25.0_f32, 0.3, f32::NEG_INFINITY);
        let mut voltages = Vec::new();
        for k in 0..LENGTH {
            voltages.push(volts);
            let power = self.power(k, volts) + NOISE * chance.normal();
            if power < last {
                stride = -stride;
            }
            (volts, last) = ((volts + stride).clamp(0.0, 45.0), power);
        }
        voltages
    }
}

#[test]
fn harvests_nearly_as_much_as_perturb_and_observe() {
    let panel = Panel { dark: 0..0 };
    let available = panel.available(100);
    let share = |method: fn(&Panel, u64) -> Vec<f32>| {
        seeds(20).map(|seed| panel.harvest(100, &method(&panel, seed)) / available).sum::<f64>()
            / fewer(20) as f64
    };
    let (ours, theirs) = (share(Panel::track), share(Panel::perturb_and_observe));
    println!("a solar panel: {ours:.5} harvested, and {theirs:.5} by perturb-and-observe");
    assert!(theirs > 0.999, "the baseline is broken");
    assert!(ours >= 0.995 * theirs, "{ours} against {theirs}");
}

#[test]
fn recovers_from_a_dark_spell() {
    let panel = Panel { dark: 1000..1300 };
    let available = panel.available(1400);
    assert_passes(95, |seed| {
        let share = panel.harvest(1400, &panel.track(seed)) / available;
        require!(share >= 0.99, share);
        Ok(())
    });
}
