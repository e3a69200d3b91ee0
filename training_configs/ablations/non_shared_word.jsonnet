// The non-shared model with the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=0, shortcuts=['word'])
