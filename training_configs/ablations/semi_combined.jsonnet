// Model-III with all shortcuts.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='semi_combined', shortcuts='all')
