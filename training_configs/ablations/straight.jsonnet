// Model-I with all shortcuts.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='straight', shortcuts='all')
