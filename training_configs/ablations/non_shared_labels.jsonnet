// The non-shared model with the label shortcuts alone.
(import '../lib/paper.libsonnet')(shared_heads=0, shortcuts=['pos', 'pre', 'dep'])
