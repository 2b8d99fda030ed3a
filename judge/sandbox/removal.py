"""Removing a folder that an untrusted process has filled."""

import os


def remove_tree(top: str) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth, and with folders made with mode 0."""
    pending = [top]
    while pending:
        folder = pending.pop()
        with os.scandir(folder) as listing:
            entries = list(listing)
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            # Lifting each folder to the top keeps every path short.
            os.chmod(entry.path, 0o700)
            pending.append(os.path.join(top, os.urandom(8).hex()))
            os.rename(entry.path, pending[-1])
        if folder != top:
            os.rmdir(folder)
    os.rmdir(top)
