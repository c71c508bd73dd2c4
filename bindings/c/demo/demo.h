// Small helpers that both demos use.
#ifndef DEMO_H
#define DEMO_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vmrp.h"

static inline void check(VmrpError error) {
  if (error == VMRP_ERROR_NONE) return;
  printf("vmrp: %s\n", vmrp_error_text(error));
  exit(EXIT_FAILURE);
}

static inline bool is_running(const VmrpTuner *tuner) {
  VmrpStatus status;
  check(vmrp_status(tuner, &status));
  return status == VMRP_STATUS_RUNNING;
}

// As bits, to compare with Rust's.
static inline void print_query(const float point[3]) {
  uint32_t bits[3];
  memcpy(bits, point, sizeof bits);
  printf("query %08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n", bits[0], bits[1], bits[2]);
}

#endif
