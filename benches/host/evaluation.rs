//! Each optimizer's own time for one evaluation, on a cost that takes next to none.

mod contenders;
mod workload;

use contenders::Run;
use divan::Bencher;
use workload::Workload;

const SIZES: [usize; 3] = [8, 32, 128];
const WORKLOADS: [Workload; 2] = [Workload::Smooth, Workload::Noisy];

fn main() {
    divan::main();
}

/// Times whole runs, since the work of one evaluation varies through a run. They are seeded, so
/// each makes as many evaluations as the first.
fn time(bencher: Bencher, run: Run, workload: Workload) {
    bencher.counter(run(workload)).bench_local(|| run(divan::black_box(workload)));
}

#[divan::bench(consts = SIZES, args = WORKLOADS, min_time = 1, max_time = 4)]
fn vmrp<const N: usize>(bencher: Bencher, workload: Workload) {
    time(bencher, contenders::vmrp::<N>, workload);
}

#[divan::bench(consts = SIZES, args = WORKLOADS, min_time = 1, max_time = 4)]
fn cmaes<const N: usize>(bencher: Bencher, workload: Workload) {
    time(bencher, contenders::cmaes::<N>, workload);
}

#[divan::bench(consts = SIZES, args = WORKLOADS, min_time = 1, max_time = 4)]
fn nelder_mead<const N: usize>(bencher: Bencher, workload: Workload) {
    time(bencher, contenders::nelder_mead::<N>, workload);
}

#[divan::bench(consts = SIZES, args = WORKLOADS, min_time = 1, max_time = 4)]
fn cost_alone<const N: usize>(bencher: Bencher, workload: Workload) {
    time(bencher, contenders::cost_alone::<N>, workload);
}
