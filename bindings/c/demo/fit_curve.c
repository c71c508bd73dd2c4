// Fits the response of a photodiode that saturates, from the residual at each reference point.
#include <math.h>

#include "demo.h"
#include "vmrp.h"

enum { TERMS = 3, POINTS = 8 };

// The dark voltage, the gain, and the light at which the gain has halved.
static const VmrpParam PARAMS[TERMS] = {
    {.start = 0.0f, .lower = -1.0f, .upper = 1.0f},
    {.start = 1.0f, .lower = 0.0f, .upper = 5.0f},
    {.start = 10.0f, .lower = 1.0f, .upper = 20.0f},
};
static const VmrpConfig CONFIG = {
    .params = PARAMS, .param_count = TERMS, .residual_count = POINTS, .budget = 60};
// Stands in for your sensor.
static const float TRUTH[TERMS] = {0.12f, 1.7f, 4.5f};

static VmrpStorage storage;

static float volts(const float terms[TERMS], float light) {
  return terms[0] + terms[1] * light / (1.0f + light / terms[2]);
}

int main(void) {
  VmrpTuner *tuner;
  size_t culprit;
  check(vmrp_init(&storage, sizeof storage, &tuner));
  check(vmrp_reset(tuner, &CONFIG, &culprit));

  float terms[TERMS], errors[POINTS], total, worst = 0.0f;
  while (is_running(tuner)) {
    uint64_t id;
    check(vmrp_ask(tuner, terms, TERMS, &id));
    print_query(terms);
    for (int i = 0; i < POINTS; i++) errors[i] = volts(terms, (float)i) - volts(TRUTH, (float)i);
    VmrpReadings readings = {.residuals = errors, .residual_count = POINTS};
    check(vmrp_tell_readings(tuner, id, &readings));
  }

  check(vmrp_solution(tuner, terms, TERMS, &total));
  check(vmrp_residuals(tuner, errors, POINTS));
  for (int i = 0; i < POINTS; i++) worst = fmaxf(worst, fabsf(errors[i]));
  printf("Dark %.4f V, gain %.4f, knee %.4f. Worst residual: %.1e V.\n", terms[0], terms[1],
         terms[2], worst);
  for (int i = 0; i < TERMS; i++) {
    if (!(fabsf(terms[i] - TRUTH[i]) < 1e-2f)) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
