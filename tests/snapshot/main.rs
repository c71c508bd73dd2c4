//! Saving and restoring, for every method and float width, with readings and without.

mod carry_over;
mod continuation;
mod documented;
mod fixtures;
mod forged;
mod job;
mod kind;
mod migration;
mod record;
mod refusals;
mod run;
