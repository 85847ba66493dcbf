"""The apps, and the kit of widgets that they are built from."""
