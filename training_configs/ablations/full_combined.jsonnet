// Model-IV with all shortcuts.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='full_combined', shortcuts='all')
