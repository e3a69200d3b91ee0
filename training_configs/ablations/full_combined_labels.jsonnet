// Model-IV with the label shortcuts alone.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='full_combined', shortcuts=['pos', 'pre', 'dep'])
