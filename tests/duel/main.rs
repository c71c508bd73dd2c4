//! `Duel`, against simulated choosers. Every run is seeded.

mod calls;
mod chooser;
mod choosers;
mod parameters;
mod snapshots;
mod stopping;
mod tastes;
