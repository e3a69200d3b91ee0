// Model-II with the label shortcuts alone.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='crossed', shortcuts=['pos', 'pre', 'dep'])
