//! Awkward jobs under default settings, by the kind of fault that they invite. Most tests run a seeded
//! set of like jobs, and allow for a few by bad luck.

mod early_stops;
mod edits;
mod error_bars;
mod findings;
mod long_runs;
mod lost_answers;
mod loud_noise;
mod queries;
mod short_budgets;
mod support;
mod targets;
mod tracking;
