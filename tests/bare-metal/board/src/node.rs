//! Output and exit through the imports that `rig/run-wasm.mjs` supplies.

use core::fmt;

#[link(wasm_import_module = "node")]
unsafe extern "C" {
    safe fn print(text: *const u8, length: usize);
    safe fn quit(code: i32) -> !;
}

pub fn write(text: &str) -> fmt::Result {
    print(text.as_ptr(), text.len());
    Ok(())
}

pub fn exit(code: i32) -> ! {
    quit(code)
}
