"""LibreOffice Impress, which measures in centimetres and offers no template."""

from deskproof.guest.programs.libreoffice import LibreOffice, installation

_CENTIMETRES = "2"


class Impress(LibreOffice):
    INSTALLATION = installation("Impress")
    LANDMARK = "simpress"
    SETTINGS = {
        "Office.Impress/Layout/Other/MeasureUnit": {"Metric": _CENTIMETRES, "NonMetric": _CENTIMETRES},
        "Office.Impress/Misc/NewDoc": {"AutoPilot": "false"},
        # The remote control listens on the network.
        "Office.Impress/Misc/Start": {"EnableSdremote": "false"},
    }
