//! Every tuning constant, with its reason.
//!
//! ε is the float's epsilon, f the current value, σ the noise, h the probe length and c₀ the
//! curvature that the method expects. "Steps" are the user's steps, and a "span" is the length in
//! which the model measures offsets.
//!
//! | Modules | Tune |
//! |---|---|
//! | `answer`, `noise`, `stall`, `restart` | The verdict |
//! | `model`, `choice`, `turns`, `insight` | `Adaptive` |
//! | `gait`, `sweep`, `sprint`, `survey` | `Lean`, and the lines of `Adaptive` |
//! | `published` | The four published methods |
//! | `rounds`, `line`, `probe`, `projection`, `space` | What several of those share |
//!
//! `STEP_ROUNDINGS`, `GRID_ROUNDINGS` and `far` decide which snapshots are valid, so they are part of
//! the format. The rest may change in any release.

pub mod answer;
pub mod choice;
pub mod gait;
pub mod insight;
pub mod line;
pub mod model;
pub mod noise;
pub mod probe;
pub mod projection;
pub mod published;
pub mod restart;
pub mod rounds;
pub mod space;
pub mod sprint;
pub mod stall;
pub mod survey;
pub mod sweep;
pub mod turns;
