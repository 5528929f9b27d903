"""The synchronous core: inputs and the time go in, effects and a view come out."""
