// The noise of tune_pid/sensor.rs, which explains it, bit for bit.
#include "sensor.h"

static const float OVERSHOOT_NOISE_PERCENT = 0.1f, CURRENT_NOISE_AMPS = 0.01f;

static uint32_t mix(uint32_t bits, uint32_t factor) { return (bits ^ (bits >> 16)) * factor; }

static float bell(uint32_t key) {
  const float mean = 510.0f, deviation = 147.8f;
  uint32_t sum = 0;
  for (uint32_t hash = mix(mix(mix(key, 0x9e3779b9), 0x85ebca6b), 0xc2b2ae35); hash; hash >>= 8) {
    sum += hash & 0xFF;
  }
  return ((float)sum - mean) / deviation;
}

Figures sensor_read(Figures truth, uint64_t trial) {
  uint32_t key = 3 * (uint32_t)trial;
  return (Figures){
      .lag_ms = truth.lag_ms * (1.0f + LAG_NOISE * bell(key + 1)),
      .overshoot_percent = truth.overshoot_percent + OVERSHOOT_NOISE_PERCENT * bell(key + 2),
      .peak_amps = truth.peak_amps + CURRENT_NOISE_AMPS * bell(key + 3),
  };
}
