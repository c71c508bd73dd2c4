//! Saving and restoring, for every method and float width, with readings and without.

mod carry_over;
mod centre;
mod continuation;
mod damage;
mod documented;
mod fixtures;
mod forged;
mod job;
mod kind;
mod layout;
mod migration;
mod mismatch;
mod padding;
mod record;
mod run;
mod seal;
mod tuner;
mod upgrade;
