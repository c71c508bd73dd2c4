//! The `tune_pid` job on a bare Cortex-M4F, with no operating system and no allocator. It saves its
//! run, and leaves 16 KB of a 64 KB flash free, which `memory.x` asserts.

#![no_std]
#![no_main]

mod console;
#[path = "../../tune_pid/job.rs"]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;
#[path = "../../tune_pid/sensor.rs"]
mod sensor;
#[path = "../../tune_pid/verdict.rs"]
mod verdict;

use console::print_line;
use cortex_m_rt::entry;
use job::Tuner;
use semihosting::process;

const SAVE_EVERY: u64 = 8;

/// The board's 32 interrupts, none of them enabled. A chip's support crate gives you this table.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".vector_table.interrupts")]
static __INTERRUPTS: [usize; 32] = [0; 32];

#[entry]
fn main() -> ! {
    // `entry` turns each into a safe `&'static mut`.
    static mut TUNER: Tuner = Tuner::empty();
    // Stands for an EEPROM or a page of flash. The `embassy` example writes to flash safely.
    static mut SAVED: [u8; Tuner::SNAPSHOT_SIZE] = [0; Tuner::SNAPSHOT_SIZE];
    let (tuner, saved) = (TUNER, SAVED);
    boot(tuner, saved);

    while !tuner.status().is_done() {
        let measured = sensor::read(motor::run(*tuner.ask().point()), tuner.evaluations());
        let status = tuner.tell_readings(measured.lag_ms, &[], &job::limits(&measured));

        let trials = tuner.evaluations();
        if status.is_done() || trials.is_multiple_of(SAVE_EVERY) {
            assert!(tuner.save(saved).is_ok());
            // As after a power cut.
            boot(tuner, saved);
            assert!(tuner.evaluations() == trials, "the saved run is lost");
        }
    }

    print_line!("The optimizer takes ", size_of_val(tuner), " bytes of RAM.");
    print_line!("Saved ", tuner.evaluations() as usize, " trials in ", saved.len(), " bytes.");
    let solution = tuner.solution();
    let [kp, ki, kd] = *solution.point();
    print_line!("Kp ", kp, ", Ki ", ki, ", Kd ", kd);

    let claimed = solution.value().unwrap_or(f32::NAN);
    let truth = motor::run(*solution.point());
    print_line!("Lag claimed: ", claimed, " ms. True: ", truth.lag_ms, " ms.");

    verdict::check(&solution);
    let host = const { u32::from_str_radix(env!("HOST_LAG_BITS"), 10) };
    assert!(host == Ok(claimed.to_bits()), "the host ends elsewhere");
    process::exit(0)
}

/// Fills `tuner` in place, with no copy on the stack.
#[inline(never)]
fn boot(tuner: &mut Tuner, saved: &[u8]) {
    assert!(tuner.reset(&job::CONFIG).is_ok());
    // Erased or damaged bytes are refused, which leaves the new run.
    let _ = tuner.restore_current(saved);
}
