//! `vmrp._native`: the optimizer with sizes chosen at run time. The Python package around it checks
//! types and lengths, and knows the parameters' names.

mod capacity;
mod core;
mod declaration;
mod duel;
mod error;
mod padding;
mod run;
mod variant;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::core::{Core, snapshot_length};
    #[pymodule_export]
    use crate::duel::DuelCore;
    #[pymodule_export]
    use crate::error::{ReplyError, SnapshotError};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
