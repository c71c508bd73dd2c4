// The motor of tune_pid/motor.rs, which explains it. The operations are the same and in the same
// order, so that the figures have the same bits.
#include "motor.h"

#include <math.h>

enum { LOAD_TICK = 300, STEADY_TICK = 500, TRIAL_TICKS = 600, SENSOR_DELAY_TICKS = 8 };

static const float PERIOD = 1e-3f, LOAD_NM = 0.04f, SUPPLY_V = 12.0f;
static const float WINDING_OHM = 2.0f, WINDING_H = 4e-3f, TORQUE_NM_PER_A = 0.05f;
static const float INERTIA_KG_M2 = 6e-5f, DRAG_NM_S = 1e-5f;
static const float RATE_FILTER = 0.4f, GOAL_WEIGHT = 0.5f;
static const float TRIP_RAD = 1.6f, TRIP_SWING_V = 20.0f;

typedef struct {
  float integral, rate, last_angle, volts;
} Pid;

typedef struct {
  float angle, speed, current;
} Motor;

static void update(Pid *pid, const float gains[3], float angle) {
  pid->rate += RATE_FILTER * ((angle - pid->last_angle) / PERIOD - pid->rate);
  pid->last_angle = angle;
  float demand = gains[0] * (GOAL_WEIGHT - angle) + gains[1] * pid->integral - gains[2] * pid->rate;
  pid->volts = fmaxf(-SUPPLY_V, fminf(demand, SUPPLY_V));
  if (fabsf(demand) <= SUPPLY_V) pid->integral += (1.0f - angle) * PERIOD;
}

static void turn(Motor *motor, float volts, float load) {
  float coil_volts = volts - WINDING_OHM * motor->current - TORQUE_NM_PER_A * motor->speed;
  motor->current += PERIOD / WINDING_H * coil_volts;
  float torque = TORQUE_NM_PER_A * motor->current - DRAG_NM_S * motor->speed - load;
  motor->speed += PERIOD / INERTIA_KG_M2 * torque;
  motor->angle += PERIOD * motor->speed;
}

Figures motor_run(const float gains[3]) {
  Pid pid = {0};
  Motor motor = {0};
  float delayed_angles[SENSOR_DELAY_TICKS] = {0}, late_swing = 0.0f;
  float lag_ms = 0.0f, peak_angle = 0.0f, peak_amps = 0.0f;
  for (int tick = 0; tick < TRIAL_TICKS; tick++) {
    float *delayed = &delayed_angles[tick % SENSOR_DELAY_TICKS], last_volts = pid.volts;
    update(&pid, gains, *delayed);
    *delayed = motor.angle;
    turn(&motor, pid.volts, tick < LOAD_TICK ? 0.0f : LOAD_NM);

    lag_ms += fabsf(1.0f - motor.angle) * (1e3f * PERIOD);
    peak_amps = fmaxf(peak_amps, fabsf(motor.current));
    if (tick < LOAD_TICK) peak_angle = fmaxf(peak_angle, motor.angle);
    if (tick >= STEADY_TICK) late_swing += fabsf(pid.volts - last_volts);
    if (motor.angle > TRIP_RAD || late_swing > TRIP_SWING_V) return (Figures){NAN, NAN, NAN};
  }
  return (Figures){lag_ms, 100.0f * (peak_angle - 1.0f), peak_amps};
}
