// Model-IV with the PRE and DEP shortcuts alone.
(import '../lib/paper.libsonnet')(shared_heads=2, dataflow='full_combined', shortcuts=['pre', 'dep'])
