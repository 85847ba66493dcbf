"""LibreOffice Calc, which completes nothing that is typed and trusts no saved result."""

from deskproof.guest.programs.libreoffice import LibreOffice, installation


class Calc(LibreOffice):
    INSTALLATION = installation("Calc")
    LANDMARK = "scalc"
    SETTINGS = {
        # It would complete "North" to "Northwest".
        "Office.Calc/Input": {"AutoInput": "false"},
        # 0 is "always recalculate".
        "Office.Calc/Formula/Load": {"OOXMLRecalcMode": "0", "ODFRecalcMode": "0"},
    }
