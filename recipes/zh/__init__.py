"""How the ready Chinese model is made. README.md beside this file lists the steps."""
