// Model-II with the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='crossed', shortcuts=['word'])
