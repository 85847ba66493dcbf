"""LibreOffice Calc, GnuCash and Chrome: each is started with private settings by a supervisor of its own."""
