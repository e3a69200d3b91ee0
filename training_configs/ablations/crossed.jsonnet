// Model-II with all shortcuts.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='crossed', shortcuts='all')
