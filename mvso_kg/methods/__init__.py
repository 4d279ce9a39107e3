"""Pure algorithms: functions from tables and frozen settings to tables."""
