// Model-IV with no shortcuts.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='full_combined', shortcuts=[])
