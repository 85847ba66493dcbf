"""The system's lock on an open file. `lock` never waits, and raises BlockingIOError if another holds it."""

import sys

if sys.platform == "win32":
    import portalocker

    # By default portalocker takes Windows' two kinds of lock through two interfaces, and one gives no cause under Wine.
    def lock(descriptor: int, *, shared: bool) -> None:
        how = (portalocker.LOCK_SH if shared else portalocker.LOCK_EX) | portalocker.LOCK_NB
        try:
            portalocker.portalocker.Win32Locker().lock(descriptor, how)
        except portalocker.AlreadyLocked:
            raise BlockingIOError from None
        except portalocker.LockException as error:
            raise OSError(0, error.strerror) from None

    def unlock(descriptor: int) -> None:
        portalocker.portalocker.Win32Locker().unlock(descriptor)

else:
    import fcntl  # portalocker does the same, but loading it would be a tenth of each process's start.

    def lock(descriptor: int, *, shared: bool) -> None:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)

    def unlock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)
