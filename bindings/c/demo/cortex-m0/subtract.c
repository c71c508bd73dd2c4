// Without an FPU, libgcc subtracts floats with a second copy of its addition, which takes 800 bytes.
// This replaces it, and gives the same numbers.
float __aeabi_fadd(float a, float b);

// Spelled as a call, since the compiler would turn a + -b back into a - b.
float __aeabi_fsub(float a, float b) { return __aeabi_fadd(a, -b); }
