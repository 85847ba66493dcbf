"""Page objects: what solutions know of each app's windows."""
