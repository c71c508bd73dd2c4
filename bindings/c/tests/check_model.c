// Checks the calls that only the default method has.
#include <math.h>

#include "harness.h"

enum { MOST_OPEN = 8 };

static VmrpPurpose purpose;

static VmrpError ask_another(void) { return vmrp_ask_another(tuner, point, 2, &id, &purpose); }

static void open_queries(void) {
  float points[MOST_OPEN][2], centre = 7.25f;
  uint64_t ids[MOST_OPEN];
  GIVES(NULL_POINTER, vmrp_ask_another(tuner, NULL, 2, &id, &purpose));
  GIVES(NULL_POINTER, vmrp_ask_another(tuner, point, 2, NULL, &purpose));
  GIVES(NULL_POINTER, vmrp_ask_another(tuner, point, 2, &id, NULL));
  GIVES(BUFFER_TOO_SMALL, vmrp_ask_another(tuner, point, 1, &id, &purpose));

  // None of those opened a query.
  GIVES(NONE, vmrp_ask(tuner, points[0], 2, &ids[0]));
  for (int i = 1; i < MOST_OPEN; i++) {
    purpose = VMRP_PURPOSE_OTHER;
    GIVES(NONE, vmrp_ask_another(tuner, points[i], 2, &ids[i], &purpose));
    EXPECT(ids[i] != ids[i - 1] && purpose != VMRP_PURPOSE_OTHER);
  }
  GIVES(NO_MORE_QUERIES, ask_another());

  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  GIVES(NONE, reset());
  GIVES(NO_MORE_QUERIES, vmrp_open_query(tuner, 1, point, 2, &id, &purpose));
  GIVES(NONE, restore(written));
  for (size_t i = 0; i < MOST_OPEN; i++) {
    GIVES(NONE, vmrp_open_query(tuner, i, point, 2, &id, &purpose));
    EXPECT(id == ids[i] && point[0] == points[i][0] && point[1] == points[i][1]);
  }

  GIVES(NONE, vmrp_withdraw(tuner, ids[0]));
  GIVES(STALE, vmrp_withdraw(tuner, ids[0]));
  GIVES(STALE, vmrp_tell(tuner, ids[0], 0.0f));
  for (int i = MOST_OPEN - 1; i > 0; i--) {
    GIVES(NONE, vmrp_tell(tuner, ids[i], bowl(points[i], 2, &centre)));
  }
  EXPECT(evaluations() == MOST_OPEN - 1);
  run_to(centre);
  EXPECT(is_solution_near(centre));
  GIVES(DONE, ask_another());
}

static void one_query_under_a_move_cap(void) {
  params[0].max_move = 1.0f;
  GIVES(NONE, reset());
  GIVES(NO_MORE_QUERIES, ask_another());
}

static void next_unit(void) {
  run_to(7.25f);
  GIVES(NONE, vmrp_next_unit(tuner));
  EXPECT(evaluations() == 0 && status() == VMRP_STATUS_RUNNING && is_solution_near(7.25f));
  run_to(7.5f);
  EXPECT(is_solution_near(7.5f));
}

static void tolerance(void) {
  run_to(7.25f);
  uint64_t without = evaluations();
  config.tolerance = -1.0f;
  GIVES(INVALID_TOLERANCE, reset());
  config.tolerance = 1.0f;
  GIVES(NONE, reset());
  run_to(7.25f);
  EXPECT(status() == VMRP_STATUS_CONVERGED && evaluations() <= without);
}

static void prediction(void) {
  float doubt, gain;
  const float beside[2] = {8.25f, 7.25f};
  GIVES(NULL_POINTER, vmrp_predict(tuner, NULL, 2, &value, &doubt));
  GIVES(NULL_POINTER, vmrp_predict(tuner, beside, 2, NULL, &doubt));
  GIVES(NULL_POINTER, vmrp_predict(tuner, beside, 2, &value, NULL));
  GIVES(WRONG_PARAM_COUNT, vmrp_predict(tuner, beside, 1, &value, &doubt));
  GIVES(NONE, vmrp_predict(tuner, beside, 2, &value, &doubt));
  GIVES(NONE, vmrp_remaining_gain(tuner, &gain));
  EXPECT(isnan(value) && isnan(doubt) && isnan(gain));

  GIVES(NONE, vmrp_set_budget(tuner, 20));
  run_to(7.25f);
  GIVES(NONE, vmrp_predict(tuner, beside, 2, &value, &doubt));
  EXPECT(fabsf(value - 1.0f) < 0.1f && doubt >= 0.0f);
}

int main(void) {
  return RUN_CHECKS(open_queries, one_query_under_a_move_cap, next_unit, tolerance, prediction);
}
