"""Problems whose experiment gives residuals or limits, with their rig and their peers."""
