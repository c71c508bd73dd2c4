// Checks the calls that change a run as it goes.
#include <math.h>

#include "harness.h"

static void running_a_callback(void) {
  float centre = 7.25f;
  GIVES(NULL_POINTER, vmrp_run(tuner, NULL, &centre));
  GIVES(NONE, vmrp_run(tuner, bowl, &centre));
  EXPECT(status() == VMRP_STATUS_CONVERGED && is_solution_near(7.25f));
}

static void reconfiguring(void) {
  params[0].upper = params[1].upper = 5.0f;
  GIVES(NONE, reset());
  run_to(7.25f);
  EXPECT(is_solution_near(5.0f));
  uint64_t before = evaluations();

  config.param_count = 1;
  GIVES(WRONG_PARAM_COUNT, vmrp_reconfigure(tuner, &config, &culprit));
  config.param_count = 2;
  config.limit_count = 1;
  GIVES(WRONG_LIMIT_COUNT, vmrp_reconfigure(tuner, &config, &culprit));
  config.limit_count = 0;
  params[1].step = -1.0f;
  GIVES(INVALID_STEP, vmrp_reconfigure(tuner, &config, &culprit));
  EXPECT(culprit == 1 && status() == VMRP_STATUS_CONVERGED);

  params[0] = params[1] = (VmrpParam){.start = 1.0f, WIDE};
  GIVES(NONE, vmrp_reconfigure(tuner, &config, &culprit));
  EXPECT(evaluations() == before && is_solution_near(5.0f));
  run_to(7.25f);
  EXPECT(is_solution_near(7.25f));
}

static void carrying_over(void) {
  run_to(7.25f);
  uint64_t before = evaluations();
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  GIVES(NONE, reset());
  GIVES(NONE, vmrp_restore_current(tuner, bytes, written, &culprit));
  EXPECT(evaluations() == before);

  params[1].upper = 50.0f;
  GIVES(NONE, reset());
  GIVES(PARAM_CHANGED, vmrp_restore_current(tuner, bytes, written, &culprit));
  EXPECT(culprit == 1);
  GIVES(NONE, vmrp_carry_over(tuner, bytes, written));
  EXPECT(evaluations() == before && is_solution_near(7.25f));
}

static void changed_plant(void) {
  run_to(7.25f);
  GIVES(NONE, vmrp_plant_changed(tuner));
  run_to(9.0f);
  EXPECT(is_solution_near(9.0f));
}

static void counters(void) {
  uint64_t failed, restarts;
  config.on_stall = VMRP_STALL_RESTART;
  GIVES(NONE, reset());
  GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
  GIVES(NONE, vmrp_tell(tuner, id, NAN));
  GIVES(NONE, vmrp_restarts(tuner, &restarts));
  EXPECT(restarts == 0);
  run_to(7.25f);
  GIVES(NONE, vmrp_failures(tuner, &failed));
  GIVES(NONE, vmrp_restarts(tuner, &restarts));
  EXPECT(failed == 1 && restarts > 1);
}

static void way_to_the_solution(void) {
  params[0].max_move = params[1].max_move = 1.0f;
  params[0].step = 5.0f;
  GIVES(NONE, reset());
  // On a plain, the run walks ever further from the start, which stays the solution.
  float last = 1.0f;
  while (fabsf(last - 1.0f) < 2.5f && !failures) {
    GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
    GIVES(NONE, vmrp_tell(tuner, id, 0.0f));
    last = point[0];
  }
  GIVES(NONE, vmrp_set_budget(tuner, evaluations()));
  GIVES(DONE, vmrp_tell(tuner, id, NAN));

  int stops = 0;
  VmrpError error = VMRP_ERROR_NONE;
  for (; !error && stops < 10; stops++) {
    GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
    EXPECT(fabsf(point[0] - last) <= 1.0f);
    last = point[0];
    error = vmrp_tell(tuner, id, NAN);
  }
  EXPECT(error == VMRP_ERROR_DONE && stops >= 3 && last == 1.0f);
  EXPECT(status() == VMRP_STATUS_BUDGET_SPENT);
}

static void metric(void) {
  float learned[5] = {0.0f, 0.0f, 0.0f, 0.0f, 9.0f};
  GIVES(BUFFER_TOO_SMALL, vmrp_metric(tuner, learned, 3));
  GIVES(NONE, vmrp_metric(tuner, learned, 5));
  EXPECT(isnan(learned[0]) && isnan(learned[3]) && learned[4] == 9.0f);
#ifndef VMRP_HAS_RESIDUALS
  GIVES(NULL_POINTER, vmrp_set_metric(tuner, NULL, 4));
  GIVES(WRONG_PARAM_COUNT, vmrp_set_metric(tuner, learned, 5));
  GIVES(METRIC_NOT_FINITE, vmrp_set_metric(tuner, learned, 4));
  GIVES(METRIC_NOT_SYMMETRIC, vmrp_set_metric(tuner, (float[]){2.0f, 1.0f, 0.0f, 2.0f}, 4));
  GIVES(METRIC_NOT_POSITIVE_DEFINITE, vmrp_set_metric(tuner, (float[]){1.0f, 2.0f, 2.0f, 1.0f}, 4));

  // The bowl's own metric is round, so only a frozen one keeps this shape.
  GIVES(NONE, vmrp_set_metric(tuner, (float[]){4.0f, 1.0f, 1.0f, 1.0f}, 4));
  GIVES(NONE, vmrp_set_learning(tuner, false));
  GIVES(NONE, vmrp_set_budget(tuner, 30));
  run_to(7.25f);
  GIVES(NONE, vmrp_metric(tuner, learned, 4));
  EXPECT(fabsf(learned[0] / learned[3] - 4.0f) < 0.01f && fabsf(learned[1] / learned[3] - 1.0f) < 0.01f);
#endif
}

int main(void) {
  return RUN_CHECKS(running_a_callback, reconfiguring, carrying_over, changed_plant, counters,
                    way_to_the_solution, metric);
}
