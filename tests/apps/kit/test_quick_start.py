import subprocess
import sys

PRELUDE = """
import sys
from deskproof.apps.kit.quick_start import import_qt
import_qt()
from PySide6.QtCore import QObject, QPoint
"""


def printed(code):
    """In a process of its own, since Qt is imported only once."""
    done = subprocess.run([sys.executable, "-P", "-c", PRELUDE + code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_qt_call_with_wrong_arguments_still_raises_a_type_error_that_explains():
    code = """
print(type(sys.modules["shibokensupport.signature.errorhandler"]).__name__)
for call in (lambda: QPoint("a", "b"), lambda: QObject().setObjectName(5), lambda: QObject().setObjectName()):
    try:
        call()
    except TypeError as error:
        print("TypeError", repr(str(error)))
"""
    deferred, *errors = printed(code).splitlines()
    assert deferred == "_OnDemand"
    assert len(errors) == 3
    assert "setObjectName" in errors[1]
    assert "Supported signatures" in errors[1]


def test_sha256_is_right_without_openssl():
    code = "import hashlib; print(sys.modules['_hashlib'], hashlib.sha256(b'abc').hexdigest())"
    assert printed(code) == "None ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n"
