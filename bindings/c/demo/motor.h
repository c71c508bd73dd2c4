// A simulated DC motor under PID position control. It stands in for your hardware.
#ifndef MOTOR_H
#define MOTOR_H

// All are NaN if the drive tripped.
typedef struct {
  float lag_ms, overshoot_percent, peak_amps;
} Figures;

// Runs a trial with the gains Kp, Ki and Kd.
Figures motor_run(const float gains[3]);

#endif
