"""In the one process that reports and records a run: under xdist, the controller."""
