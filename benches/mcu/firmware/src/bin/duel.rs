//! `Duel` in a `static`, with a chooser who prefers the lower cost.
#![no_std]
#![no_main]

use core::hint::black_box;

use contenders::{BUDGET, Meter, N, STEP};
use vmrp::{Config, Duel, Param, Winner};
use workloads::rosenbrock;

type Tuner = Duel<f32, N>;

static CONFIG: Config<f32, N> = Config::new([Param::new(0.0).step(STEP); N]).budget(BUDGET);

fn tune(duel: &mut Tuner, meter: &mut Meter) -> usize {
    assert!(duel.reset(black_box(&CONFIG)).is_ok());
    let mut pair = duel.ask();
    while !duel.status().is_done() {
        let is_first = rosenbrock::total(pair.first()) < rosenbrock::total(pair.second());
        let winner = black_box(if is_first { Winner::First } else { Winner::Second });
        meter.start();
        duel.tell(winner);
        pair = black_box(duel.ask());
        meter.stop();
    }
    size_of::<Tuner>()
}

fn make_each_call(duel: &mut Tuner) {
    if duel.reset(black_box(&CONFIG)).is_err() {
        return;
    }
    loop {
        black_box(duel.ask());
        if duel.tell(black_box(Winner::First)).is_done() {
            break;
        }
    }
    black_box(duel.solution());
    if cfg!(feature = "snapshots") {
        black_box(duel.save(black_box(&mut [])).is_ok());
        black_box(duel.restore(black_box(&[])).is_ok());
    }
}

board::program!({
    static mut DUEL: Tuner = Tuner::empty();
    let duel = &raw mut DUEL;
    // SAFETY: this runs once, so it makes the only reference.
    let duel = unsafe { &mut *duel };
    if cfg!(feature = "meter") {
        Meter::report(|meter| tune(duel, meter));
    } else {
        make_each_call(duel);
    }
});
