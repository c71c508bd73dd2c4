//! What the caller's storage holds, by the capacities that the build sets.

pub const MAX_PARAMS: usize = capacity(option_env!("VMRP_MAX_PARAMS"), 8);
pub const MAX_RESIDUALS: usize = capacity(option_env!("VMRP_MAX_RESIDUALS"), 0);
pub const MAX_LIMITS: usize = capacity(option_env!("VMRP_MAX_LIMITS"), 0);
#[cfg(not(lean))]
pub const POINTS_PER_PARAM: usize = capacity(option_env!("VMRP_POINTS_PER_PARAM"), 3);

#[cfg(not(lean))]
pub type Method = vmrp::method::Adaptive<POINTS_PER_PARAM>;
#[cfg(lean)]
pub type Method = vmrp::method::Lean;
#[cfg(lean)]
const _: () = assert!(
    MAX_RESIDUALS + MAX_LIMITS == 0,
    "Lean needs VMRP_MAX_RESIDUALS and VMRP_MAX_LIMITS to be 0"
);

/// cbindgen:ignore
pub type Optimizer = vmrp::Optimizer<f32, MAX_PARAMS, Method, MAX_RESIDUALS, MAX_LIMITS>;

/// Releases 0.1 and 0.2 wrote a label beside a snapshot, which must still fit the caller's buffer.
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

/// cbindgen:ignore
pub type Contest = vmrp::Duel<f32, MAX_PARAMS>;

/// A run by comparisons, in the storage given to `vmrp_duel_init`.
#[derive(Debug)]
pub struct Duel {
    pub(crate) contest: Contest,
    pub(crate) param_count: usize,
}

const fn capacity(setting: Option<&str>, default: usize) -> usize {
    let Some(setting) = setting else { return default };
    match usize::from_str_radix(setting, 10) {
        Ok(capacity) => capacity,
        Err(_) => panic!("a capacity is not a number"),
    }
}
