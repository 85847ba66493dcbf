"""A desktop of its own for one run: Xvfb, xfwm4, a private D-Bus with AT-SPI, and a private home."""
