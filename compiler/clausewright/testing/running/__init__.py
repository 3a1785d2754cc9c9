"""In the process that collects and runs a suite's tests: under xdist, each worker."""
