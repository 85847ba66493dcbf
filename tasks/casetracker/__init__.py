"""Tasks in the case tracker."""
