//! Error bars and predictions are there, and cover.

use std::array::from_fn;

use vmrp::{Config, Optimizer, Param};

use crate::support::{at_most, boxed, fault_unless, fit, has_true_bars, inside};

#[test]
fn error_bars_cover_the_optimum_of_a_curved_valley() {
    at_most(6, 60, |seed, dice| {
        let [a, b] = inside(dice);
        let valley = |&[x, y]: &[f64; 2]| (x - a + (y - b).powi(2)).powi(2) + 0.1 * (y - b).powi(2);
        let mut optimizer = Optimizer::new(boxed(seed).budget(100)).unwrap();
        let [x, y] = *optimizer.run(|x| valley(x) + 0.01 * dice.normal()).point();
        let Some([of_x, of_y]) = optimizer.uncertainty() else { return Some("no bars".into()) };
        let errors = ((x - a).abs() / of_x).max((y - b).abs() / of_y);
        (errors > 3.0).then(|| format!("off by {errors:.1} bars"))
    });
}

/// A place and a common range offset, from 16 beacons.
#[test]
fn a_converged_position_fix_comes_with_error_bars() {
    let range = |k: usize, [x, y, z, offset]: [f64; 4]| {
        let k = k as f64;
        let beacon = [600.0 * (2.4 * k).cos(), 420.0 * (2.4 * k).sin(), 300.0 * (1.1 * k).sin()];
        (x - beacon[0]).hypot(y - beacon[1]).hypot(z - beacon[2]) + offset
    };
    let measured =
        |k: usize| range(k, [900.0, 1400.0, 1800.0, 250.0]) + (1.7 * (k * k) as f64 + 0.3).sin();
    at_most(4, 40, |seed, _| {
        let config = Config::new([700.0, 1000.0, 1500.0, 0.0].map(Param::new)).residuals::<16>();
        let optimizer = fit(config.seed(seed), |point| {
            from_fn(|k| (range(k, point.map(f64::from)) - measured(k)) as f32)
        });
        let best = [899.834, 1399.304, 1795.415, 253.814];
        fault_unless(has_true_bars(&optimizer, best, [9.207, 14.787, 18.538, 24.852]), &optimizer)
    });
}

/// A magnetometer's three offsets and six soft-iron terms, from 64 samples of a field of 50.
#[test]
fn a_fit_that_converged_within_its_tolerance_comes_with_error_bars() {
    at_most(2, 20, |seed, dice| {
        let offsets: [f64; 3] = from_fn(|_| dice.within(-25.0, 25.0));
        let gains: [f64; 3] = from_fn(|_| dice.within(0.85, 1.15));
        let samples: [[f64; 3]; 64] = from_fn(|_| {
            let field: [f64; 3] = from_fn(|_| dice.normal());
            let scale = 50.0 / field[0].hypot(field[1]).hypot(field[2]);
            from_fn(|i| gains[i] * scale * field[i] + offsets[i] + 0.3 * dice.normal())
        });
        let misses = |[a, b, c, xx, yy, zz, xy, xz, yz]: [f64; 9]| {
            samples.map(|sample| {
                let [x, y, z] = [sample[0] - a, sample[1] - b, sample[2] - c];
                (xx * x + xy * y + xz * z)
                    .hypot(xy * x + yy * y + yz * z)
                    .hypot(xz * x + yz * y + zz * z)
                    - 50.0
            })
        };
        let params: [Param<f32>; 9] = from_fn(|i| match i {
            0..3 => Param::new(samples.iter().map(|sample| sample[i] as f32).sum::<f32>() / 64.0)
                .step(5.0),
            3..6 => Param::new(1.0).step(0.05),
            _ => Param::new(0.0).step(0.05),
        });
        let config = Config::new(params).residuals::<64>().tolerance(0.01).seed(seed);
        let optimizer = fit(config, |point| misses(point.map(f64::from)).map(|miss| miss as f32));
        let point = *optimizer.solution().point();
        let covers = |bars: [f32; 9]| {
            (0..3).all(|i| bars[i] < 0.3 && (point[i] - offsets[i] as f32).abs() < 4.0 * bars[i])
        };
        fault_unless(optimizer.uncertainty().is_some_and(covers), &optimizer)
    });
}

/// The height is known to about 0.006, and the prediction is asked for that far from the answer.
#[test]
fn an_exact_fit_predicts_one_error_bar_from_its_answer() {
    at_most(1, 10, |seed, dice| {
        let decay = |[height, rate]: [f64; 2], k: usize| height * (-rate * 0.2 * k as f64).exp();
        let data: [f64; 20] = from_fn(|k| decay([2.0, 0.5], k) + 0.01 * dice.normal());
        let misses =
            |point: [f64; 2]| -> [f64; 20] { from_fn(|k| (decay(point, k) - data[k]) / 0.01) };
        let config = Config::new([Param::new(1.0); 2]).residuals::<20>().budget(2000).seed(seed);
        let mut optimizer = Optimizer::new(config).unwrap();
        while !optimizer.status().is_done() {
            optimizer.tell_readings(0.0, &misses(*optimizer.ask().point()), &[]);
        }
        let [height, rate] = *optimizer.solution().point();
        let near = [height + 0.006, rate];
        let (total, told) =
            (misses(near).iter().map(|miss| miss * miss).sum::<f64>(), optimizer.predict(&near));
        (!told.is_some_and(|(value, _)| (value - total).abs() < 0.5))
            .then(|| format!("{told:?} for {total:.1}"))
    });
}
