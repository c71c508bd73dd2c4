# Sourced by `run`, .ci/limits and .ci/c. A case is a contender, and any features after a +.
# It is built for $TARGET with $PARAMETERS parameters, always at opt-level s with LTO.
repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
shopt -s inherit_errexit

# Prints the path of the case's program.
program_of() {
  local target=${TARGET:-thumbv7em-none-eabihf} features=${1//+/,} program=optimizer sysroot
  case ${1%%+*} in
    Adaptive) features=${features#Adaptive} ;;
    bobyqa) program=bobyqa ;;
    Duel) program=duel features=${features#Duel} ;;
    empty | nelder_mead) program=${1%%+*} features=${features#"$program"} ;;
  esac
  sysroot=$("$repository/.ci/target-sysroot" "$target")
  PARAMETERS=${PARAMETERS:-8} CARGO_PROFILE_RELEASE_OPT_LEVEL=s \
    RUSTFLAGS="$sysroot -L$repository/tests/bare-metal/board/memory/cortex-m -Clink-arg=-Tlink.x" \
    cargo build -q --locked --release --manifest-path "$repository/benches/mcu/firmware/Cargo.toml" \
    --target "$target" --target-dir "$repository/target/mcu" --bin "$program" --features "$features"
  echo "$repository/target/mcu/$target/release/$program"
}

# The bytes of code, constants and initial values that the second program has beyond the first.
flash_added() {
  arm-none-eabi-size "$1" "$2" | awk 'NR == 2 { base = $1 + $2 } NR == 3 { print $1 + $2 - base }'
}

flash() {
  local empty program
  empty=$(program_of empty)
  program=$(program_of "$1")
  flash_added "$empty" "$program"
}

# Prints the state, the stack, the mean and the worst instructions, and the evaluations.
meter() {
  local machine=mps2-an386 program
  # A real micro:bit has too little memory for the peers.
  [ "${TARGET-}" != thumbv6m-none-eabi ] ||
    machine="microbit -global nrf51-soc.flash-size=0x100000 -global nrf51-soc.sram-size=0x100000"
  program=$(program_of "$1+meter")
  # `board::counter` relies on the shift.
  qemu-system-arm -M $machine -icount shift=7 -display none -serial none -monitor none -nic none \
    -semihosting-config enable=on,target=native -kernel "$program" 2> >(grep -v 'has no peer' >&2) |
    cut -d' ' -f2 | xargs
}
