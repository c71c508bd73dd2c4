//! Tracking costs nothing while the plant is steady.

use crate::in_f32::*;

/// The queries of a run from a random start.
fn queries(
    policy: Stall,
    seed: u64,
    length: usize,
    noise: f32,
    cost: fn(&Point) -> f32,
) -> Vec<Point> {
    let mut chance = Chance::new(seed);
    let params = [(); 3].map(|()| from(chance.between(-2.0, 3.0)));
    let mut optimizer = Tuner::new(config(&params).seed(seed).on_stall(policy)).unwrap();
    drive(&mut optimizer, length, |point| cost(point) + noise * chance.normal())
}

#[track_caller]
fn assert_asks_what_stop_asks(noise: f32, cost: fn(&Point) -> f32) {
    assert_passes(100, |seed| {
        let stop = queries(Stall::Stop, seed, 1000, noise, cost);
        let track = queries(Stall::Track, seed, stop.len(), noise, cost);
        let parting = (0..stop.len()).find(|&k| track.get(k) != stop.get(k));
        require!(parting.is_none(), parting, stop.len());
        Ok(())
    });
}

#[test]
fn track_asks_what_stop_asks_until_the_first_stall_of_an_exact_run() {
    assert_asks_what_stop_asks(0.0, |point| bent_valley(point) + (point[2] - 1.0).powi(2));
}

#[test]
fn track_asks_what_stop_asks_until_the_first_stall_of_a_noisy_run() {
    assert_asks_what_stop_asks(0.01, bowl);
}

#[test]
fn an_exact_plant_is_not_jolted_after_the_stall() {
    assert_passes(100, |seed| {
        let stall = queries(Stall::Stop, seed, 1000, 0.0, bowl).len();
        let track = queries(Stall::Track, seed, stall + 500, 0.0, bowl);
        let widest = track[stall..].iter().map(|point| gap(point, &[1.0; N])).fold(0.0, f32::max);
        require!(widest <= 0.1, widest);
        Ok(())
    });
}

#[test]
fn a_noisy_plant_is_probed_no_wider_than_its_noise_needs() {
    const NOISE: f32 = 0.01;
    assert_passes(95, |seed| {
        let stall = queries(Stall::Stop, seed, 3000, NOISE, bowl).len();
        let track = queries(Stall::Track, seed, stall + 1000, NOISE, bowl);
        let losses: Vec<_> = track[stall..].iter().map(|point| bowl(point) / NOISE).collect();
        let mean = losses.iter().sum::<f32>() / losses.len() as f32;
        let worst = losses.iter().copied().fold(0.0, f32::max);
        require!(mean <= 3.0 && worst <= 30.0, mean, worst);
        Ok(())
    });
}
