// Model-IV with the POS shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='full_combined', shortcuts=['pos'])
