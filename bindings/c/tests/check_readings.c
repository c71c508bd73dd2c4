// Checks residuals and limits: a fit within a limit, and the code of each mistake.
#include <math.h>

#include "harness.h"

static float residuals[2], limit;
static const VmrpReadings READINGS = {
    .residuals = residuals, .residual_count = 2, .limits = &limit, .limit_count = 1};

static void declare(size_t residual_count, size_t limit_count) {
  config.residual_count = residual_count;
  config.limit_count = limit_count;
  GIVES(NONE, reset());
}

// Seeks (3, 5), with the first parameter at most `ceiling`.
static void run(float ceiling) {
  declare(2, 1);
  while (status() == VMRP_STATUS_RUNNING && !failures) {
    GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
    residuals[0] = point[0] - 3.0f;
    residuals[1] = point[1] - 5.0f;
    limit = point[0] - ceiling;
    GIVES(NONE, vmrp_tell_readings(tuner, id, &READINGS));
  }
  GIVES(NONE, vmrp_solution(tuner, point, 2, &value));
}

static void fit_within_a_limit(void) {
  run(2.0f);
  EXPECT(point[0] <= 2.0f && point[0] > 1.99f && fabsf(point[1] - 5.0f) < 0.1f);
  float roomy[3] = {9.0f, 9.0f, 9.0f};
  GIVES(NONE, vmrp_limits(tuner, roomy, 3));
  EXPECT(roomy[0] == point[0] - 2.0f && roomy[1] == 9.0f);
  // The slope of (x - 3)^2 at 2.
  GIVES(NONE, vmrp_prices(tuner, roomy, 3));
  EXPECT(fabsf(roomy[0] - 2.0f) < 0.5f && roomy[1] == 9.0f);
  GIVES(NONE, vmrp_residuals(tuner, roomy, 3));
  EXPECT(roomy[0] == point[0] - 3.0f && roomy[1] == point[1] - 5.0f && roomy[2] == 9.0f);
}

static void limit_beyond_the_bounds(void) {
  run(-101.0f);
  EXPECT(status() == VMRP_STATUS_LIMITS_NOT_MET && point[0] < -99.0f);
  GIVES(NONE, vmrp_prices(tuner, &value, 1));
  EXPECT(isnan(value));
}

static void failed_experiment(void) {
  declare(2, 1);
  limit = NAN;
  GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
  GIVES(NONE, vmrp_tell_readings(tuner, id, &READINGS));
  GIVES(NONE, vmrp_residuals(tuner, point, 2));
  GIVES(NONE, vmrp_limits(tuner, &value, 1));
  EXPECT(isnan(point[0]) && isnan(point[1]) && isnan(value));
}

#define BAD_READINGS(error, ...) \
  GIVES(error, vmrp_tell_readings(tuner, id, &(VmrpReadings){0.0f, __VA_ARGS__}))

static void wrong_replies(void) {
  declare(2, 1);
  GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
  GIVES(NULL_POINTER, vmrp_tell_readings(NULL, id, &READINGS));
  GIVES(NULL_POINTER, vmrp_tell_readings(tuner, id, NULL));
  BAD_READINGS(NULL_POINTER, NULL, 2, &limit, 1);
  BAD_READINGS(NULL_POINTER, residuals, 2, NULL, 1);
  BAD_READINGS(WRONG_RESIDUAL_COUNT, residuals, 1, &limit, 1);
  BAD_READINGS(WRONG_LIMIT_COUNT, residuals, 2, NULL, 0);
  GIVES(WRONG_RESIDUAL_COUNT, vmrp_tell(tuner, id, 0.0f));
  GIVES(WRONG_RESIDUAL_COUNT, vmrp_run(tuner, bowl, &value));
  // None of those used up the query.
  GIVES(NONE, vmrp_tell_readings(tuner, id, &READINGS));
  GIVES(STALE, vmrp_tell_readings(tuner, id, &READINGS));
}

static void wrong_buffers(void) {
  VmrpError (*const getters[])(const VmrpTuner *, float *, size_t) = {vmrp_residuals, vmrp_limits,
                                                                      vmrp_prices};
  for (size_t i = 0; i < sizeof getters / sizeof *getters; i++) {
    declare(2, 1);
    GIVES(NULL_POINTER, getters[i](NULL, point, 2));
    GIVES(NULL_POINTER, getters[i](tuner, NULL, 2));
    GIVES(BUFFER_TOO_SMALL, getters[i](tuner, point, 0));
    GIVES(NONE, vmrp_init(storage, sizeof *storage, &tuner));
    GIVES(NOT_CONFIGURED, getters[i](tuner, point, 2));
  }
}

static void snapshot_of_other_counts(void) {
  declare(2, 1);
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  declare(1, 1);
  GIVES(OTHER_READINGS, restore(written));
  declare(2, 0);
  GIVES(OTHER_READINGS, restore(written));
  GIVES(OTHER_READINGS, vmrp_carry_over(tuner, bytes, written));
  declare(2, 1);
  GIVES(NONE, restore(written));
}

static void added_limit_is_measured(void) {
  declare(0, 0);
  run_to(7.25f);
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  declare(0, 1);
  GIVES(OTHER_READINGS, restore(written));
  GIVES(NONE, vmrp_carry_over(tuner, bytes, written));
  GIVES(NONE, vmrp_limits(tuner, &limit, 1));
  EXPECT(is_solution_near(7.25f) && isnan(value) && isnan(limit));
  EXPECT(status() == VMRP_STATUS_RUNNING);
}

int main(void) {
  return RUN_CHECKS(fit_within_a_limit, limit_beyond_the_bounds, failed_experiment, wrong_replies,
                    wrong_buffers, snapshot_of_other_counts, added_limit_is_measured);
}
