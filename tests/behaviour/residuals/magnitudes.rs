//! Tiny amplitudes and far offsets fit as well as the float type allows.

use super::support::*;

#[test]
fn a_narrow_peak_far_from_zero_has_true_bars() {
    let peak = |[height, centre, width]: [Real; 3], i: Real| {
        height / (1.0 + ((1550.0 + 0.16 * (i - 10.0) - centre) / width).powi(2))
    };
    let data = |i| peak([2.0, 1550.12, 0.4], i) + 0.02 * scatter(i);
    assert_passes(95, |seed| {
        let config = config(&[1.5, 1550.0, 0.6].map(Param::new));
        let run = fit(config, seed, 5000, |x, _| samples(|i| peak(head(x), i) - data(i)));
        let is_near = |(bar, right): (&Real, Real)| (0.5..=2.0).contains(&(bar / right));
        let are_true = |bars: Point| bars.iter().zip([0.0114, 0.00229, 0.00333]).all(is_near);
        require!(run.uncertainty().is_some_and(are_true), run.uncertainty(), run.solution());
        Ok(())
    });
}

#[test]
fn a_tiny_amplitude_is_fitted_to_a_thousandth_within_200_experiments() {
    let errors = |&[amplitude, time, ..]: &Point| {
        samples(|i| amplitude * (-0.25 * i / time).exp() - 3e-7 * (-0.125 * i).exp())
    };
    assert_passes(95, |seed| {
        let run = fit(config(&[1e-7, 1.0].map(Param::new)), seed, 200, |x, _| errors(x));
        let [amplitude, time, ..] = answer(&run);
        require!(gap(&[amplitude / 3e-7, time / 2.0], &[1.0; 2]) <= 1e-3, amplitude, time);
        Ok(())
    });
}
