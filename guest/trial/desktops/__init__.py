"""What a trial needs of the system that it runs on. `x11.py` has it for X11, and `portable.py` for the others."""
