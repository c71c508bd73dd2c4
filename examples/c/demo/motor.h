// A simulated DC motor under PID position control. It stands in for your hardware.
#ifndef MOTOR_H
#define MOTOR_H

// Runs a trial with the gains Kp, Ki and Kd, and returns its cost: NaN if the drive tripped.
float motor_measure(const float gains[3]);

#endif
