//! Writes `vmrp_sizes.h`, the part of the header that depends on the build, to the given path.

#[path = "../src/tuner.rs"]
#[expect(dead_code, reason = "only the sizes are needed")]
mod tuner;

use std::error::Error;
use std::{env, fs};

use tuner::{Contest, Duel, MAX_LIMITS, MAX_PARAMS, MAX_RESIDUALS, SNAPSHOT_SIZE, Tuner};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: sizes HEADER")?;
    // A 32-bit chip needs no more than a 64-bit host. `vmrp_init` checks it all the same.
    let [words, duel_words] = [size_of::<Tuner>(), size_of::<Duel>()].map(|size| size.div_ceil(8));
    let duel_snapshot_size = Contest::SNAPSHOT_SIZE;
    println!(
        "vmrp: for {MAX_PARAMS} parameters, {MAX_RESIDUALS} residuals and {MAX_LIMITS} limits, \
         VmrpStorage takes {} bytes of RAM, and a snapshot {SNAPSHOT_SIZE}",
        8 * words
    );
    let method = if cfg!(lean) { "#define VMRP_LEAN 1\n" } else { "" };
    let residuals = if cfg!(residuals) { "#define VMRP_HAS_RESIDUALS 1\n" } else { "" };
    let version = env!("CARGO_PKG_VERSION");
    let major = env!("CARGO_PKG_VERSION_MAJOR");
    let minor = env!("CARGO_PKG_VERSION_MINOR");
    let patch = env!("CARGO_PKG_VERSION_PATCH");
    let header = format!(
        "\
// The sizes of one build of vmrp. Generated: do not edit.
#ifndef VMRP_SIZES_H
#define VMRP_SIZES_H

#include <stdint.h>

#define VMRP_VERSION \"{version}\"
#define VMRP_VERSION_MAJOR {major}
#define VMRP_VERSION_MINOR {minor}
#define VMRP_VERSION_PATCH {patch}

{method}{residuals}#define VMRP_MAX_PARAMS {MAX_PARAMS}
#define VMRP_MAX_RESIDUALS {MAX_RESIDUALS}
#define VMRP_MAX_LIMITS {MAX_LIMITS}
#define VMRP_SNAPSHOT_SIZE {SNAPSHOT_SIZE}
#define VMRP_DUEL_SNAPSHOT_SIZE {duel_snapshot_size}

// Room for one tuner.
typedef struct {{
  uint64_t opaque[{words}];
}} VmrpStorage;

// Room for one duel.
typedef struct {{
  uint64_t opaque[{duel_words}];
}} VmrpDuelStorage;

#endif
"
    );
    Ok(fs::write(path, header)?)
}
