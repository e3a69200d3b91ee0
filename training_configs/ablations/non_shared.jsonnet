// The non-shared model with all shortcuts.
(import '../lib/paper.libsonnet')(shared_heads=0, shortcuts='all')
