//! What the caller's storage holds, by the capacities that the build sets.

pub const MAX_PARAMS: usize = capacity(option_env!("VMRP_MAX_PARAMS"), 8);

pub type Optimizer = vmrp::Optimizer<f32, MAX_PARAMS>;

/// A run, in the storage given to `vmrp_init`.
#[derive(Debug)]
pub struct Tuner {
    pub(crate) optimizer: Optimizer,
    /// The caller's parameters come first, and fixed ones fill the rest.
    pub(crate) param_count: usize,
}

const fn capacity(setting: Option<&str>, default: usize) -> usize {
    let Some(setting) = setting else { return default };
    match usize::from_str_radix(setting, 10) {
        Ok(capacity) => capacity,
        Err(_) => panic!("a capacity is not a number"),
    }
}
