//! What the run must show. A copy needs none of it.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::mirror::{self, Mirror};
use crate::serial::println;
use crate::{PERIOD, Tuner, clock};

/// The share of the light that may still be lost at the end.
const GOOD_LOSS: f32 = 0.01;
/// Each control step must end so many cycles after it was due.
const DEADLINE: u32 = PERIOD / 5;

static STEPS: AtomicU32 = AtomicU32::new(0);
static LATEST_END: AtomicU32 = AtomicU32::new(0);
static LONGEST_TELL: AtomicU32 = AtomicU32::new(0);
static STALE_REPORTS: AtomicU32 = AtomicU32::new(0);
static CODES: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

/// Steps are counted, so a missed one makes all the rest a whole period late.
pub fn after_control_step(mirror: &Mirror) {
    let due = (STEPS.fetch_add(1, Relaxed) + 1).wrapping_mul(PERIOD);
    LATEST_END.fetch_max(clock::now().wrapping_sub(due), Relaxed);
    for (seen, code) in CODES.iter().zip(mirror.codes()) {
        seen.store(code.into(), Relaxed);
    }
}

pub fn timed<T>(tell: impl FnOnce() -> T) -> T {
    let start = clock::now();
    let result = tell();
    LONGEST_TELL.fetch_max(clock::now().wrapping_sub(start), Relaxed);
    result
}

pub fn count_stale_report() {
    STALE_REPORTS.fetch_add(1, Relaxed);
}

pub fn at_end(tuner: &Tuner) {
    let [latest_end, longest_tell, stale] =
        [&LATEST_END, &LONGEST_TELL, &STALE_REPORTS].map(|count| count.load(Relaxed));
    let codes = CODES.each_ref().map(|code| code.load(Relaxed) as f32);
    println!("The mirror rests at {codes:?}, and loses {:.2}%.", 100.0 * mirror::loss(codes));
    println!("{stale} stale reports were refused.");
    println!("The longest tell took {} control periods.", longest_tell / PERIOD);
    println!("Every control step ended within {latest_end} cycles of its {PERIOD}.");

    assert_eq!(&codes, tuner.solution().point(), "the mirror is not at the solution");
    assert!(mirror::loss(codes) < GOOD_LOSS, "the beam is off");
    assert!(latest_end < DEADLINE, "a control step missed its deadline");
    assert!(longest_tell > PERIOD, "no control step had to interrupt a tell");
    assert!(stale > 0, "the slow task should have caused stale reports");
    println!("Passed.");
}
