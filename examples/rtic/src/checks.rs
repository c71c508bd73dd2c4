//! What the run must show. A copy needs none of it.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32};

use vmrp::Query;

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
static WAS_PAUSED: AtomicBool = AtomicBool::new(false);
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

/// Plays an operator who pauses once, when the solution is too far away for one jump.
pub fn is_pause_pressed(tuner: &Tuner, last: &Query<f32, 2>) -> bool {
    let is_far = |(from, to): (&f32, f32)| (from - to).abs() > mirror::MAX_JUMP.into();
    let needs_ramp = last.point().iter().zip(*tuner.solution().point()).any(is_far);
    let is_pressed = needs_ramp && !WAS_PAUSED.swap(true, Relaxed);
    if is_pressed {
        println!("Paused after trial {}, at {:?}.", tuner.evaluations(), last.point());
    }
    is_pressed
}

pub fn at_rest(tuner: &Tuner) {
    let codes = codes();
    println!("The mirror rests at {codes:?}, and loses {:.2}%.", 100.0 * mirror::loss(codes));
    assert_eq!(&codes, tuner.solution().point(), "the mirror is not at the solution");
}

pub fn at_end() {
    let [latest_end, longest_tell, stale] =
        [&LATEST_END, &LONGEST_TELL, &STALE_REPORTS].map(|count| count.load(Relaxed));
    println!("{stale} stale reports were refused.");
    println!("The longest tell took {} control periods.", longest_tell / PERIOD);
    println!("Every control step ended within {latest_end} cycles of its {PERIOD}.");

    assert!(WAS_PAUSED.load(Relaxed), "no ramp was longer than one jump");
    assert!(mirror::loss(codes()) < GOOD_LOSS, "the beam is off");
    assert!(latest_end < DEADLINE, "a control step missed its deadline");
    assert!(longest_tell > PERIOD, "no control step had to interrupt a tell");
    assert!(stale > 0, "the slow task should have caused stale reports");
    println!("Passed.");
}

fn codes() -> [f32; 2] {
    CODES.each_ref().map(|code| code.load(Relaxed) as f32)
}
