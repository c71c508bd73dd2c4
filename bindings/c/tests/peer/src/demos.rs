//! Prints the queries that the demos must ask. The motor's job is that of `tune_pid`.

use vmrp::{Config, ConfigError, Optimizer, Param, Query};

use crate::{job, motor, sensor};

pub fn print_queries() -> Result<(), ConfigError> {
    tune_motor()?;
    fit_curve()
}

fn tune_motor() -> Result<(), ConfigError> {
    let mut optimizer = job::Tuner::new(job::CONFIG)?;
    while !optimizer.status().is_done() {
        let measured =
            sensor::read(motor::run(print_query(optimizer.ask())), optimizer.evaluations());
        optimizer.tell_readings(measured.lag_ms, &[], &job::limits(&measured));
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
    let config = Config::new(params).budget(60);
    let mut optimizer = Optimizer::new(config.residuals())?;
    while !optimizer.status().is_done() {
        let terms = print_query(optimizer.ask());
        let errors: [f32; 8] =
            std::array::from_fn(|i| volts(terms, i as f32) - volts(TRUTH, i as f32));
        optimizer.tell_readings(0.0, &errors, &[]);
    }
    Ok(())
}

fn print_query(query: Query<f32, 3>) -> [f32; 3] {
    let point = *query.point();
    let [first, second, third] = point.map(f32::to_bits);
    println!("query {first:08x} {second:08x} {third:08x}");
    point
}
