// Leaves in its object the Rust target of the bare chip that it is compiled for, if that is known.
#ifdef __ARM_PCS_VFP
#define ARM_ABI "-none-eabihf"
#else
#define ARM_ABI "-none-eabi"
#endif

#if defined __ARM_ARCH_6M__
#define TARGET "thumbv6m" ARM_ABI
#elif defined __ARM_ARCH_7M__
#define TARGET "thumbv7m" ARM_ABI
#elif defined __ARM_ARCH_7EM__
#define TARGET "thumbv7em" ARM_ABI
#elif defined __ARM_ARCH_8M_BASE__
#define TARGET "thumbv8m.base" ARM_ABI
#elif defined __ARM_ARCH_8M_MAIN__ || defined __ARM_ARCH_8_1M_MAIN__
#define TARGET "thumbv8m.main" ARM_ABI
#elif defined __riscv && __riscv_xlen == 32 && !defined __riscv_32e && !defined __linux__
#if defined __riscv_float_abi_soft && defined __riscv_m && defined __riscv_c
#define TARGET "riscv32imc-unknown-none-elf"
#elif defined __riscv_float_abi_soft
#define TARGET "riscv32i-unknown-none-elf"
#elif defined __riscv_float_abi_single && defined __riscv_m && defined __riscv_a && defined __riscv_c
#define TARGET "riscv32imafc-unknown-none-elf"
#endif
#endif

#ifndef TARGET
#define TARGET ""
#endif

const char target[] = "rust-target[" TARGET "]";
