#!/bin/sh
# Makes a Windows 10 in .cache/windows, with conda-forge's Python beside it.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
cache=$top/.cache/windows wine=$top/build/windows/wine
system=$cache/prefix/drive_c/windows/system32
icu=78

"$top/build/conda.sh" "$cache/python" 'python 3.11.*' win-64
"$top/build/conda.sh" "$cache/icu" "icu $icu.*" win-64

unset DISPLAY WAYLAND_DISPLAY
"$wine" wine winecfg -v win10
# All windows lie on one desktop, which Wine manages as Windows would.
"$wine" wine reg add 'HKCU\Software\Wine\Explorer' /v Desktop /d Default /f >/dev/null
"$wine" wine reg add 'HKCU\Software\Wine\Explorer\Desktops' /v Default /d 1440x900 /f >/dev/null
# Or a crash would wait for somebody to close its dialog.
"$wine" wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f >/dev/null
"$wine" wineserver --wait

# Given a colour profile, Qt asks for a conversion that Wine 8 has not written.
rm -f "$system"/spool/drivers/color/*

# Wine 8 lacks two libraries that are part of Windows 10. Each is made here from lines of NAME = LIBRARY.FUNCTION.
forward() {
    { echo EXPORTS; cat; } >"$cache/$1.def"
    ld -m i386pep --dll --entry 0 -o "$system/$1.dll" "$cache/$1.def"
}
# Whatever is written in Rust gets its random numbers there.
echo 'ProcessPrng = advapi32.SystemFunction036' | forward bcryptprimitives
# Qt converts text with ICU, whose functions have no version in their names on Windows.
cp "$cache/icu/Library/bin/icuuc$icu.dll" "$cache/icu/Library/bin/icudt$icu.dll" "$system"
objdump --private-headers "$system/icuuc$icu.dll" |
    sed -n "s/.*\] \(ucnv_\w*\|UCNV_\w*\)_$icu\$/\1 = icuuc$icu.\1_$icu/p" | forward icuuc
