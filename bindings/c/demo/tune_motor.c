// Finds the PID gains that give a noisy, simulated motor its fastest response within 2% overshoot
// and 2 A. It loses its memory now and then on the way.
#include <math.h>

#include "demo.h"
#include "motor.h"
#include "sensor.h"
#include "vmrp.h"

enum { GAINS = 3, LIMITS = 2, REBOOT_EVERY = 10 };
static const float MAX_OVERSHOOT_PERCENT = 2.0f, MAX_AMPS = 2.0f, GOOD_LAG_MS = 52.0f;

static const VmrpParam PARAMS[GAINS] = {
    {.start = 3.0f, .lower = 0.0f, .upper = 50.0f, .step = 2.0f},
    {.start = 10.0f, .lower = 0.0f, .upper = 500.0f, .step = 20.0f},
    {.start = 0.2f, .lower = 0.0f, .upper = 1.0f, .step = 0.05f},
};
static const VmrpConfig CONFIG = {
    .params = PARAMS, .param_count = GAINS, .limit_count = LIMITS, .seed = 1, .budget = 200};

static VmrpStorage storage;
static uint8_t flash[VMRP_SNAPSHOT_SIZE];

static VmrpTuner *boot(void) {
  VmrpTuner *tuner;
  size_t culprit;
  check(vmrp_init(&storage, sizeof storage, &tuner));
  check(vmrp_reset(tuner, &CONFIG, &culprit));
  // Erased, damaged or outdated flash is refused, which leaves the new run.
  VmrpError refusal = vmrp_restore(tuner, flash, sizeof flash, &culprit);
  if (refusal) printf("Starting afresh: %s\n", vmrp_error_text(refusal));
  return tuner;
}

// Returns whether the answer is good, by the motor without its noise.
static bool report(const VmrpTuner *tuner) {
  float gains[GAINS], claimed, prices[LIMITS];
  check(vmrp_solution(tuner, gains, GAINS, &claimed));
  check(vmrp_prices(tuner, prices, LIMITS));
  Figures truth = motor_run(gains);
  printf("Kp %.2f, Ki %.1f, Kd %.3f\n", gains[0], gains[1], gains[2]);
  printf("Lag claimed: %.2f ms. True: %.2f ms.\n", claimed, truth.lag_ms);
  printf("Overshoot %.2f %%, at a price of %.2f ms/%%\n", truth.overshoot_percent, prices[0]);
  printf("Current %.2f A, at a price of %.2f ms/A\n", truth.peak_amps, prices[1]);
  return truth.lag_ms < GOOD_LAG_MS && truth.overshoot_percent <= MAX_OVERSHOOT_PERCENT &&
         truth.peak_amps <= MAX_AMPS &&
         fabsf(claimed - truth.lag_ms) < 3.0f * LAG_NOISE * truth.lag_ms;
}

int main(void) {
  VmrpTuner *tuner = boot();
  uint64_t trials = 0;

  while (is_running(tuner)) {
    float gains[GAINS];
    uint64_t id;
    check(vmrp_ask(tuner, gains, GAINS, &id));
    print_query(gains);

    Figures measured = sensor_read(motor_run(gains), trials);
    float limits[LIMITS] = {measured.overshoot_percent - MAX_OVERSHOOT_PERCENT,
                            measured.peak_amps - MAX_AMPS};
    VmrpReadings readings = {.cost = measured.lag_ms, .limits = limits, .limit_count = LIMITS};
    check(vmrp_tell_readings(tuner, id, &readings));

    check(vmrp_evaluations(tuner, &trials));
    if (trials % REBOOT_EVERY == 0) {
      size_t written;
      check(vmrp_save(tuner, flash, sizeof flash, &written));
      memset(&storage, 0xA5, sizeof storage);
      tuner = boot();
      uint64_t remembered;
      check(vmrp_evaluations(tuner, &remembered));
      if (remembered != trials) return EXIT_FAILURE;
    }
  }

  char text[1024];
  size_t length;
  check(vmrp_report(tuner, text, sizeof text, &length));
  puts(text);
  return report(tuner) ? EXIT_SUCCESS : EXIT_FAILURE;
}
