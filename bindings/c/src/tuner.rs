//! What the caller's storage holds, by the capacities that the build sets.

use vmrp::method::Adaptive;

pub const MAX_PARAMS: usize = capacity(option_env!("VMRP_MAX_PARAMS"), 8);
pub const MAX_RESIDUALS: usize = capacity(option_env!("VMRP_MAX_RESIDUALS"), 0);
pub const MAX_LIMITS: usize = capacity(option_env!("VMRP_MAX_LIMITS"), 0);

pub type Optimizer = vmrp::Optimizer<f32, MAX_PARAMS, Adaptive, MAX_RESIDUALS, MAX_LIMITS>;

/// A snapshot opens with the counts of residuals and limits, since padding hides them from the
/// optimizer.
pub const LABEL_SIZE: usize = 8;
pub const SNAPSHOT_SIZE: usize = LABEL_SIZE + Optimizer::SNAPSHOT_SIZE;

/// A run, in the storage given to `vmrp_init`.
#[derive(Debug)]
pub struct Tuner {
    pub(crate) optimizer: Optimizer,
    /// How much of each capacity is the caller's. Padding fills the rest.
    pub(crate) param_count: usize,
    pub(crate) residual_count: usize,
    pub(crate) limit_count: usize,
}

const fn capacity(setting: Option<&str>, default: usize) -> usize {
    let Some(setting) = setting else { return default };
    match usize::from_str_radix(setting, 10) {
        Ok(capacity) => capacity,
        Err(_) => panic!("a capacity is not a number"),
    }
}
