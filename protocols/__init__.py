"""Bytes to events and requests to bytes, for every brand of cube. No I/O and no clocks."""
