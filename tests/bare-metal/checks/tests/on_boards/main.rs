//! What the library promises to firmware, checked on emulated boards.

mod features;
mod no_panic;
mod same_bits;
mod statics;

use rig::Build;

const FIRMWARE: Build<'_> = Build {
    package: "tests/bare-metal/firmware",
    opt_level: "s",
    features: &[],
    parameters: 8,
    library: None,
};
