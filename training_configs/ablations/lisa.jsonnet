// A LISA-style baseline: no shared module, no shortcuts, and gold trees for SRL in training.
(import '../lib/paper.libsonnet')(shared_heads=0, shortcuts=[], gold_trees=true)
