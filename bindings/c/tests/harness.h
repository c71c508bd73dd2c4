// What the programs that check the interface share: one tuner, and macros that count failures.
#ifndef HARNESS_H
#define HARNESS_H

#include <math.h>
#include <stdio.h>

#include "vmrp.h"

// In the present check, whose loops stop at the first.
static int failures;

#define EXPECT(condition) \
  ((condition) ? (void)0 : (void)(failures++, printf("line %d: %s\n", __LINE__, #condition)))
#define GIVES(error, call) EXPECT((call) == VMRP_ERROR_##error)
#define WIDE .lower = -100.0f, .upper = 100.0f

// The second is room to misalign the first.
static VmrpStorage storage[2];
static VmrpTuner *tuner;
static VmrpParam params[VMRP_MAX_PARAMS + 1];
static VmrpConfig config;
static uint8_t bytes[VMRP_SNAPSHOT_SIZE];
float point[VMRP_MAX_PARAMS], value;
size_t culprit, written;
uint64_t id;

static inline VmrpError reset(void) { return vmrp_reset(tuner, &config, &culprit); }
static inline VmrpError restore(size_t size) { return vmrp_restore(tuner, bytes, size, &culprit); }

static inline VmrpStatus status(void) {
  VmrpStatus status = VMRP_STATUS_OTHER;
  GIVES(NONE, vmrp_status(tuner, &status));
  return status;
}

static inline uint64_t evaluations(void) {
  uint64_t count = 0;
  GIVES(NONE, vmrp_evaluations(tuner, &count));
  return count;
}

static inline float bowl(const float *x, size_t count, void *context) {
  float centre = *(const float *)context, cost = 0.0f;
  for (size_t i = 0; i < count; i++) cost += (x[i] - centre) * (x[i] - centre);
  return cost;
}

static inline void run_to(float centre) { GIVES(NONE, vmrp_run(tuner, bowl, &centre)); }

static inline bool is_solution_near(float centre) {
  GIVES(NONE, vmrp_solution(tuner, point, 2, &value));
  return bowl(point, 2, &centre) < 1e-4f;
}

static inline void begin(void) {
  for (size_t i = 0; i <= VMRP_MAX_PARAMS; i++) params[i] = (VmrpParam){.start = 1.0f, WIDE};
  config = (VmrpConfig){.params = params, .param_count = 2, .budget = 600};
  GIVES(NONE, vmrp_init(storage, sizeof *storage, &tuner));
  GIVES(NONE, reset());
}

// Gives each check a new run of two parameters, and returns the exit status.
#define RUN_CHECKS(...) run_checks((void (*const[])(void)){__VA_ARGS__, NULL})

static inline int run_checks(void (*const checks[])(void)) {
  int failed = 0;
  for (size_t i = 0; checks[i]; i++) {
    failures = 0;
    begin();
    checks[i]();
    failed += failures != 0;
  }
  printf("%d checks failed\n", failed);
  return failed != 0;
}

#endif
