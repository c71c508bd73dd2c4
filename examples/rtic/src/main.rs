//! Aligns a mirror under RTIC. A 10 kHz interrupt measures, and a low-priority task optimizes.
//!
//! The two share only lock-free queues, so the interrupt never waits for the optimizer.

#![no_std]
#![no_main]

mod mirror;
mod pac;
mod serial;

use vmrp::{Config, Param, QueryId};

const DAC: Param<f32> = Param::new(mirror::MID_CODE as f32)
    .step(100.0)
    .bounds(0.0, mirror::MAX_CODE as f32)
    .resolution(1.0)
    .max_move(mirror::MAX_JUMP as f32);
const CONFIG: Config<f32, 2> = Config::new([DAC; 2]).budget(200);

/// The control period, in cycles of the 25 MHz clock.
const PERIOD: u32 = 2500;
/// A measurement lets the mirror settle, and then averages.
const SETTLE_TICKS: u32 = 16;
const WINDOW_TICKS: u32 = SETTLE_TICKS + 32;

/// A run must end with less of the light lost, and the interrupt never later than this.
const GOOD_LOSS: f32 = 0.01;
const GOOD_LATENCY: u32 = PERIOD / 10;

/// One measurement, from the interrupt to the task.
pub(crate) struct Report {
    id: QueryId,
    cost: f32,
    worst_latency: u32,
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
    use cortex_m::peripheral::{SYST, syst::SystClkSource};
    use heapless::spsc::{Consumer, Producer, Queue};
    use vmrp::{Optimizer, Query, ReplyError};

    use super::mirror::{self, Mirror};
    use super::serial::{self, println};
    use super::*;

    #[shared]
    struct Shared {}

    #[local]
    struct Local {
        optimizer: &'static mut Optimizer<f32, 2>,
        query_sender: Producer<'static, Query<f32, 2>>,
        query_receiver: Consumer<'static, Query<f32, 2>>,
        report_sender: Producer<'static, Report>,
        report_receiver: Consumer<'static, Report>,
    }

    #[init(local = [
        slot: Optimizer<f32, 2> = Optimizer::empty(),
        queries: Queue<Query<f32, 2>, 2> = Queue::new(),
        reports: Queue<Report, 4> = Queue::new(),
    ])]
    fn init(cx: init::Context) -> (Shared, Local) {
        serial::start();
        let optimizer = cx.local.slot;
        optimizer.reset(&CONFIG).expect("the configuration is valid");
        let (mut query_sender, query_receiver) = cx.local.queries.split();
        let (report_sender, report_receiver) = cx.local.reports.split();
        query_sender.enqueue(optimizer.ask()).expect("the queue is empty");

        let mut timer = cx.core.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(PERIOD - 1);
        timer.clear_current();
        timer.enable_interrupt();
        timer.enable_counter();
        let local =
            Local { optimizer, query_sender, query_receiver, report_sender, report_receiver };
        (Shared {}, local)
    }

    /// Holds the last query's codes, and reports on them window after window.
    #[task(binds = SysTick, priority = 2, local = [
        query_receiver,
        report_sender,
        mirror: Mirror = Mirror::new(),
        id: Option<QueryId> = None,
        ticks: u32 = 0,
        sum: f32 = 0.0,
        worst_latency: u32 = 0,
    ])]
    fn control(cx: control::Context) {
        let control::LocalResources { mirror, id, ticks, sum, worst_latency, .. } = cx.local;
        *worst_latency = (PERIOD - 1 - SYST::get_current()).max(*worst_latency);

        if let Some(query) = cx.local.query_receiver.dequeue() {
            mirror.set_dacs(*query.point());
            (*id, *ticks, *sum) = (Some(query.id()), 0, 0.0);
        }
        let loss = mirror.tick();
        *ticks += 1;
        if *ticks > SETTLE_TICKS {
            *sum += loss;
        }
        if let (Some(id), WINDOW_TICKS) = (*id, *ticks) {
            let cost = *sum / (WINDOW_TICKS - SETTLE_TICKS) as f32;
            (*ticks, *sum) = (0, 0.0);
            // If the queue is full or the task is busy, the next window reports again.
            let report = Report { id, cost, worst_latency: *worst_latency };
            cx.local.report_sender.enqueue(report).ok();
            tune::spawn().ok();
        }
    }

    #[task(priority = 1, local = [optimizer, query_sender, report_receiver, refused: u32 = 0])]
    async fn tune(cx: tune::Context) {
        let tune::LocalResources { optimizer, query_sender, report_receiver, refused, .. } =
            cx.local;
        while let Some(report) = report_receiver.dequeue() {
            match optimizer.tell_for(report.id, report.cost) {
                Ok(status) if status.is_done() => finish(optimizer, *refused, report.worst_latency),
                Ok(_) => {
                    if optimizer.evaluations() % 20 == 1 {
                        log_slowly(optimizer);
                    }
                    query_sender.enqueue(optimizer.ask()).expect("the last query was taken");
                }
                // A second report on the old codes, which would pass for the new ones' cost.
                Err(ReplyError::Stale) => *refused += 1,
                // The run is done, and the mirror stays at the last query.
                Err(_) => {}
            }
        }
    }

    /// Takes as long as a slow serial port would: longer than a window.
    fn log_slowly(optimizer: &Optimizer<f32, 2>) {
        let solution = optimizer.solution();
        let (trials, codes) = (optimizer.evaluations(), *solution.point());
        println!("Trial {trials:3}: codes {codes:?} lose {:4.1}%", 100.0 * mirror::loss(codes));
        cortex_m::asm::delay(WINDOW_TICKS * PERIOD);
    }

    fn finish(optimizer: &Optimizer<f32, 2>, refused: u32, worst_latency: u32) {
        log_slowly(optimizer);
        println!("Stopped: {}. {refused} stale reports were refused.", optimizer.status());
        println!("The interrupt began at most {worst_latency} cycles into its {PERIOD}.");
        assert!(mirror::loss(*optimizer.solution().point()) < GOOD_LOSS, "the beam is off");
        assert!(worst_latency < GOOD_LATENCY, "something held up the interrupt");
        assert!(refused > 0, "slow logging should have caused stale reports");
        println!("Passed.");
    }
}
