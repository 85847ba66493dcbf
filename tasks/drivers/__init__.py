"""Tasks in which an action does not land, and the agent must notice that and take another route."""
