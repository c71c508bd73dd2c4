//! Prints the queries that the demos must ask: those of the same jobs in Rust, at the same
//! capacities. The motor's job is that of `tune_pid`.

#[path = "../../tune_pid/job.rs"]
#[expect(dead_code, reason = "the configuration is padded here")]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;
#[path = "../src/padding.rs"]
#[expect(dead_code, reason = "every point here is asked for")]
mod padding;
#[path = "../../tune_pid/sensor.rs"]
mod sensor;
#[path = "../src/tuner.rs"]
#[expect(dead_code, reason = "only the optimizer's type is needed")]
mod tuner;

use tuner::Optimizer;
use vmrp::{Config, ConfigError, Param};

fn main() -> Result<(), ConfigError> {
    tune_motor()?;
    fit_curve()
}

fn tune_motor() -> Result<(), ConfigError> {
    let config = job::config(padding::params(job::PARAMS));
    let mut optimizer = Optimizer::new(config.residuals().limits())?;
    while !optimizer.status().is_done() {
        let measured = sensor::read(motor::run(print_query(&optimizer)), optimizer.evaluations());
        let limits = padding::limits(&job::limits(&measured));
        optimizer.tell_readings(measured.lag_ms, &padding::residuals(&[]), &limits);
    }
    Ok(())
}

fn fit_curve() -> Result<(), ConfigError> {
    const TRUTH: [f32; 3] = [0.12, 1.7, 4.5];
    let volts =
        |[dark, gain, knee]: [f32; 3], light: f32| dark + gain * light / (1.0 + light / knee);
    let params = [
        Param::new(0.0).bounds(-1.0, 1.0),
        Param::new(1.0).bounds(0.0, 5.0),
        Param::new(10.0).bounds(1.0, 20.0),
    ];
    let config = Config::new(padding::params(params)).budget(60);
    let mut optimizer = Optimizer::new(config.residuals().limits())?;
    while !optimizer.status().is_done() {
        let terms = print_query(&optimizer);
        let errors: [f32; 8] =
            std::array::from_fn(|i| volts(terms, i as f32) - volts(TRUTH, i as f32));
        optimizer.tell_readings(0.0, &padding::residuals(&errors), &padding::limits(&[]));
    }
    Ok(())
}

fn print_query(optimizer: &Optimizer) -> [f32; 3] {
    let query = optimizer.ask();
    let point = std::array::from_fn(|i| query.point()[i]);
    let [first, second, third] = point.map(f32::to_bits);
    println!("query {first:08x} {second:08x} {third:08x}");
    point
}
