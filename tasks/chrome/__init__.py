"""Tasks in Chrome, on the portal's sites."""
