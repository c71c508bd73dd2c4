//! Aligns a mirror under RTIC. A 10 kHz interrupt measures, and a low-priority task optimizes, and
//! then ramps the mirror to the solution.
//!
//! A `tell` takes many control periods. The two share only lock-free queues, so the interrupt never
//! waits for it.

#![no_std]
#![no_main]

mod checks;
mod clock;
mod mirror;
mod pac;
mod serial;
mod window;

use vmrp::{Config, Optimizer, Param, Query};

type Tuner = Optimizer<f32, 2>;

const DAC: Param<f32> = Param::new(mirror::MID_CODE as f32)
    .step(250.0)
    .bounds(0.0, mirror::MAX_CODE as f32)
    .resolution(1.0)
    .max_move(mirror::MAX_JUMP as f32);
const BUDGET: u64 = 200;
const CONFIG: Config<f32, 2> = Config::new([DAC; 2]).budget(BUDGET);

/// The control period, in cycles of the 25 MHz clock.
const PERIOD: u32 = 2500;

/// One measurement, from the interrupt to the task.
pub(crate) struct Report {
    query: Query<f32, 2>,
    cost: f32,
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::interrupt::disable();
    serial::println!("Failed: {} ({:?})", info.message(), info.location());
    loop {
        cortex_m::asm::wfi();
    }
}

#[rtic::app(device = crate::pac, peripherals = false, dispatchers = [Spare])]
mod app {
    use cortex_m::peripheral::syst::SystClkSource;
    use heapless::spsc::{Consumer, Producer, Queue};

    use super::mirror::Mirror;
    use super::serial::println;
    use super::window::Window;
    use super::*;

    #[shared]
    struct Shared {}

    #[local]
    struct Local {
        tuner: &'static mut Tuner,
        query_sender: Producer<'static, Query<f32, 2>>,
        query_receiver: Consumer<'static, Query<f32, 2>>,
        report_sender: Producer<'static, Report>,
        report_receiver: Consumer<'static, Report>,
    }

    #[init(local = [
        slot: Tuner = Tuner::empty(),
        queries: Queue<Query<f32, 2>, 2> = Queue::new(),
        reports: Queue<Report, 4> = Queue::new(),
    ])]
    fn init(cx: init::Context) -> (Shared, Local) {
        serial::start();
        let tuner = cx.local.slot;
        tuner.reset(&CONFIG).expect("the configuration is valid");
        let (mut query_sender, query_receiver) = cx.local.queries.split();
        let (report_sender, report_receiver) = cx.local.reports.split();
        query_sender.enqueue(tuner.ask()).expect("the queue is empty");

        let mut timer = cx.core.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(PERIOD - 1);
        timer.clear_current();
        timer.enable_interrupt();
        clock::start();
        timer.enable_counter();
        (Shared {}, Local { tuner, query_sender, query_receiver, report_sender, report_receiver })
    }

    /// Holds the last query's codes, and reports on them window after window.
    #[task(binds = SysTick, priority = 2, local = [
        query_receiver,
        report_sender,
        mirror: Mirror = Mirror::new(),
        held: Option<Query<f32, 2>> = None,
        window: Window = Window::EMPTY,
    ])]
    fn control(cx: control::Context) {
        let control::LocalResources { mirror, held, window, .. } = cx.local;
        if let Some(query) = cx.local.query_receiver.dequeue() {
            mirror.set_dacs(*query.point());
            (*held, *window) = (Some(query), Window::EMPTY);
        }
        if let (Some(query), Some(cost)) = (*held, window.add(mirror.tick())) {
            // If the queue is full or the task is busy, the next window reports again.
            cx.local.report_sender.enqueue(Report { query, cost }).ok();
            tune::spawn().ok();
        }
        checks::after_control_step(mirror);
    }

    #[task(priority = 1, local = [tuner, query_sender, report_receiver])]
    async fn tune(cx: tune::Context) {
        let tune::LocalResources { tuner, query_sender, report_receiver, .. } = cx.local;
        while let Some(report) = report_receiver.dequeue() {
            let moves_on = if tuner.status().is_done() {
                ramp(tuner, &report)
            } else {
                search(tuner, &report)
            };
            if moves_on {
                query_sender.enqueue(tuner.ask()).expect("the last query was taken");
            }
        }
    }

    fn search(tuner: &mut Tuner, report: &Report) -> bool {
        // A second report on the old codes is refused. `tell` would take it for the new ones' cost.
        let Ok(status) = checks::timed(|| tuner.tell_for(report.query.id(), report.cost)) else {
            checks::count_stale_report();
            return false;
        };
        if checks::is_pause_pressed(tuner, &report.query) {
            tuner.set_budget(tuner.evaluations());
        }
        if status.is_done() || tuner.evaluations() % 20 == 1 {
            println!("Trial {:3}: {:?}, {status}", tuner.evaluations(), tuner.solution().point());
            // As long as a slow serial port would take.
            cortex_m::asm::delay(window::TICKS * PERIOD);
        }
        true
    }

    /// Once the run is done or paused, `ask` gives the next stop on the way to the solution, within the move
    /// cap, and `tell` says that it was reached.
    fn ramp(tuner: &mut Tuner, report: &Report) -> bool {
        let stop = tuner.ask();
        if report.query != stop {
            return false;
        }
        tuner.tell(report.cost);
        if stop.point() != tuner.solution().point() {
            return true;
        }
        checks::at_rest(tuner);
        // A paused run goes on from here.
        tuner.set_budget(BUDGET);
        if tuner.status().is_done() {
            checks::at_end();
        }
        !tuner.status().is_done()
    }
}
