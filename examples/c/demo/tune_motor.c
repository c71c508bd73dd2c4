// Tunes the PID gains of a simulated motor, and loses its memory now and then on the way.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "motor.h"
#include "vmrp.h"

enum { GAINS = 3, REBOOT_EVERY = 25 };
static const float GOOD_COST = 7.0f;

static const VmrpParam PARAMS[GAINS] = {
    {.start = 2.0f, .lower = 0.0f, .upper = 200.0f, .step = 5.0f},
    {.start = 20.0f, .lower = 0.0f, .upper = 2000.0f, .step = 50.0f},
    {.start = 0.1f, .lower = 0.0f, .upper = 5.0f, .step = 0.2f},
};
static const VmrpConfig CONFIG = {.params = PARAMS, .param_count = GAINS, .seed = 1, .budget = 150};

static VmrpStorage storage;
static uint8_t flash[VMRP_SNAPSHOT_SIZE];

static void check(VmrpError error) {
  if (error == VMRP_ERROR_NONE) return;
  printf("vmrp gave the error %d\n", (int)error);
  exit(EXIT_FAILURE);
}

static VmrpTuner *boot(void) {
  VmrpTuner *tuner;
  size_t culprit;
  check(vmrp_init(&storage, sizeof storage, &tuner));
  check(vmrp_reset(tuner, &CONFIG, &culprit));
  // Erased, damaged or outdated flash is refused, which leaves the new run.
  VmrpError refusal = vmrp_restore(tuner, flash, sizeof flash, &culprit);
  if (refusal) printf("Starting afresh: the snapshot gave the error %d\n", (int)refusal);
  return tuner;
}

static bool is_running(const VmrpTuner *tuner) {
  VmrpStatus status;
  check(vmrp_status(tuner, &status));
  return status == VMRP_STATUS_RUNNING;
}

// As bits, to compare with Rust's.
static void print_query(const float gains[GAINS]) {
  uint32_t bits[GAINS];
  memcpy(bits, gains, sizeof bits);
  printf("query %08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n", bits[0], bits[1], bits[2]);
}

int main(void) {
  VmrpTuner *tuner = boot();
  float gains[GAINS], cost;
  uint64_t trials = 0;

  while (is_running(tuner)) {
    uint64_t id;
    check(vmrp_ask(tuner, gains, GAINS, &id));
    print_query(gains);
    check(vmrp_tell(tuner, id, motor_measure(gains)));

    check(vmrp_evaluations(tuner, &trials));
    if (trials % REBOOT_EVERY == 0) {
      size_t written;
      check(vmrp_save(tuner, flash, sizeof flash, &written));
      memset(&storage, 0xA5, sizeof storage);
      tuner = boot();
    }
  }

  check(vmrp_solution(tuner, gains, GAINS, &cost));
  printf("After %d trials: Kp %.2f, Ki %.1f, Kd %.3f, cost %.2f\n", (int)trials, gains[0], gains[1],
         gains[2], cost);
  return cost < GOOD_COST ? EXIT_SUCCESS : EXIT_FAILURE;
}
