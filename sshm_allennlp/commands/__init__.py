"""The subcommands of `sshm` that need the plugin. `sshm.cli` describes their form."""
