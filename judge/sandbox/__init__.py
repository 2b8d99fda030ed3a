"""Runs a process under guards and reports measurements. Knows no verdicts.

Theory of operation
-------------------
`Sandbox` (launcher.py) starts a fork server (server.py) with `exec`, so the server has never held
an answer. For each process it makes a jail (jail.py): a scratch folder and a Landlock ruleset. It
sends the server that ruleset, a seccomp filter and the ends of some pipes. The server forks; the
child takes on the guards (guards.py), and only then runs a command or a harness that the server
had imported. The judge holds the other ends in a `Process` (process.py), which measures from
outside (meter.py) and stops the child at a limit. The server reports how each child ended, and
when the judge goes away, however it goes, the server kills what is left and removes the scratch.
Where there is a C compiler, a smaller server (spawner.c) does the same for commands.

This file and those that the server imports must import the standard library alone.
"""
