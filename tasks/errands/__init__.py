"""The built-in errands, one file each. Code that several share is in files whose names begin with an underscore."""
