// The LISA-style baseline's first two stages. Without SRL, no stage attends to a tree.
(import '../lib/paper.libsonnet')(['pos', 'dep'], shared_heads=0, shortcuts=[])
