//! A release with another work revision keeps what evaluations paid for, and goes on.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::job::{self, Tuner, config, cost, evaluate, restored, save, start, under_way};
use crate::kind::{Kind, Real};
use crate::layout::Layout;

/// `optimizer` as saved by a release whose work section is `work`.
fn upgraded<T: Real, M: Kind>(optimizer: &Tuner<T, M>, work: &[u8]) -> Tuner<T, M> {
    restored(&Layout::of::<T, M>().with_work(&save(optimizer), work))
}

for_every_kind!(
    fn a_work_section_of_any_size_is_skipped_and_the_rest_is_kept<T, M>() {
        let (optimizer, layout) = (under_way::<T, M>(), Layout::of::<T, M>());
        for work in [&[][..], &[0xFF; 7], &[0x5A; 2000]] {
            // The answer, which lags behind a best sample that is trusted, may catch up with it.
            let lagging = layout.range("answer_point").start..layout.range("trust").start;
            let [new, old] = [&upgraded(&optimizer, work), &optimizer].map(save);
            assert_eq!(new[..lagging.start], old[..lagging.start]);
            assert_eq!(new[lagging.end..layout.end()], old[lagging.end..layout.end()]);
        }
    }

    fn the_run_converges_whenever_the_upgrade_came<T, M>() {
        let mut old = start::<T, M>(config());
        for _ in 0..60 {
            let new = upgraded(&old, &[]);
            assert_eq!((new.ask(), new.solution()), (old.ask(), old.solution()));
            job::assert_converges(new);
            evaluate(&mut old, 1);
        }
    }

    fn under_noise_the_solution_is_still_a_mean_of_many_rounds<T, M>() {
        let mut random = Pcg32::seed_from_u64(1);
        let mut evaluate_noisily = |optimizer: &mut Tuner<T, M>, evaluations| {
            for _ in 0..evaluations {
                let noise = random.random_range(-0.1..0.1);
                optimizer.tell(T::narrow(cost(optimizer.ask().point()) + noise));
            }
        };
        let mut shifts = Vec::new();
        for seed in 0..21 {
            let mut old = start::<T, M>(config().seed(seed));
            evaluate_noisily(&mut old, 1200);
            let mut new = upgraded(&old, &[]);
            evaluate_noisily(&mut new, 5);
            let [old, new] = [old, new].map(|run| run.solution().value().unwrap().into());
            shifts.push((new - old).abs());
        }
        // One fresh sample in place of the mean would shift the value by a median of 0.05.
        shifts.sort_by(f64::total_cmp);
        assert!(shifts[shifts.len() / 2] < 0.02, "{shifts:?}");
    }

    fn the_move_cap_holds_through_an_upgrade<T, M>() {
        let mut old = start::<T, M>(config());
        for _ in 0..60 {
            let (mut new, mut last) = (upgraded(&old, &[]), old.ask().point()[job::CAPPED].into());
            for _ in 0..10 {
                evaluate(&mut new, 1);
                let next: f64 = new.ask().point()[job::CAPPED].into();
                assert!((next - last).abs() <= job::MAX_MOVE, "from {last} to {next}");
                last = next;
            }
            evaluate(&mut old, 1);
        }
    }
);
