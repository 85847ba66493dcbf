"""Tasks in LibreOffice Calc."""
