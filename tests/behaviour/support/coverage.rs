//! The measure of error bars: two of them either way cover the truth in 90 to 99% of runs.

use std::array::from_fn;

use super::{Reader, Real, answer, fewer, report};

/// Enough to put a true 95% four standard errors inside the range.
const RUNS: u64 = 500;

/// An error, and its reported standard error. One that is not known covers nothing.
pub type Claim = (Real, Option<Real>);

pub fn parameter_claims<const K: usize, const R: usize, const L: usize>(
    run: &Reader<R, L>,
    optimum: &[Real; K],
) -> [Claim; K] {
    let (point, bars) = (answer(run), run.uncertainty());
    from_fn(|i| (point[i] - optimum[i], bars.map(|bars| bars[i])))
}

#[track_caller]
pub fn assert_covers<const K: usize>(claims_for: impl Fn(u64) -> [Claim; K]) {
    assert_covers_up_to(0.99, claims_for);
}

/// A quick run that misses the range, which in so few may be chance, goes on to the full count.
#[track_caller]
pub fn assert_covers_up_to<const K: usize>(most: f64, claims_for: impl Fn(u64) -> [Claim; K]) {
    let mut claims = Vec::new();
    for runs in [fewer(RUNS), RUNS] {
        claims.extend((claims.len() as u64..runs).map(&claims_for));
        let shares_within = |bars: Real| -> [f64; K] {
            let covers = |(error, bar): Claim| bar.is_some_and(|bar| error.abs() <= bars * bar);
            from_fn(|i| claims.iter().filter(|run| covers(run[i])).count() as f64 / runs as f64)
        };
        let (shares, inner) = (shares_within(2.0), shares_within(0.75));
        let unknown = claims.iter().filter(|run| run.iter().any(|claim| claim.1.is_none())).count();
        let figure = format!(
            "covered in {shares:?}, by 0.75 bars in {inner:?}, and unknown in {unknown} of {runs} runs"
        );
        report(&figure);
        // Bars that are 2.6 times too wide cover 95% by three quarters of themselves.
        if shares.iter().all(|share| (0.9..=most).contains(share))
            && inner.iter().all(|&share| share <= 0.95)
        {
            return;
        }
        // A true 90% is seldom below 80% in a hundred runs.
        assert!(runs < RUNS && shares.iter().all(|&share| share >= 0.8), "{figure}");
    }
}
