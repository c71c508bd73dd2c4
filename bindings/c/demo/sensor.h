// The noise of the simulated instruments.
#ifndef SENSOR_H
#define SENSOR_H

#include <stdint.h>

#include "motor.h"

// The standard deviation, as a share of the lag.
#define LAG_NOISE 0.01f

Figures sensor_read(Figures truth, uint64_t trial);

#endif
