// Model-IV with the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='full_combined', shortcuts=['word'])
