"""The parts that show one solve's analysis, wherever that is: History, the timer or the coach."""
