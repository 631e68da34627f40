"""The benchmark's battle in plain esper, written to be as fast as plain esper can fairly be.

Components have slots, statuses are components that only the afflicted have, searches go through
a spatial grid, and towers and shots hold their targets by reference. It reports no events.
It does the kernels' arithmetic in the kernels' order, so it is also a check on them.
"""
