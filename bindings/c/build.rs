//! Turns the settings that decide which calls exist into `cfg`s.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(lean, residuals)");
    match setting("VMRP_METHOD").as_deref() {
        None | Some("Adaptive") => {}
        Some("Lean") => println!("cargo::rustc-cfg=lean"),
        Some(other) => println!("cargo::error=VMRP_METHOD is `{other}`, not Adaptive or Lean"),
    }
    if setting("VMRP_MAX_RESIDUALS").is_some_and(|count| count.parse() != Ok(0_usize)) {
        println!("cargo::rustc-cfg=residuals");
    }
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok()
}
