"""One manoeuvre to a module. Each lists its records in `RECORDS`."""
