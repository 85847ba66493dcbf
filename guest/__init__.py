"""What runs beside the apps on the agent's machine. Nothing here imports a checker, a generator or a task."""
