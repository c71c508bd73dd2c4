//! The targets, and how to link for each and run on it.

use std::process::Command;

use anyhow::Result;

use crate::{in_repository, output_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    CortexM4f,
    CortexM0,
    Rv32,
    Wasm,
}

const QEMU_OPTIONS: &str = "-display none -serial none -monitor none -nic none \
    -semihosting-config enable=on,target=native -kernel";

impl Target {
    pub const BOARDS: [Self; 3] = [Self::CortexM4f, Self::CortexM0, Self::Rv32];
    pub const ALL: [Self; 4] = [Self::CortexM4f, Self::CortexM0, Self::Rv32, Self::Wasm];

    pub fn triple(self) -> &'static str {
        match self {
            Self::CortexM4f => "thumbv7em-none-eabihf",
            Self::CortexM0 => "thumbv6m-none-eabi",
            Self::Rv32 => "riscv32imac-unknown-none-elf",
            Self::Wasm => "wasm32-unknown-unknown",
        }
    }

    pub(crate) fn rustc_flags(self) -> Result<Vec<String>> {
        let sysroot =
            output_of(Command::new(in_repository(".ci/target-sysroot")).arg(self.triple()))?;
        let mut flags: Vec<_> = sysroot.lines().map(String::from).collect();
        let memory = match self {
            Self::CortexM4f | Self::CortexM0 => "cortex-m",
            Self::Rv32 => "rv32",
            Self::Wasm => return Ok(flags),
        };
        let memory = in_repository("tests/bare-metal/board/memory").join(memory).canonicalize()?;
        flags.extend([format!("-L{}", memory.display()), "-Clink-arg=-Tlink.x".into()]);
        Ok(flags)
    }

    /// The command that runs the file given as its last argument. `board::counter` relies on the
    /// shifts, and `memory.x` on the sizes: a real micro:bit has too little RAM for the peers.
    pub(crate) fn emulator(self) -> Command {
        let (qemu, machine) = match self {
            Self::CortexM4f => ("qemu-system-arm", "-M mps2-an386 -icount shift=7"),
            Self::CortexM0 => (
                "qemu-system-arm",
                "-M microbit -icount shift=7 \
                 -global nrf51-soc.flash-size=0x100000 -global nrf51-soc.sram-size=0x100000",
            ),
            Self::Rv32 => ("qemu-system-riscv32", "-M virt -bios none -icount shift=0"),
            Self::Wasm => {
                let mut node = Command::new("node");
                node.arg(in_repository("tests/bare-metal/rig/run-wasm.mjs"));
                return node;
            }
        };
        let mut command = Command::new(qemu);
        command.args(machine.split_whitespace()).args(QEMU_OPTIONS.split_whitespace());
        command
    }
}
