"""What any worker needs in order to run: settings, logs, tasks and a private Redis."""
