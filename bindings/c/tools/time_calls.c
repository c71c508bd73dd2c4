// Prints the CPU time of each call, midway through a noisy run: time_calls [PARAMETERS]
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "vmrp.h"

enum { MOST = VMRP_MAX_PARAMS };

static struct {
  VmrpStorage tuner;
  VmrpDuelStorage duel;
} storage, midway;
static VmrpTuner *tuner;
static VmrpDuel *duel;
static VmrpParam params[MOST];
static uint8_t bytes[VMRP_SNAPSHOT_SIZE], duel_bytes[VMRP_DUEL_SNAPSHOT_SIZE];
static float x[MOST], y[MOST], metric[MOST * MOST], value;
static size_t n, size, culprit;
static uint64_t id, duel_id, count;

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

// The least of a few batches, each from the same state. A call that changes it has batches of one.
#define TIME(batch, call, ...)                                             \
  do {                                                                     \
    double least = 1e30;                                                   \
    for (int attempt = 0; attempt < 20; attempt++) {                       \
      storage = midway;                                                    \
      double before = microseconds(), start = microseconds();              \
      for (int i = 0; i < batch; i++) {                                    \
        if (vmrp_##call(__VA_ARGS__)) return puts(#call " failed"), 1;     \
      }                                                                    \
      double spent = microseconds() - start - (start - before);            \
      if (spent > 0 && spent < least) least = spent;                       \
    }                                                                      \
    printf("%-20s %9.2f us\n", #call, least < 1e30 ? least / batch : 0.0); \
  } while (0)
#define READ(...) TIME(10, __VA_ARGS__)
#define CHANGE(...) TIME(1, __VA_ARGS__)

static float measure(const float *point) {
  float cost = 0.01f * (float)rand() / (float)RAND_MAX;
  for (size_t i = 0; i < n; i++) cost += (float)(i + 1) * (point[i] - 3.0f) * (point[i] - 3.0f);
  return cost;
}

int main(int argc, char **argv) {
  n = argc > 1 ? strtoul(argv[1], NULL, 10) : MOST;
  for (size_t i = 0; i < MOST; i++) params[i] = (VmrpParam){.start = 1.0f, .upper = 10.0f};
  const VmrpConfig config = {.params = params, .param_count = n, .budget = 10000};
  if (vmrp_init(&storage.tuner, sizeof storage.tuner, &tuner) || vmrp_reset(tuner, &config, &culprit) ||
      vmrp_duel_init(&storage.duel, sizeof storage.duel, &duel) || vmrp_duel_reset(duel, &config, &culprit)) {
    return puts("There is no room for so many parameters."), 1;
  }
  for (size_t i = 0; i < 5 * n + 20; i++) {
    vmrp_ask(tuner, x, n, &id);
    vmrp_tell(tuner, id, measure(x));
    vmrp_duel_ask(duel, x, y, n, &duel_id);
    vmrp_duel_tell(duel, duel_id, measure(x) < measure(y) ? VMRP_WINNER_FIRST : VMRP_WINNER_SECOND);
  }
  midway = storage;

  READ(duel_ask, duel, x, y, n, &duel_id);
  CHANGE(duel_tell, duel, duel_id, VMRP_WINNER_FIRST);
  READ(duel_solution, duel, x, n);
  CHANGE(duel_reset, duel, &config, &culprit);
  READ(duel_save, duel, duel_bytes, sizeof duel_bytes, &size);
  CHANGE(duel_restore, duel, duel_bytes, size, &culprit);

  CHANGE(init, &storage.tuner, sizeof storage.tuner, &tuner);
  CHANGE(reset, tuner, &config, &culprit);
  READ(ask, tuner, x, n, &id);
  const VmrpReadings readings = {.cost = measure(x)};
  CHANGE(tell, tuner, id, readings.cost);
  CHANGE(tell_at, tuner, x, n, &readings, &culprit);
  READ(status, tuner, &(VmrpStatus){0});
  READ(evaluations, tuner, &count);
  READ(open_query, tuner, 0, y, n, &count, &(VmrpPurpose){0});
  READ(solution, tuner, y, n, &value);
  READ(best_sample, tuner, y, n, &value);
  READ(start, tuner, y, n, &value);
  READ(noise, tuner, &value);
  READ(findings, tuner, &(VmrpFinding){0}, 1, &size);
  READ(report, tuner, (char *)bytes, sizeof bytes, &size);
  READ(sensitivity, tuner, y, n);
  READ(metric, tuner, metric, n * n);
  READ(save, tuner, bytes, sizeof bytes, &size);
  CHANGE(restore, tuner, bytes, size, &culprit);
  CHANGE(restore_current, tuner, bytes, size, &culprit);
  CHANGE(plant_changed, tuner);
#ifndef VMRP_HAS_RESIDUALS
  CHANGE(set_metric, tuner, metric, n * n);
#endif
#ifndef VMRP_LEAN
  CHANGE(ask_another, tuner, y, n, &count, &(VmrpPurpose){0});
  CHANGE(withdraw, tuner, id);
  CHANGE(next_unit, tuner);
  READ(remaining_gain, tuner, &value);
  READ(predict, tuner, x, n, &value, &(float){0});
  READ(uncertainty, tuner, y, n);
#endif
  params[0].upper = 20.0f;
  CHANGE(reconfigure, tuner, &config, &culprit);
  storage = midway;
  vmrp_reset(tuner, &config, &culprit);
  midway = storage;
  CHANGE(carry_over, tuner, bytes, size);
}
