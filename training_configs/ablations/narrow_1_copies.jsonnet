// As narrow_1, but each stage has its own copy of the shared module.
(import '../lib/narrow.libsonnet')(shared_heads=1, shared_copies=true)
