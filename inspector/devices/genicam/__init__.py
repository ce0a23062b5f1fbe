"""GenICam cameras, through harvesters in a child process.

The `driver` package is that process, and alone imports harvesters and genicam.
"""
