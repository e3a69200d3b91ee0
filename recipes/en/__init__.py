"""How an English model is made. README.md has the steps."""
