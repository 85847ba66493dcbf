# PyInstaller's recipe. freeze.py runs it, and gives it a source tree that holds only what a guest needs.
import os
import re
import runpy
import sys
from pathlib import Path

import msgspec
from PyInstaller.utils.hooks import collect_data_files

from deskproof.core.catalogues import Traits
from deskproof.core.looks import FONTS

source = Path(sys.argv[1])
files = sorted(path.relative_to(source) for path in source.glob("*/**/*") if path.is_file())
# Apps, commands and child processes are imported by name, so no analysis would find them.
own = (path for path in files if path.suffix == ".py" and path.parts[0] == "deskproof")
modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in own]
modules += (source / "modules.txt").read_text(encoding="utf-8").split()
data = [(source / path, path.parent) for path in files if path.suffix != ".py"]
data += collect_data_files("lucide", includes=["lucide.zip"])
of_looks = [package for package, *_ in FONTS.values()]
data += [file for package in of_looks for file in collect_data_files(package, excludes=["**/*Italic*"])]
data += collect_data_files("anyascii")
languages = [msgspec.toml.decode(path.read_bytes(), type=Traits) for path in source.rglob("language.toml")]
fonts = [font for language in languages for font in language.fonts]
trimmed, cache = runpy.run_path(os.path.join(SPECPATH, "fonts.py"))["trimmed"], Path(SPECPATH, "../../.cache/fonts")
for font in fonts:
    ((file, folder),) = collect_data_files(font.package, includes=[font.file])
    data.append((trimmed(font, Path(file), cache.resolve()), folder))
modules += ["anyascii", "anyascii._data", "polib", *(font.package for font in fonts)]
qts_own = "|".join(re.escape(language.qt) for language in languages)

analysis = Analysis(
    [os.path.join(SPECPATH, "entry.py")],
    pathex=[str(source)],
    datas=data,
    hiddenimports=[*modules, "lucide", *of_looks],
    # Imported only where they happen to be installed, or for what a guest never does.
    excludes=[
        *("PySide6.QtDBus", "PySide6.QtNetwork", "attr", "attrs", "redis", "typing_extensions", "yaml"),
        *("_hashlib", "_ssl", "_uuid", "bz2", "lzma", "pydoc", "readline", "setuptools", "ssl", "tkinter", "unittest"),
    ],
)

if sys.platform == "linux":
    # Qt's libraries come from its wheel, and the system's from the guest, as they do for an unfrozen app.
    kept_qt = re.compile(
        r"lib/(libicu\w+|libQt6(Core|DBus|Gui|Svg|WaylandClient|Widgets|XcbQpa))\.so.*"
        r"|plugins/\w+/lib(qxcb|qoffscreen|qsvg|qsvgicon|composeplatforminputcontextplugin)\.so"
        r"|plugins/[-\w]+/lib(qwayland|xdg-shell|bradient)\.so"
        rf"|translations/qtbase_({qts_own})\.qm"
    )
    kept_beside_python = re.compile(r"lib(python3.*|ffi|sqlite3|expat|mpdec)\.so.*")

    def kept(name, kind):
        if name.startswith("PySide6/Qt/"):
            return kept_qt.fullmatch(name.removeprefix("PySide6/Qt/"))
        # With a link at the top, Qt would look for its plugins beside that.
        return kind != "SYMLINK" and ("/" in name or kind != "BINARY" or kept_beside_python.fullmatch(name))

    analysis.binaries = [entry for entry in analysis.binaries if kept(entry[0], entry[2])]
    analysis.datas = [entry for entry in analysis.datas if kept(entry[0], entry[2])]
    # PySide's run-time hook loads Qt into every command, which would slow each one.
    analysis.scripts = [entry for entry in analysis.scripts if not entry[0].startswith("pyi_rth_")]
elif sys.platform == "win32":
    # No app draws with OpenGL.
    unused = re.compile(rf"opengl32sw|PySide6.translations.(?!qtbase_({qts_own})\.qm)")
    analysis.binaries = [entry for entry in analysis.binaries if not unused.search(entry[0])]
    analysis.datas = [entry for entry in analysis.datas if not unused.search(entry[0])]

executable = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="deskproof-apps", upx=False)
COLLECT(executable, analysis.binaries, analysis.datas, name="deskproof-apps", upx=False)

# For the notices: where each file came from.
origins = (origin for _, origin, _ in (*analysis.pure, *analysis.binaries, *analysis.datas))
(source / "origins.txt").write_text("\n".join(filter(None, origins)), encoding="utf-8")
