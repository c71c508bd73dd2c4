//! A production line, several benches, and what a run can say about itself.

mod job;

mod next_unit;
mod open_queries;
mod predictions;
mod purposes;
mod reports;
mod rounds;
mod tolerance;
