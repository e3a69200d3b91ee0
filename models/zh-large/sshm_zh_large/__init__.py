"""Holds the file that `sshm.load("zh-large")` opens."""
