"""One package for each page of the rail. Each is given the `App`, and none imports another."""
