"""What a kernel costs: work that the simulator counts, and a time that is modelled from it. Nothing is timed."""
