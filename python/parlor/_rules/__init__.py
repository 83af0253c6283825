"""Games that are written in Python, on their way to the native module."""
